//! A browser's keys and mouse, and the page's buttons, as `play` events.

use serde::Deserialize;

use crate::play::{Button, Command, Event, Key, Modifiers, Pointer, Surface};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Input {
    /// `key` is a `KeyboardEvent.key`.
    Press {
        key: String,
        repeat: bool,
        control: bool,
        alt: bool,
        system: bool,
    },
    Release(String),
    Command(String),
    Mouse(Contact),
    Wheel(i32),
    Resize(Canvas),
    Notice(String),
    Blur,
    Suspend,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Canvas {
    width: u32,
    height: u32,
    /// On a touch screen, the pixels that a finger covers. Otherwise 0.
    pub(super) finger: u16,
}

impl Canvas {
    pub(super) fn surface(self) -> Surface {
        Surface::Pixels { width: self.width, height: self.height }
    }
}

/// What a mouse or a finger did, at a pixel of the canvas.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Contact {
    pub(super) phase: Phase,
    pub(super) x: i32,
    pub(super) y: i32,
    /// Whether it is, or stands for, the right button.
    pub(super) right: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Phase {
    Down,
    Move,
    Up,
    /// The browser has taken the pointer for itself.
    Cancel,
}

impl Contact {
    pub(super) fn event(self) -> Event {
        let button = if self.right { Button::Right } else { Button::Left };
        let pointer = match self.phase {
            Phase::Down => Pointer::Down(button),
            Phase::Move => Pointer::Moved,
            Phase::Up | Phase::Cancel => Pointer::Up(button),
        };
        Event::Pointer(pointer, self.x, self.y)
    }
}

impl Input {
    pub(super) fn event(self) -> Option<Event> {
        Some(match self {
            Self::Press { key: name, repeat, control, alt, system } => {
                let event = if repeat { Event::Repeat } else { Event::Press };
                event(key(&name)?, Modifiers { control, alt, system })
            }
            Self::Release(name) => Event::Release(key(&name)?),
            Self::Command(name) => Event::Command(command(&name)?),
            Self::Mouse(contact) => contact.event(),
            Self::Wheel(notches) => Event::Wheel(notches),
            Self::Resize(canvas) => Event::Resize(canvas.surface()),
            Self::Notice(text) => Event::Notice(text),
            Self::Blur => Event::Focus(false),
            Self::Suspend => Event::Suspend,
        })
    }
}

fn key(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ => match name.parse::<char>() {
            Ok(typed) => Key::Char(typed.to_lowercase().next()?),
            Err(_) => Key::F(name.strip_prefix('F')?.parse().ok()?),
        },
    })
}

/// The commands of the buttons that are not held down.
fn command(name: &str) -> Option<Command> {
    Some(match name {
        "undo" => Command::Undo,
        "restart" => Command::Restart,
        "hint" => Command::Hint,
        "levels" => Command::Levels,
        "mute" => Command::Mute,
        "fullscreen" => Command::Fullscreen,
        "menu" => Command::Menu,
        _ => return None,
    })
}
