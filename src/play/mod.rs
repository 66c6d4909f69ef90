//! The player's screens, as one state machine.
//!
//! `player` takes each event to the screen on top. `flow` leads one game from title to end, `round` is a level
//! in play, and `session` is the part of that which does not depend on time. `view` lays all of it out as a
//! `Scene`, and `speech` puts it into words.

mod advice;
mod checkpoint;
mod chooser;
mod coach;
mod effort;
mod event;
mod flow;
mod ghost;
mod held;
mod history;
mod identity;
mod inspect;
mod keys;
mod menu;
mod motion;
mod nature;
mod par;
mod playback;
mod player;
mod pointer;
mod progress;
mod rating;
mod round;
mod session;
mod settings;
mod shell;
mod speech;
mod storage;
#[cfg(test)]
mod tests;
mod tree;
mod victory;
pub(crate) mod view;
mod viewer;
mod watch;
mod wording;

use std::time::Duration;

pub(crate) use effort::Effort;
pub(crate) use event::*;
pub(crate) use keys::Command;
pub(crate) use playback::{Playback, check_replay};
pub(crate) use player::Player;
pub(crate) use progress::best_replays;
pub(crate) use session::{Beginning, Turn};
pub(crate) use storage::{Memory, Storage};

// A scene is what the player yields, so whoever drives the player finds its parts here.
pub(crate) use crate::render::{Icon, Item, Picture, Placement, Rect, Scene};

/// An interval from a script, which may be any number at all.
fn seconds(interval: f64) -> Duration {
    const DAY: f64 = 86_400.0;
    Duration::try_from_secs_f64(interval.min(DAY)).unwrap_or_default()
}
