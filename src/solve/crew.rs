//! The threads of a sweep, one to a shard.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::shard::{Shard, Shift};

pub(super) struct Crew {
    workers: Vec<Worker>,
    /// Set by the first shard to play all its turns or to halt, so that none waits for another.
    round_is_over: Arc<AtomicBool>,
}

struct Worker {
    orders: mpsc::Sender<(Shard, Shift)>,
    done: mpsc::Receiver<Shard>,
    thread: JoinHandle<()>,
}

impl Crew {
    /// `None` if the system will not start so many threads.
    pub(super) fn hire(count: usize) -> Option<Self> {
        let round_is_over = Arc::new(AtomicBool::new(false));
        let workers = (0..count).map(|_| Worker::start(Arc::clone(&round_is_over))).collect::<Option<_>>()?;
        Some(Self { workers, round_is_over })
    }

    /// Lends each shard to its thread for one shift.
    pub(super) fn work(&self, shards: &mut Vec<Shard>, shift: Shift) {
        self.round_is_over.store(false, Ordering::Relaxed);
        for (worker, shard) in self.workers.iter().zip(shards.drain(..)) {
            worker.orders.send((shard, shift)).expect("a worker outlives its orders");
        }
        shards.extend(self.workers.iter().map(|worker| worker.done.recv().expect("a worker returns its shard")));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        for Worker { orders, thread, .. } in self.workers.drain(..) {
            drop(orders);
            let _ = thread.join();
        }
    }
}

impl Worker {
    fn start(round_is_over: Arc<AtomicBool>) -> Option<Self> {
        let (orders, inbox) = mpsc::channel::<(Shard, Shift)>();
        let (outbox, done) = mpsc::channel();
        let work = move || {
            let mut original = None;
            for (mut shard, shift) in inbox {
                if original.is_none() {
                    // A copy lies in this thread's heap, and so shares no cache line with what other threads use.
                    // The original is kept, or its memory would be used again.
                    let copy = shard.clone();
                    original = Some(std::mem::replace(&mut shard, copy));
                }
                if shard.work(shift, || round_is_over.load(Ordering::Relaxed)) {
                    round_is_over.store(true, Ordering::Relaxed);
                }
                let _ = outbox.send(shard);
            }
        };
        Some(Self { orders, done, thread: thread::Builder::new().spawn(work).ok()? })
    }
}
