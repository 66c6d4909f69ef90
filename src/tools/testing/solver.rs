//! The solver, as tests use it.

use std::time::Duration;

use crate::engine::{Engine, Input};
use crate::solve::{Goal, Obstacle, Search, Verdict};

const MEMORY: usize = 1 << 30;
/// Turns of search between looks at the clock.
const SLICE: u64 = 200;

pub(crate) struct Solver<'a> {
    /// The time since any fixed moment.
    pub(crate) clock: &'a dyn Fn() -> Duration,
    /// For each search.
    pub(crate) timeout: Duration,
}

impl Solver<'_> {
    /// A win, or `None` once it is proved that there is none, or none of fewer moves than `under`.
    pub(super) fn win(&self, from: &Engine, goal: Goal, under: Option<u32>) -> Result<Option<Vec<Input>>, String> {
        let (deadline, mut search) = ((self.clock)().saturating_add(self.timeout), Search::new(from, goal, MEMORY));
        let verdict = loop {
            match search.advance(SLICE) {
                Some(verdict) => break verdict,
                None if under.is_some_and(|under| search.progress().at_least >= under) => return Ok(None),
                None if (self.clock)() >= deadline => break search.stop(),
                None => {}
            }
        };
        let reason = match verdict {
            Verdict::Unsolvable => return Ok(None),
            Verdict::Solved { moves, optimal } if optimal || goal != Goal::Shortest => return Ok(Some(moves)),
            Verdict::Solved { moves, .. } if under.is_some_and(|under| moves.len() < under as usize) => {
                return Ok(Some(moves));
            }
            _ => match search.obstacle() {
                Some(Obstacle::Chance) => {
                    "can prove nothing here, since a player who undoes or restarts gets other random draws"
                }
                Some(Obstacle::Memory | Obstacle::States) => "ran out of memory",
                None => "ran out of time; --timeout gives it more",
            },
        };
        Err(format!("the solver {reason}"))
    }
}
