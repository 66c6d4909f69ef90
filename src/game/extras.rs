//! What pzl adds to a game, as far as its author allows, and the wins that hints may follow.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extras {
    /// With dead-end warnings.
    pub(crate) hints: bool,
    /// With par, the score and the victory panel.
    pub(crate) stars: bool,
    pub(crate) level_select: bool,
    /// With redo, the ghost and replays.
    pub(crate) timeline: bool,
}

impl Extras {
    pub(crate) const ALL: Self = Self { hints: true, stars: true, level_select: true, timeline: true };

    /// Whether the player is to see as little of pzl as there can be.
    pub(crate) fn is_plain(self) -> bool {
        !(self.hints || self.stars || self.timeline)
    }
}

/// Moves that are believed to win a level. Whoever uses them plays them first.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// A place in `Game::levels`.
    pub(crate) level: usize,
    pub(crate) moves: String,
    /// Its `(solution …)` comment, unless it comes from the game's tests.
    pub(crate) comment: Option<Span>,
}
