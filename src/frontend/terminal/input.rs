//! The terminal's keys, mouse and size, as `play` events.

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use crate::frontend::Mailbox;
use crate::keyboard;
use crate::play::{Button, Event, Key, Modifiers, Pointer, Surface};

/// For a terminal that does not know its size, such as a serial line.
const CLASSIC_SIZE: (u16, u16) = (80, 24);
/// Columns or rows. No screen has more, and a wrong report must not fill the memory.
const LARGEST_SIZE: u16 = 2000;

pub(super) fn surface() -> Surface {
    let known = crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = known.unwrap_or(CLASSIC_SIZE);
    Surface::Cells { columns: columns.min(LARGEST_SIZE), rows: rows.min(LARGEST_SIZE) }
}

/// crossterm starts to listen when it is first asked for an event, and would miss a resize before that.
pub(super) fn listen_for_resizes() {
    let _ = event::poll(std::time::Duration::ZERO);
}

/// Reads the terminal for as long as it lasts.
pub(super) fn forward(mailbox: &Mailbox) {
    while let Ok(event) = event::read() {
        let event = match event {
            event::Event::Key(key) => tap(key),
            event::Event::Mouse(mouse) => point(mouse),
            event::Event::Resize(..) => Some(Event::Resize(surface())),
            focus => Some(Event::Focus(focus == event::Event::FocusGained)),
        };
        event.into_iter().for_each(|event| mailbox.send(event));
    }
    mailbox.send(Event::Quit);
}

fn tap(event: KeyEvent) -> Option<Event> {
    let held = |modifier| event.modifiers.contains(modifier);
    let modifiers = Modifiers {
        control: held(KeyModifiers::CONTROL),
        alt: held(KeyModifiers::ALT),
        system: held(KeyModifiers::SUPER),
        shift: held(KeyModifiers::SHIFT),
    };
    let is_on = |typed, letter| keyboard::latin_twin(typed).unwrap_or(typed) == letter;
    let key = match event.code {
        // Only Windows reports releases.
        _ if event.kind == KeyEventKind::Release => return None,
        // In raw mode Ctrl-C is a key, not a signal.
        KeyCode::Char(typed) if modifiers.control && is_on(typed, 'c') => return Some(Event::Quit),
        // The custom for mending a screen that something else has written on.
        KeyCode::Char(typed) if modifiers.control && is_on(typed, 'l') => return Some(Event::Resize(surface())),
        KeyCode::Char(typed) => Key::Char(typed.to_lowercase().next()?),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number) => Key::F(number),
        _ => return None,
    };
    Some(Event::Tap(key, modifiers))
}

fn point(event: MouseEvent) -> Option<Event> {
    let button = |button| match button {
        MouseButton::Left if event.modifiers.contains(KeyModifiers::CONTROL) => Button::Right,
        MouseButton::Left => Button::Left,
        MouseButton::Right => Button::Right,
        MouseButton::Middle => Button::Middle,
    };
    let pointer = match event.kind {
        MouseEventKind::Down(pressed) => Pointer::Down(button(pressed)),
        MouseEventKind::Up(released) => Pointer::Up(button(released)),
        MouseEventKind::Drag(_) | MouseEventKind::Moved => Pointer::Moved,
        MouseEventKind::ScrollDown => return Some(Event::Wheel(1)),
        MouseEventKind::ScrollUp => return Some(Event::Wheel(-1)),
        MouseEventKind::ScrollLeft | MouseEventKind::ScrollRight => return None,
    };
    Some(Event::Pointer(pointer, event.column.into(), 2 * i32::from(event.row)))
}
