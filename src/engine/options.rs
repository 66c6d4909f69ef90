//! How an engine is to play, and what it reports.

use super::{Fault, State};
use crate::game::SeedId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    /// `play` runs `again` turns until none is pending, messages close at once, and a tick advances the clock.
    #[default]
    Settled,
    /// `play` runs one turn. The caller runs `again`, calls `close_message` and sets the clock.
    Stepwise,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum History {
    /// The engine keeps the undo stack, and `Input::Undo` works.
    #[default]
    Kept,
    /// Each push on the undo stack is an `Event::Saved`, for the caller to keep and give to `Engine::restore`.
    Handed,
    Off,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) pace: Pace,
    pub(crate) history: History,
    /// Reports no sounds or messages, which is faster.
    pub(crate) quiet: bool,
    /// Assumes nothing from the level as drawn and drops no rule: needed for `put_plane` of arbitrary boards,
    /// and for an observer that wants to hear of rules that cannot fire.
    pub(crate) general: bool,
}

/// What the last call did, in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Sound(SeedId),
    /// At `Pace::Stepwise` the `showmessage` sound comes just before it.
    Message(String),
    /// Under `History::Handed`.
    Saved(State),
    Checkpoint,
    /// The board went back to the restart point, by input or by command.
    Restarted,
    /// A `smoothscreen` camera has jumped to the player, and does not glide there.
    Centred,
    /// A group or loop hit its cap and play went on. Reported once for each.
    Warning(Fault),
}

impl Event {
    pub(crate) fn sound(&self) -> Option<SeedId> {
        if let Self::Sound(seed) = self { Some(*seed) } else { None }
    }

    pub(crate) fn message(&self) -> Option<&str> {
        if let Self::Message(words) = self { Some(words) } else { None }
    }
}
