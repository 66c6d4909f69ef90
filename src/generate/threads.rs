//! Shares work among threads.

use rayon::ThreadPool;
use rayon::prelude::*;

/// Runs on the caller's thread if it is to be one, or if the system has no more to give.
pub(super) fn for_each<T: Send>(pool: Option<&ThreadPool>, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    match pool {
        Some(pool) => pool.install(|| items.par_iter_mut().with_max_len(1).for_each(&work)),
        None => items.iter_mut().for_each(work),
    }
}
