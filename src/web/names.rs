//! The page's names for keys and buttons.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::keyboard;
use crate::play::{Command, Key};

/// What a `KeyboardEvent` with this `key` and `code` stands for, whatever the layout.
#[wasm_bindgen(js_name = keyName)]
pub fn key_name(key: &str, code: &str) -> String {
    let place = code.strip_prefix("Key").and_then(|letter| letter.to_lowercase().parse().ok());
    key.parse().map_or(key.into(), |typed| keyboard::letter(typed, place).into())
}

/// `name` is from `key_name`.
pub(super) fn key(name: &str) -> Option<Key> {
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
            Ok(typed) => Key::Char(typed),
            Err(_) => Key::F(name.strip_prefix('F')?.parse().ok()?),
        },
    })
}

pub(super) fn command(name: &str) -> Option<Command> {
    Some(match name {
        "up" => Command::Up,
        "down" => Command::Down,
        "left" => Command::Left,
        "right" => Command::Right,
        "action" => Command::Action,
        "undo" => Command::Undo,
        "restart" => Command::Restart,
        "hint" => Command::Hint,
        "levels" => Command::Levels,
        "mute" => Command::Mute,
        "fullscreen" => Command::Fullscreen,
        "menu" => Command::Menu,
        place => Command::Own(place.parse().ok()?),
    })
}
