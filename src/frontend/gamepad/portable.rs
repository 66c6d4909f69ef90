//! Gamepads through gilrs.

use std::collections::HashMap;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::state::Gamepad;
use crate::frontend::Mailbox;
use crate::play::Pad;

pub(super) fn watch(mailbox: &Mailbox) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    let mut gamepads = HashMap::new();
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else { continue };
        let gamepad = gamepads.entry(event.id).or_insert_with(|| Gamepad::new(mailbox));
        match event.event {
            EventType::ButtonPressed(pressed, _) => button(pressed).into_iter().for_each(|pad| gamepad.set(pad, true)),
            EventType::ButtonReleased(let_go, _) => button(let_go).into_iter().for_each(|pad| gamepad.set(pad, false)),
            EventType::AxisChanged(Axis::LeftStickX, rightwards, _) => gamepad.lean(0, 0, rightwards),
            EventType::AxisChanged(Axis::LeftStickY, upwards, _) => gamepad.lean(0, 1, -upwards),
            EventType::AxisChanged(Axis::RightStickX, rightwards, _) => gamepad.lean(2, 0, rightwards),
            EventType::AxisChanged(Axis::RightStickY, upwards, _) => gamepad.lean(2, 1, -upwards),
            EventType::Disconnected => drop(gamepads.remove(&event.id)),
            _ => {}
        }
    }
}

fn button(button: Button) -> Option<Pad> {
    Some(match button {
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftShoulder,
        Button::RightTrigger => Pad::RightShoulder,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::LeftThumb => Pad::LeftStick,
        Button::RightThumb => Pad::RightStick,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        _ => return None,
    })
}
