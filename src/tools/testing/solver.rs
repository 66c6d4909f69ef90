//! The solver, as tests use it.

use std::time::Duration;

use crate::engine::{Engine, Input};
use crate::solve::{Clock, Goal, Obstacle, Search, Timed, Verdict};

const MEMORY: usize = 1 << 30;

pub(crate) struct Solver<'a> {
    pub(crate) clock: Clock<'a>,
    /// For each search.
    pub(crate) timeout: Duration,
}

impl Solver<'_> {
    /// A win, or `None` once it is proved that there is none, or none of fewer moves than `under`.
    pub(super) fn win(&self, from: &Engine, goal: Goal, under: Option<u32>) -> Result<Option<Vec<Input>>, String> {
        let is_ruled_out = |search: &Search| under.is_some_and(|under| search.progress().at_least >= under);
        let mut search = Timed::new(Search::new(from, goal, MEMORY), self.timeout);
        let verdict = search.finish(self.clock, &|| false, |search| !is_ruled_out(search));
        let reason = match verdict {
            Verdict::Unsolvable => return Ok(None),
            Verdict::Unknown if is_ruled_out(&search.job) => return Ok(None),
            Verdict::Solved { moves, optimal } if optimal || goal != Goal::Shortest => return Ok(Some(moves)),
            Verdict::Solved { moves, .. } if under.is_some_and(|under| moves.len() < under as usize) => {
                return Ok(Some(moves));
            }
            _ => match search.job.obstacle() {
                Some(Obstacle::Chance) => {
                    "can prove nothing here, since a player who undoes or restarts gets other random draws"
                }
                Some(Obstacle::Exit) => "can prove nothing here, since a rule leads out of the level or undoes a move",
                Some(Obstacle::Memory | Obstacle::States) => "ran out of memory",
                None => "ran out of time; --timeout gives it more",
            },
        };
        Err(format!("the solver {reason}"))
    }
}
