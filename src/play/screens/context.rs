//! What every screen may read, and none may change.

use std::rc::Rc;
use std::time::Duration;

use super::action::Request;
use crate::play::event::{Seed, Surface};
use crate::play::keys::{Bindings, Command};
use crate::play::progress::Storage;
use crate::play::session::Style;
use crate::stored::Settings;

/// What the player last used, which words and hints follow. A mouse goes with the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keys,
    Pad,
    Touch,
}

/// Something that a layer round the player offers.
#[derive(Clone, Copy)]
pub(crate) struct Tool {
    pub(crate) key: &'static str,
    pub(crate) label: &'static str,
}

pub(crate) struct Context {
    pub(crate) now: Duration,
    /// The time since 1970 when `now` was zero.
    pub(crate) epoch: Duration,
    pub(crate) surface: Surface,
    /// As in `Display`.
    pub(crate) density: f32,
    pub(crate) device: Device,
    pub(crate) seed: Seed,
    pub(crate) can_quit: bool,
    pub(crate) has_threads: bool,
    pub(crate) storage: Rc<dyn Storage>,
    pub(crate) settings: Settings,
    pub(crate) bindings: Bindings,
    pub(crate) tools: Vec<Tool>,
    /// Whether the game's author is at work on it, so that every level is open and the menu lists the tools.
    pub(crate) is_designing: bool,
    /// Whether a debugger wants each turn.
    pub(crate) is_recording: bool,
}

impl Context {
    pub(crate) fn is_spoken(&self) -> bool {
        self.surface == Surface::Lines
    }

    pub(crate) fn has_window(&self) -> bool {
        matches!(self.surface, Surface::Pixels { .. })
    }

    /// The pixels that a finger needs to hit a thing.
    pub(crate) fn finger(&self) -> i32 {
        (44.0 * self.density).ceil() as i32
    }

    pub(crate) fn unlocks_all(&self) -> bool {
        self.settings.unlock_all || self.is_designing
    }

    pub(crate) fn date(&self) -> Duration {
        self.epoch + self.now
    }

    pub(crate) fn clock_seed(&self) -> String {
        self.date().as_micros().to_string()
    }

    /// The seed that the player asked for, if any.
    pub(crate) fn chosen_seed(&self) -> Option<String> {
        match &self.seed {
            Seed::Clock => None,
            Seed::Fixed(seed) => Some(seed.clone()),
            Seed::Daily => {
                let time = jiff::Timestamp::from_second(self.date().as_secs() as i64).unwrap_or_default();
                Some(jiff::tz::Offset::UTC.to_datetime(time).date().to_string())
            }
        }
    }

    /// What to call the key for `command`, on the device in use.
    pub(crate) fn key_for(&self, command: Command) -> String {
        let first = |pad| self.bindings.labels(command, pad).next();
        first(self.device == Device::Pad).or_else(|| first(false)).unwrap_or_default()
    }

    /// How things move, if they do.
    pub(crate) fn motion_style(&self) -> Option<Style> {
        let style = Style { usual_slide: self.settings.sliding.then_some(Style::USUAL_SLIDE) };
        (!self.settings.reduced_motion && !self.is_spoken()).then_some(style)
    }

    pub(crate) fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Request {
        let mut settings = self.settings.clone();
        change(&mut settings);
        Request::Settings(settings)
    }
}
