//! The player's screens, as one state machine.
#![allow(unused)]

mod checkpoint;
mod event;
mod identity;
mod motion;
mod picture;
mod playback;
mod scene;
mod session;
mod storage;
mod tree;
mod watch;

use std::time::Duration;

pub(crate) use event::*;
pub(crate) use picture::Picture;
pub(crate) use playback::{Playback, check_replay};
pub(crate) use scene::*;
pub(crate) use session::Beginning;
pub(crate) use storage::{Memory, Storage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Up,
    Down,
    Left,
    Right,
    Action,
    Undo,
    Redo,
    Restart,
    Menu,
    Hint,
}

pub(crate) struct Player;

impl Player {
    /// The clock starts at zero now. There may be effects to take at once.
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>) -> Self {
        todo!()
    }
}

impl Machine for Player {
    fn handle(&mut self, event: Event, now: Duration) {}
    fn advance(&mut self, clock: Clock<'_>) {}
    fn wake_at(&self) -> Option<Duration> {
        None
    }
    fn take_effects(&mut self) -> Vec<Effect> {
        Vec::new()
    }
    fn take_redraw(&mut self) -> bool {
        false
    }
    fn scene(&self) -> Scene {
        todo!()
    }
}

/// An interval from a script, which may be any number at all.
fn seconds(interval: f64) -> Duration {
    const DAY: f64 = 86_400.0;
    Duration::try_from_secs_f64(interval.min(DAY)).unwrap_or_default()
}
