//! The player's screens, as one state machine.
#![allow(unused)]

mod event;
mod storage;

use std::time::Duration;

pub(crate) use event::*;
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

pub(crate) struct Scene;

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
        Scene
    }
}

/// Plays a replay through. The error says at which move it stops fitting the game.
pub(crate) fn check_replay(
    game: &std::sync::Arc<crate::game::Game>,
    replay: &crate::formats::stored::Replay,
) -> Result<(), String> {
    todo!()
}
