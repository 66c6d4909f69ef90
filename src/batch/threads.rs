//! Shares a step's work between the caller's thread and some helpers.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// About how long the caller waits for the helpers before it sleeps. To be woken costs as much as a small step.
const MOST_SPINS: usize = 2000;

pub(crate) struct Threads {
    count: usize,
    /// With the process that has its threads.
    helpers: Option<(ThreadPool, u32)>,
}

impl Threads {
    pub(crate) fn new(count: usize) -> Self {
        let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count - 1).build().ok()).flatten();
        Self { count, helpers: pool.map(|pool| (pool, std::process::id())) }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Each thread begins with its own stretch of `parts`, which keeps them in its cache, and then helps from the far
    /// end of the others'.
    pub(crate) fn for_each<T: Send>(&mut self, parts: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        // A forked process has the pool, but not its threads.
        if let Some(inherited) = self.helpers.take_if(|(_, process)| *process != std::process::id()) {
            std::mem::forget(inherited);
            *self = Self::new(self.count);
        }
        let Some((pool, _)) = &self.helpers else { return parts.for_each(work) };
        let parts: Vec<_> = parts.map(|part| Mutex::new(Some(part))).collect();
        let (count, busy) = (self.count, AtomicUsize::new(self.count - 1));
        let share = |thread: usize| {
            let (start, end) = (parts.len() * thread / count, parts.len() * (thread + 1) / count);
            let order = parts[start..end].iter().chain(parts[end..].iter().chain(&parts[..start]).rev());
            order.filter_map(|part| part.try_lock().ok()?.take()).for_each(&work);
        };
        pool.in_place_scope(|scope| {
            for thread in 1..count {
                let (share, busy) = (&share, &busy);
                scope.spawn(move |_| {
                    share(thread);
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            share(0);
            (0..MOST_SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
            // The last helper has still to tell the scope.
            (0..8).for_each(|_| std::hint::spin_loop());
        });
    }
}
