//! A search beside play: on a thread of its own where there are threads, and otherwise a few milliseconds at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::search::Search;
use super::slices::{Clock, Timed};
use super::verdict::{Goal, Verdict};
use crate::engine::{Engine, Input};

/// A thread looks whether it is still wanted after this many turns.
const TURNS_BETWEEN_LOOKS: u64 = 64;

pub(crate) struct Errand {
    /// How much longer it may work.
    pub(crate) budget: Duration,
    shared: Arc<Shared>,
    may_spawn: bool,
    /// The thread, and when it was last asked how it is doing.
    running: Option<(JoinHandle<Option<Verdict>>, Duration)>,
}

struct Shared {
    /// The thread holds this for as long as it runs.
    timed: Mutex<Timed>,
    best: Mutex<Vec<Input>>,
    is_called_off: AtomicBool,
}

impl Errand {
    /// How often `work` is worth calling, if it has a thread.
    pub(crate) const POLL: Duration = Duration::from_millis(8);

    pub(crate) fn new(from: &Engine, goal: Goal, budget: Duration, may_spawn: bool) -> Self {
        let timed = Mutex::new(Timed::search(from, goal, budget));
        let shared = Arc::new(Shared { timed, best: Mutex::default(), is_called_off: AtomicBool::new(false) });
        Self { budget, shared, may_spawn, running: None }
    }

    /// The shortest solution so far, or no moves.
    pub(crate) fn best(&self) -> Vec<Input> {
        lock(&self.shared.best).clone()
    }

    /// Returns the verdict once there is one. It never waits for the thread. One that has spent its budget rests until
    /// it is given more.
    pub(crate) fn work(&mut self, clock: Clock<'_>) -> Option<Verdict> {
        if let Some((thread, asked)) = &mut self.running {
            let passed = clock().saturating_sub(std::mem::replace(asked, clock()));
            if !self.shared.is_called_off.load(Ordering::Relaxed) {
                self.budget = self.budget.saturating_sub(passed);
            }
            self.shared.is_called_off.fetch_or(self.budget.is_zero(), Ordering::Relaxed);
            thread.is_finished().then_some(())?;
            return self.running.take()?.0.join().unwrap_or(Some(Verdict::Unknown));
        }
        if self.may_spawn && !self.budget.is_zero() {
            let shared = Arc::clone(&self.shared);
            shared.is_called_off.store(false, Ordering::Relaxed);
            self.running = thread::Builder::new().spawn(move || shared.run()).ok().map(|thread| (thread, clock()));
            self.may_spawn = self.running.is_some();
            return None;
        }
        let mut timed = lock(&self.shared.timed);
        timed.budget = self.budget;
        let verdict = timed.work(clock);
        self.budget = timed.budget;
        self.shared.publish(&timed.job);
        verdict
    }

    /// Like `work`, but ends with the best that is known once the budget is spent.
    pub(crate) fn work_or_give_up(&mut self, clock: Clock<'_>) -> Option<Verdict> {
        let verdict = self.work(clock);
        verdict
            .or_else(|| (self.budget.is_zero() && self.running.is_none()).then(|| lock(&self.shared.timed).job.stop()))
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.shared.is_called_off.store(true, Ordering::Relaxed);
    }
}

impl Shared {
    fn run(&self) -> Option<Verdict> {
        let (search, halt) = (&mut lock(&self.timed).job, || self.is_called_off.load(Ordering::Relaxed));
        loop {
            let verdict = search.advance_until(TURNS_BETWEEN_LOOKS, &halt);
            self.publish(search);
            if verdict.is_some() || halt() {
                return verdict;
            }
        }
    }

    fn publish(&self, search: &Search) {
        if let Some(moves) = search.best() {
            let mut best = lock(&self.best);
            if best.len() != moves.len() {
                *best = moves.to_vec();
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
