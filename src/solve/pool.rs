//! The threads that work for a sweep's shards.
//!
//! The caller's thread only waits. Its allocator would put a workspace in the gaps of the compiled game, and each write
//! there would take that part of the game out of the other threads' caches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::model::Model;
use super::shard::{Quota, Shard, Workspace};

/// A worker looks for orders this many times before it sleeps. Rounds follow each other closely, and a core that has
/// gone to sleep is slow to wake.
const LOOKS_BEFORE_SLEEP: usize = 2000;

pub(super) struct Pool {
    workers: Vec<Worker>,
    /// Set by the first shard to play all its turns or to halt, so that none waits for another.
    round_is_over: Arc<AtomicBool>,
}

struct Worker {
    orders: mpsc::Sender<(Shard, Quota)>,
    done: mpsc::Receiver<Shard>,
    thread: JoinHandle<()>,
}

impl Pool {
    /// `None` if the system will not start so many threads.
    pub(super) fn start(model: &Arc<Model>, shards: usize) -> Option<Self> {
        let round_is_over = Arc::new(AtomicBool::new(false));
        let start = |_| Worker::start(Arc::clone(model), shards, Arc::clone(&round_is_over));
        Some(Self { workers: (0..shards).map(start).collect::<Option<_>>()?, round_is_over })
    }

    /// Lends each shard to a thread for one round.
    pub(super) fn work(&mut self, shards: &mut Vec<Shard>, quota: Quota) {
        self.round_is_over.store(false, Ordering::Relaxed);
        // Shards have equal work to do, so one that stayed on a slow or busy core would hold back the rest.
        self.workers.rotate_left(1);
        for (worker, shard) in self.workers.iter().zip(shards.drain(..)) {
            worker.orders.send((shard, quota)).expect("a worker outlives its orders");
        }
        shards.extend(self.workers.iter().map(|worker| worker.done.recv().expect("a worker returns its shard")));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for Worker { orders, thread, .. } in self.workers.drain(..) {
            drop(orders);
            let _ = thread.join();
        }
    }
}

impl Worker {
    fn start(model: Arc<Model>, shards: usize, round_is_over: Arc<AtomicBool>) -> Option<Self> {
        let (orders, inbox) = mpsc::channel::<(Shard, Quota)>();
        let (outbox, done) = mpsc::channel();
        let work = move || {
            let mut space = Workspace::new(&model, shards);
            while let Some((mut shard, quota)) = receive(&inbox) {
                if shard.work(quota, &mut space, || round_is_over.load(Ordering::Relaxed)) {
                    round_is_over.store(true, Ordering::Relaxed);
                }
                let _ = outbox.send(shard);
            }
        };
        Some(Self { orders, done, thread: thread::Builder::new().spawn(work).ok()? })
    }
}

/// `None` if the other end has gone.
fn receive<T>(channel: &mpsc::Receiver<T>) -> Option<T> {
    for _ in 0..LOOKS_BEFORE_SLEEP {
        match channel.try_recv() {
            Err(mpsc::TryRecvError::Empty) => thread::yield_now(),
            received => return received.ok(),
        }
    }
    channel.recv().ok()
}
