//! A search that works a few milliseconds at a time, up to a budget.

use std::time::Duration;

use super::Clock;
use crate::engine::Engine;
use crate::solve::{Goal, Progress, Search, Verdict};

/// The most that one call works, so that a frame is never late.
const SPELL: Duration = Duration::from_millis(4);
const MEMORY: usize = 96 << 20;
/// Ends a spell on a clock that is too coarse to see it pass.
const MOST_SLICES: usize = 16;
const LARGEST_SLICE: u64 = 4096;

pub(crate) struct Effort {
    search: Box<Search>,
    /// How much longer it may work.
    pub(crate) budget: Duration,
    /// Turns to a slice. It follows what a turn costs, which ranges from nanoseconds to milliseconds.
    slice: u64,
}

impl Effort {
    pub(crate) fn new(from: &Engine, goal: Goal, budget: Duration) -> Self {
        Self { search: Box::new(Search::new(from, goal, MEMORY)), budget, slice: 1 }
    }

    pub(crate) fn progress(&self) -> Progress {
        self.search.progress()
    }

    /// Returns the search's verdict once it has one.
    pub(crate) fn work(&mut self, clock: Clock<'_>) -> Option<Verdict> {
        let start = clock();
        let mut last = start;
        for _ in 0..MOST_SLICES {
            let verdict = self.search.advance(self.slice);
            let now = clock();
            let took = now - std::mem::replace(&mut last, now);
            self.budget = self.budget.saturating_sub(took);
            if took < SPELL / 8 {
                self.slice = (self.slice * 2).min(LARGEST_SLICE);
            } else if took > SPELL / 2 {
                self.slice = self.slice.div_ceil(2);
            }
            if verdict.is_some() || now - start >= SPELL {
                return verdict;
            }
        }
        None
    }

    /// Like `work`, but ends with the best that is known once the budget is spent.
    pub(crate) fn work_or_give_up(&mut self, clock: Clock<'_>) -> Option<Verdict> {
        self.work(clock).or_else(|| self.budget.is_zero().then(|| self.search.stop()))
    }
}
