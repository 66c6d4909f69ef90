//! The keys that are down, which take turns to repeat on one timer.

use std::collections::VecDeque;
use std::time::Duration;

use crate::play::keys::{Command, Key};
use crate::play::session::FRAME;

const LIST_PAUSE: Duration = Duration::from_millis(350);
const LIST_INTERVAL: Duration = Duration::from_millis(70);

/// How a screen repeats its keys.
#[derive(Clone, Copy)]
pub(super) enum Repetition {
    /// Faster the more keys are held, unless it is throttled.
    Game { interval: Duration, throttled: bool },
    /// After a pause, as in any list.
    List,
}

#[derive(Default)]
pub(super) struct Held {
    /// The next to repeat is first. A page's button has no key.
    keys: VecDeque<(Option<Key>, Command)>,
    zeroed: Duration,
    has_repeated: bool,
    /// Whether action has been pressed since the screen last changed.
    pub(super) action_armed: bool,
}

impl Held {
    pub(super) fn contains(&self, key: Key) -> bool {
        self.keys.iter().any(|&(held, _)| held == Some(key))
    }

    pub(super) fn add(&mut self, key: Option<Key>, command: Command, now: Duration) {
        self.keys.retain(|&held| held != (key, command));
        self.keys.push_back((key, command));
        (self.zeroed, self.has_repeated) = (now, false);
    }

    pub(super) fn release(&mut self, key: Key) {
        self.keys.retain(|&(held, _)| held != Some(key));
    }

    pub(super) fn release_button(&mut self, command: Command) {
        self.keys.retain(|&held| held != (None, command));
    }

    pub(super) fn zero(&mut self, now: Duration) {
        self.zeroed = now;
    }

    /// For a change of screen.
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.action_armed = false;
    }

    pub(super) fn due(&self, repetition: Repetition) -> Option<Duration> {
        let wait = match repetition {
            _ if self.keys.is_empty() => return None,
            Repetition::Game { interval, throttled: true } => interval,
            Repetition::Game { interval, .. } => interval.div_f64((self.keys.len() as f64).sqrt()),
            Repetition::List if self.has_repeated => LIST_INTERVAL,
            Repetition::List => LIST_PAUSE,
        };
        Some(self.zeroed + wait.max(FRAME))
    }

    /// The command whose turn it is, if a repeat is due.
    pub(super) fn repeat(&mut self, repetition: Repetition, now: Duration) -> Option<Command> {
        self.due(repetition).filter(|&due| due <= now)?;
        (self.zeroed, self.has_repeated) = (now, true);
        self.keys.rotate_left(1);
        self.keys.back().map(|&(_, command)| command)
    }
}
