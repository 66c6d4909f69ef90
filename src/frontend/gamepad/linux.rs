//! Gamepads through the kernel's event devices, which unlike udev need no headers to build.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use evdev::{AbsoluteAxisCode as Axis, AttributeSetRef, Device, EventSummary, InputEvent, KeyCode};
use notify::{EventKind, RecursiveMode, Watcher};

use super::state::Gamepad;
use crate::frontend::Mailbox;
use crate::play::Pad;

const DEVICES: &str = "/dev/input";
/// The left stick, the direction pad and the right stick, each across and then down.
const STICK_AXES: [Axis; 6] = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_HAT0X, Axis::ABS_HAT0Y, Axis::ABS_RX, Axis::ABS_RY];
/// Sony and Nintendo, whose drivers name the face buttons by place. Others follow the Xbox's letters,
/// which swaps north and west.
const VENDORS_NAMING_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

pub(super) fn watch(mailbox: &Mailbox) {
    let (sender, changes) = mpsc::channel();
    // Without a watcher, the gamepads that are there now still work.
    let _watcher = notify::recommended_watcher(sender)
        .and_then(|mut watcher| watcher.watch(Path::new(DEVICES), RecursiveMode::NonRecursive).map(|()| watcher));
    let present = std::fs::read_dir(DEVICES).into_iter().flatten().flatten().map(|entry| entry.path());
    // A new device can be opened only once its permissions have been set, which comes as a second change.
    let is_arrival = |change: &notify::Event| {
        matches!(change.kind, EventKind::Create(_) | EventKind::Modify(notify::event::ModifyKind::Metadata(_)))
    };
    let plugged = changes.into_iter().flatten().filter(is_arrival).flat_map(|change| change.paths);

    let mut readers: HashMap<PathBuf, JoinHandle<()>> = HashMap::new();
    for path in present.chain(plugged) {
        if readers.get(&path).is_none_or(JoinHandle::is_finished)
            && let Some(device) = open(&path)
        {
            let gamepad = Gamepad::new(mailbox);
            readers.insert(path, thread::spawn(move || read(device, gamepad)));
        }
    }
}

fn open(path: &Path) -> Option<Device> {
    path.file_name()?.to_str()?.strip_prefix("event")?;
    let device = Device::open(path).ok()?;
    is_gamepad(device.supported_keys()?).then_some(device)
}

/// A pad with no driver of its own is reported as a joystick, whose first button is the trigger.
fn is_gamepad(keys: &AttributeSetRef<KeyCode>) -> bool {
    keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER)
}

fn read(mut device: Device, mut gamepad: Gamepad) {
    let axes = device.get_absinfo().into_iter().flatten();
    let mapping = Mapping {
        ranges: axes.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect(),
        named_by_place: VENDORS_NAMING_BY_PLACE.contains(&device.input_id().vendor()),
    };
    while let Ok(events) = device.fetch_events() {
        events.for_each(|event| mapping.apply(event, &mut gamepad));
    }
}

struct Mapping {
    /// Each axis, with its least and greatest value.
    ranges: Vec<(Axis, i32, i32)>,
    named_by_place: bool,
}

impl Mapping {
    fn apply(&self, event: InputEvent, gamepad: &mut Gamepad) {
        match event.destructure() {
            EventSummary::Key(_, code, value) => {
                if let Some(button) = self.button(code) {
                    gamepad.set(button, value != 0);
                }
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let Some(&(_, least, greatest)) = self.ranges.iter().find(|range| range.0 == axis) else { return };
                let amount = 2.0 * (value as f32 - least as f32) / (greatest as f32 - least as f32) - 1.0;
                match (STICK_AXES.iter().position(|known| *known == axis), axis) {
                    (Some(index), _) => gamepad.lean(index / 2, index % 2, amount),
                    (_, Axis::ABS_Z) => gamepad.pull(Pad::LeftTrigger, amount),
                    (_, Axis::ABS_RZ) => gamepad.pull(Pad::RightTrigger, amount),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn button(&self, code: KeyCode) -> Option<Pad> {
        Some(match code {
            KeyCode::BTN_DPAD_UP => Pad::Up,
            KeyCode::BTN_DPAD_DOWN => Pad::Down,
            KeyCode::BTN_DPAD_LEFT => Pad::Left,
            KeyCode::BTN_DPAD_RIGHT => Pad::Right,
            KeyCode::BTN_SOUTH | KeyCode::BTN_TRIGGER => Pad::South,
            KeyCode::BTN_EAST | KeyCode::BTN_THUMB => Pad::East,
            KeyCode::BTN_TOP => Pad::North,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST if (code == KeyCode::BTN_NORTH) == self.named_by_place => Pad::North,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST | KeyCode::BTN_THUMB2 => Pad::West,
            KeyCode::BTN_TL | KeyCode::BTN_TOP2 => Pad::LeftShoulder,
            KeyCode::BTN_TR | KeyCode::BTN_PINKIE => Pad::RightShoulder,
            KeyCode::BTN_TL2 | KeyCode::BTN_BASE => Pad::LeftTrigger,
            KeyCode::BTN_TR2 | KeyCode::BTN_BASE2 => Pad::RightTrigger,
            KeyCode::BTN_THUMBL | KeyCode::BTN_BASE5 => Pad::LeftStick,
            KeyCode::BTN_THUMBR | KeyCode::BTN_BASE6 => Pad::RightStick,
            KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => Pad::Select,
            KeyCode::BTN_START | KeyCode::BTN_BASE4 => Pad::Start,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::super::state::tests::presses;
    use super::*;

    #[test]
    fn kernel_events_become_buttons() {
        let mapping = Mapping { ranges: vec![(Axis::ABS_Y, 0, 255), (Axis::ABS_HAT0X, -1, 1)], named_by_place: false };
        let axis = |axis: Axis, value| InputEvent::new(EventType::ABSOLUTE.0, axis.0, value);
        let key = |key: KeyCode, value| InputEvent::new(EventType::KEY.0, key.0, value);
        let events = [
            axis(Axis::ABS_Y, 3),
            axis(Axis::ABS_Y, 128),
            axis(Axis::ABS_HAT0X, 1),
            axis(Axis::ABS_HAT0X, 0),
            axis(Axis::ABS_RX, 255),
            key(KeyCode::BTN_NORTH, 1),
            key(KeyCode::BTN_NORTH, 0),
            key(KeyCode::BTN_TRIGGER, 1),
        ];
        let sent = presses(|pad| events.into_iter().for_each(|event| mapping.apply(event, pad)));
        assert_eq!(sent, "+Up -Up +Right -Right +West -West +South -South");
        let has_only = |key| is_gamepad(&evdev::AttributeSet::from_iter([key]));
        assert!(has_only(KeyCode::BTN_TRIGGER) && !has_only(KeyCode::BTN_LEFT));
    }
}
