use std::fmt;

use super::{Input, Play};
use crate::solve::{Goal, Search, Verdict};

/// A search for a win from some position. It works in slices on the caller's thread, so a window can stay responsive.
pub struct Solver(Search);

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// These moves win.
    #[non_exhaustive]
    Solved {
        /// They have been replayed.
        moves: Vec<Input>,
        /// Whether it is proved that no fewer moves win.
        optimal: bool,
    },
    /// It is proved that the position cannot be won.
    Unsolvable,
    /// The search was stopped or ran out of memory, or the game's randomness rules out a proof.
    Unknown,
}

impl Solver {
    /// Looks for any solution, within `memory` bytes.
    pub fn any(from: &Play, memory: usize) -> Self {
        Self(Search::new(&from.run.engine, Goal::Any, memory))
    }

    /// Looks for a shortest solution, within `memory` bytes.
    pub fn shortest(from: &Play, memory: usize) -> Self {
        Self(Search::new(&from.run.engine, Goal::Shortest, memory))
    }

    /// Plays about `turns` more turns, and gives the answer once there is one.
    pub fn advance(&mut self, turns: u64) -> Option<Answer> {
        self.advance_until(turns, &|| false)
    }

    /// Like [`Solver::advance`]. The set-up of a search plays no turns and can be long, so `stop` can cut it short.
    pub fn advance_until(&mut self, turns: u64, stop: &dyn Fn() -> bool) -> Option<Answer> {
        self.0.advance_until(turns, stop).map(answer)
    }

    /// Ends the search with the best that it has.
    pub fn stop(mut self) -> Answer {
        answer(self.0.stop())
    }
}

fn answer(verdict: Verdict) -> Answer {
    match verdict {
        Verdict::Solved { moves, optimal } => Answer::Solved { moves, optimal },
        Verdict::Unsolvable => Answer::Unsolvable,
        Verdict::Unknown => Answer::Unknown,
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver").finish_non_exhaustive()
    }
}
