//! The player, as one state machine. A key goes one way to a pixel:
//!
//! `player` gives each event to `input`, which makes an action of it. `screens` answer an action with requests, which
//! `player` carries out, and `view` lays the screens out as a `Scene`. `speech` does the work of both `input` and `view`
//! for lines of text.
//!
//! Each part imports only from those before it: `keys`, `event`, `wording`, `session`, `progress`, `coach`, `screens`,
//! `view`, `input`, `speech`, `player`.

mod coach;
mod event;
mod input;
mod keys;
mod player;
mod progress;
mod screens;
mod session;
mod speech;
#[cfg(test)]
mod tests;
pub(crate) mod view;
mod wording;

pub(crate) use event::*;
pub(crate) use input::cells_between;
#[cfg(any(feature = "page", test))]
pub(crate) use keys::Command;
pub(crate) use keys::{Key, Modifiers, Pad};
pub(crate) use player::Player;
pub(crate) use progress::{FileInfo, Memory, Storage, best_replays, successors};
pub(crate) use screens::Tool;
#[cfg(feature = "authoring")]
pub(crate) use session::Footage;
pub(crate) use session::{Playback, Turn, check_replay};

// A scene is what the player yields, so whoever drives the player finds its parts here.
pub(crate) use crate::render::{Icon, Picture, Placement, Rect, Scene};
