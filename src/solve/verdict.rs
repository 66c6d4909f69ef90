//! What a search is asked, and what it answers.

use crate::engine::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any solution, fast, and then shortened.
    Any,
    /// The first solution found, however long: enough to tell whether a position can be won.
    First,
    /// A proved shortest solution.
    Shortest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved {
        moves: Vec<Input>,
        optimal: bool,
    },
    /// Proved.
    Unsolvable,
    /// The search was stopped, or met an `Obstacle`.
    Unknown,
}

/// What can keep a search from a proof, however long it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// `Search::limit_states`.
    States,
    Memory,
    /// The search has covered this seed's draws, but a player who undoes or restarts gets others.
    Chance,
    /// A rule can take the player out of the level, which may be its goal, or back by `undo`.
    Exit,
}
