//! Search over engine states.
//!
//! `rules` finds the part of a game that matters on a level, and `guide` what that says about a position. A `model`
//! holds both. A `walker` plays it from `key` to key. A `finder` looks for a win with a `sweep` of `shard`s, which goes
//! by single inputs, by `deeds` or in `waves` on a `pool` of threads, and where the level allows with a search for `pieces`.
//! A `graph` keeps the moves too, to `shorten` a solution or `explore` a level.
//!
//! A solution is made of what a player can do in the window. It never uses undo, and restarts only to a checkpoint
//! that it has set itself. Proofs are about such solutions.

mod approach;
mod atoms;
mod cells;
mod deeds;
mod errand;
mod explore;
mod finder;
mod frontier;
mod graph;
mod guide;
mod habits;
mod halt;
mod inputs;
mod key;
mod model;
mod novelty;
mod pieces;
mod pool;
mod registers;
mod root;
mod rules;
mod search;
mod shard;
mod shorten;
mod slices;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod verdict;
mod walker;
mod waves;

pub(crate) use approach::{Aim, Approach, Waypoint};
pub(crate) use errand::Errand;
pub(crate) use explore::{Exploration, Figures};
pub(crate) use search::{Progress, Search};
pub(crate) use slices::{Clock, Timed};
pub(crate) use verdict::{Goal, Obstacle, Verdict};
