//! The threads that work for a sweep's shards. The caller's own works for the first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::shard::{Shard, Shift};

/// A thread that waits looks this many times before it sleeps. Rounds follow each other closely, and a core that has
/// gone to sleep is slow to wake.
const LOOKS_BEFORE_SLEEP: usize = 2000;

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
    pub(super) fn hire(shards: usize) -> Option<Self> {
        let round_is_over = Arc::new(AtomicBool::new(false));
        let workers = (1..shards).map(|_| Worker::start(Arc::clone(&round_is_over))).collect::<Option<_>>()?;
        Some(Self { workers, round_is_over })
    }

    /// Lends each shard to its thread for one shift.
    pub(super) fn work(&self, shards: &mut Vec<Shard>, shift: Shift) {
        self.round_is_over.store(false, Ordering::Relaxed);
        for (worker, shard) in self.workers.iter().zip(shards.drain(1..)) {
            worker.orders.send((shard, shift)).expect("a worker outlives its orders");
        }
        work(&mut shards[0], shift, &self.round_is_over);
        shards.extend(self.workers.iter().map(|worker| receive(&worker.done).expect("a worker returns its shard")));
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
            while let Some((mut shard, shift)) = receive(&inbox) {
                work(&mut shard, shift, &round_is_over);
                let _ = outbox.send(shard);
            }
        };
        Some(Self { orders, done, thread: thread::Builder::new().spawn(work).ok()? })
    }
}

fn work(shard: &mut Shard, shift: Shift, round_is_over: &AtomicBool) {
    if shard.work(shift, || round_is_over.load(Ordering::Relaxed)) {
        round_is_over.store(true, Ordering::Relaxed);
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
