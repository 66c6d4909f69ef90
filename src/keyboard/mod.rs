//! Keys, gamepad buttons and layouts.

mod keys;
mod layouts;

pub(crate) use keys::{Chord, Command, Key, Modifiers, Pad, SPARE_BUTTONS, USUAL, free_keys};
pub(crate) use layouts::{latin_twin, letter};
