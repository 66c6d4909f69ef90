//! Search over engine states.
#![allow(unused)]

use crate::engine::{Engine, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any solution, fast.
    Any,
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
    /// The memory cap was reached.
    Unknown,
}

/// A search on one thread that works in slices.
pub(crate) struct Search;

impl Search {
    /// Searches from the engine's present position, whatever its options, within `memory` bytes.
    pub(crate) fn new(from: &Engine, goal: Goal, memory: usize) -> Self {
        Self
    }
    /// Plays about `turns` more turns. Returns the verdict once there is one.
    pub(crate) fn advance(&mut self, turns: u64) -> Option<Verdict> {
        Some(Verdict::Unknown)
    }
}
