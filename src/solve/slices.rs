//! Drives a search against a clock, in slices whose length follows what a turn costs.

use std::time::Duration;

use super::halt::Halt;
use super::{Exploration, Figures, Goal, Search, Verdict};
use crate::engine::Engine;

/// The time since any fixed moment.
pub(crate) type Clock<'a> = &'a dyn Fn() -> Duration;

/// The most that `work` takes, so that a frame is never late.
const SPELL: Duration = Duration::from_millis(4);
/// Slices start short, so that threads keep in step on a quick search, and grow to a fiftieth of a second.
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(20);
/// On a clock that is too coarse to see a slice pass, these end a spell.
const MOST_SLICES: usize = 16;
const MOST_UNTIMED_TURNS: u64 = 4096;
/// For a search that runs beside play.
const BACKGROUND_MEMORY: usize = 96 << 20;

/// Work that can be done a few turns at a time.
pub(crate) trait Sliced {
    type Answer;

    /// Plays about `turns` more turns, after any set-up that `halt` does not cut short. Returns the answer once there is one.
    fn advance(&mut self, turns: u64, halt: Halt<'_>) -> Option<Self::Answer>;
    /// Ends now, with the best that is known.
    fn stop(&mut self) -> Self::Answer;
}

/// A request with its budget. It borrows nothing, so any thread can serve it.
pub(crate) struct Timed<Job = Search> {
    pub(crate) job: Box<Job>,
    /// How much longer it may work.
    pub(crate) budget: Duration,
    spent: Duration,
    /// To a slice. A turn takes from nanoseconds to milliseconds.
    turns: u64,
}

impl Timed {
    /// A search from the engine's position that is small enough to run beside play.
    pub(crate) fn search(from: &Engine, goal: Goal, budget: Duration) -> Self {
        Self::new(Search::new(from, goal, BACKGROUND_MEMORY), budget)
    }
}

impl<Job: Sliced> Timed<Job> {
    pub(crate) fn new(job: Job, budget: Duration) -> Self {
        Self { job: Box::new(job), budget, spent: Duration::ZERO, turns: 1 }
    }

    /// Works for a few milliseconds. Returns the answer once there is one; a search that has spent its budget can be
    /// given more.
    pub(crate) fn work(&mut self, clock: Clock<'_>) -> Option<Job::Answer> {
        let end = self.spent + SPELL;
        (0..MOST_SLICES)
            .map_while(|_| (self.spent < end).then(|| self.slice(SHORTEST_SLICE, clock, &|| false)))
            .flatten()
            .next()
    }

    /// Like `work`, but ends with the best that is known once the budget is spent.
    pub(crate) fn work_or_give_up(&mut self, clock: Clock<'_>) -> Option<Job::Answer> {
        self.work(clock).or_else(|| self.budget.is_zero().then(|| self.job.stop()))
    }

    /// Works until there is an answer, the budget is spent, `halt` says yes, or `goes_on` says no after a slice.
    pub(crate) fn finish(
        &mut self,
        clock: Clock<'_>,
        halt: Halt<'_>,
        mut goes_on: impl FnMut(&Job) -> bool,
    ) -> Job::Answer {
        loop {
            match self.slice((self.spent / 64).min(self.budget).clamp(SHORTEST_SLICE, LONGEST_SLICE), clock, halt) {
                Some(answer) => return answer,
                None if self.budget.is_zero() || halt() || !goes_on(&self.job) => return self.job.stop(),
                None => {}
            }
        }
    }

    fn slice(&mut self, wanted: Duration, clock: Clock<'_>, halt: Halt<'_>) -> Option<Job::Answer> {
        let start = clock();
        let answer = self.job.advance(self.turns, &|| halt() || clock().saturating_sub(start) >= self.budget);
        let took = clock().saturating_sub(start);
        (self.spent, self.budget) = (self.spent + took, self.budget.saturating_sub(took));
        let turns = (self.turns as f64 * wanted.div_duration_f64(took).clamp(0.5, 2.0)).ceil() as u64;
        self.turns = if took.is_zero() { turns.min(MOST_UNTIMED_TURNS) } else { turns };
        answer
    }
}

impl Sliced for Search {
    type Answer = Verdict;

    fn advance(&mut self, turns: u64, halt: Halt<'_>) -> Option<Verdict> {
        self.advance_until(turns, halt)
    }

    fn stop(&mut self) -> Verdict {
        self.stop()
    }
}

impl Sliced for Exploration {
    type Answer = Figures;

    fn advance(&mut self, turns: u64, halt: Halt<'_>) -> Option<Figures> {
        self.advance_until(turns, halt)
    }

    fn stop(&mut self) -> Figures {
        self.stop()
    }
}
