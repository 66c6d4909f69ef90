//! Search over engine states.
//!
//! `rules` finds the part of a game that matters on a level, and `guide` what that says about a position. A `model`
//! holds both. A `walker` plays it from `key` to key; a `sweep` of `shard`s, with a `crew` of threads, looks for a win;
//! a `graph` keeps the moves too, to `shorten` a solution or `explore` a level.
//!
//! A solution is made of what a player can do in the window. It never uses undo, and restarts only to a checkpoint
//! that it has set itself. Proofs are about such solutions.

mod atoms;
mod cells;
mod crew;
mod explore;
mod frontier;
mod graph;
mod guide;
mod key;
mod model;
mod novelty;
mod registers;
mod rules;
mod search;
mod shard;
mod shorten;
mod slices;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod walker;

pub(crate) use explore::{Exploration, Figures};
pub(crate) use search::{Progress, Search};
pub(crate) use slices::{Clock, Timed};

use crate::engine::{Engine, Input};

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
}

/// The real game at the position where a search begins.
enum Root {
    Open(Box<Engine>),
    Won,
    Lost,
}

/// Lets any pending `again` turns run out first.
fn root(from: &Engine) -> Root {
    let mut engine = from.with_options(model::OPTIONS);
    let is_stuck = engine.again_pending() && engine.again().is_err();
    match (engine.won(), is_stuck || engine.lost().is_some()) {
        (true, _) => Root::Won,
        (_, true) => Root::Lost,
        _ => Root::Open(Box::new(engine)),
    }
}

impl Root {
    fn is_won_by(&self, moves: &[Input]) -> bool {
        matches!(self, Self::Open(engine) if engine.clone().win_with(moves))
    }
}
