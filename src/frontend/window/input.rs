//! The window's keys, mouse and touches, as `play` events.

use std::collections::HashMap;

use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};

use crate::keyboard::letter;
use crate::play::{self, Button, Display, Event, Key, Modifiers, Phase, Pointer};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_TO_A_NOTCH: f64 = 40.0;

#[derive(Default)]
pub(super) struct Input {
    modifiers: Modifiers,
    /// What each key meant when it went down: with Shift let go first, `?` would be released as `/`.
    held: HashMap<PhysicalKey, Key>,
    pointer: Option<PhysicalPosition<f64>>,
    /// Scrolling that does not yet make a whole notch.
    scrolled: f64,
    unfocused: bool,
}

impl Input {
    pub(super) fn is_unfocused(&self) -> bool {
        self.unfocused
    }

    pub(super) fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Some(Event::Quit),
            WindowEvent::Focused(focused) => {
                self.unfocused = !focused;
                self.held.clear();
                Some(Event::Focus(focused))
            }
            WindowEvent::ModifiersChanged(changed) => {
                let held = changed.state();
                self.modifiers = Modifiers {
                    control: held.control_key(),
                    alt: held.alt_key(),
                    system: held.super_key(),
                    shift: held.shift_key(),
                };
                None
            }
            // A synthetic press is a key that was down as the window got the focus, such as the Tab of Alt-Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => {
                // A pointer that merely lies where the window opened is reported too, and must select nothing.
                self.pointer.replace(position).filter(|before| *before != position)?;
                self.point(Pointer::Moved)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left if self.modifiers.control => Button::Right,
                    MouseButton::Left => Button::Left,
                    MouseButton::Middle => Button::Middle,
                    MouseButton::Right => Button::Right,
                    _ => return None,
                };
                self.point(if state.is_pressed() { Pointer::Down(button) } else { Pointer::Up(button) })
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::Touch(touch) => Some(finger(touch)),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => Some(density(scale_factor)),
            _ => None,
        }
    }

    fn key(&mut self, event: &KeyEvent) -> Option<Event> {
        if !event.state.is_pressed() {
            return self.held.remove(&event.physical_key).map(Event::Release);
        }
        let meaning = meaning(&event.logical_key, event.physical_key)?;
        let key = *self.held.entry(event.physical_key).or_insert(meaning);
        Some(if event.repeat { Event::Repeat(key, self.modifiers) } else { Event::Press(key, self.modifiers) })
    }

    fn point(&self, pointer: Pointer) -> Option<Event> {
        self.pointer.map(|at| Event::Pointer(pointer, at.x.floor() as i32, at.y.floor() as i32))
    }

    fn scroll(&mut self, delta: MouseScrollDelta) -> Option<Event> {
        self.scrolled -= match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_TO_A_NOTCH,
        };
        let notches = self.scrolled as i32;
        self.scrolled = self.scrolled.fract();
        (notches != 0).then_some(Event::Wheel(notches))
    }
}

fn finger(touch: Touch) -> Event {
    let phase = match touch.phase {
        TouchPhase::Started => Phase::Down,
        TouchPhase::Moved => Phase::Moved,
        TouchPhase::Ended => Phase::Up,
        TouchPhase::Cancelled => Phase::Cancelled,
    };
    let at = (touch.location.x as i32, touch.location.y as i32);
    Event::Touch(play::Touch { id: touch.id, phase, at, button: Button::Left })
}

/// A window does not know of a touch screen until it is touched.
pub(super) fn density(scale_factor: f64) -> Event {
    Event::Display(Display { density: scale_factor as f32, is_touch: false })
}

fn meaning(logical: &keyboard::Key, physical: PhysicalKey) -> Option<Key> {
    match logical {
        keyboard::Key::Character(text) => Some(Key::Char(letter(text.chars().next()?, latin_letter(physical)))),
        keyboard::Key::Named(name) => named(*name).or_else(|| high_function_key(physical)),
        _ => high_function_key(physical),
    }
}

/// The usual X layouts give these keys other meanings, such as "Tools", or none.
fn high_function_key(physical: PhysicalKey) -> Option<Key> {
    use KeyCode::*;
    let keys = [F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24];
    keys.into_iter().zip(13..).find(|(code, _)| physical == *code).map(|(_, number)| Key::F(number))
}

fn latin_letter(physical: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let letters = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    letters.into_iter().zip('a'..).find(|(code, _)| physical == *code).map(|(_, letter)| letter)
}

fn named(name: NamedKey) -> Option<Key> {
    use NamedKey::*;
    const FUNCTIONS: [NamedKey; 24] =
        [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24];
    Some(match name {
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        Space => Key::Char(' '),
        Enter => Key::Enter,
        Escape => Key::Escape,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        _ => Key::F(FUNCTIONS.iter().position(|key| *key == name)? as u8 + 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_follow_a_latin_layout_and_otherwise_their_place() {
        let typed = |text: &str, code: KeyCode| meaning(&keyboard::Key::Character(text.into()), code.into());
        assert_eq!(typed("Z", KeyCode::KeyY), Some(Key::Char('z')));
        assert_eq!(typed("я", KeyCode::KeyZ), Some(Key::Char('z')));
        assert_eq!(typed("Ö", KeyCode::Semicolon), Some(Key::Char('ö')));
        assert_eq!(typed("'", KeyCode::KeyW), Some(Key::Char('w')));
        assert_eq!(typed("ı", KeyCode::KeyR), Some(Key::Char('ı')));
    }

    #[test]
    fn function_keys_go_up_to_24_whatever_the_layout_calls_them() {
        assert_eq!(meaning(&NamedKey::F24.into(), KeyCode::F12.into()), Some(Key::F(24)));
        assert_eq!(meaning(&NamedKey::LaunchApplication1.into(), KeyCode::F14.into()), Some(Key::F(14)));
    }

    #[test]
    fn small_scrolls_add_up_to_notches() {
        let mut input = Input::default();
        let nudge = MouseScrollDelta::PixelDelta((0.0, -25.0).into());
        assert!(input.scroll(nudge).is_none());
        assert!(matches!(input.scroll(nudge), Some(Event::Wheel(1))));
    }
}
