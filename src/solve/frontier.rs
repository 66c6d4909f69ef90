//! The states that wait to be expanded, and which goes next.

use std::collections::VecDeque;

use super::guide::Estimate;
use super::novelty::Novelty;

/// Worse ranks than this share one bucket.
const WORST_RANK: usize = 1 << 14;

/// A priority queue for small whole ranks, at four bytes an entry. Of equals, the oldest goes first.
#[derive(Default)]
struct Buckets {
    buckets: Vec<VecDeque<u32>>,
    /// No bucket before this one holds anything.
    best: usize,
    bytes: usize,
}

impl Buckets {
    #[inline]
    fn push(&mut self, rank: u32, id: u32) {
        let rank = (rank as usize).min(WORST_RANK);
        if rank >= self.buckets.len() {
            self.buckets.resize_with(rank + 1, VecDeque::new);
        }
        let bucket = &mut self.buckets[rank];
        if bucket.len() == bucket.capacity() {
            bucket.reserve_exact(bucket.len() / 4 + 8);
            self.bytes += (bucket.capacity() - bucket.len()) * size_of::<u32>();
        }
        bucket.push_back(id);
        self.best = self.best.min(rank);
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        loop {
            if let Some(id) = self.buckets.get_mut(self.best)?.pop_front() {
                return Some(id);
            }
            self.best += 1;
        }
    }
}

/// Several orders take turns at one set of states, so that each gains from the others' progress, and a level that
/// deceives one is left to the rest.
pub(super) struct Portfolio {
    queues: [Buckets; 4],
    turn: usize,
    novelty: Novelty,
}

impl Portfolio {
    pub(super) fn new(memory: usize) -> Self {
        Self { queues: Default::default(), turn: 0, novelty: Novelty::new(memory) }
    }

    /// `atoms` are the state's, and `changed` some of those in which it differs from the state before it.
    pub(super) fn push(&mut self, id: u32, depth: u32, estimate: Estimate, atoms: &[u32], changed: &[u32]) {
        let Estimate { unmet, distance, approach } = estimate;
        let far = 3 * unmet + distance;
        self.queues[0].push(2 * far + approach, id);
        self.queues[1].push(depth + 2 * far, id);
        if let Some(width) = self.novelty.width(far, atoms, changed) {
            self.queues[2].push(width * 512 + far.min(511), id);
        }
        if let Some(width) = self.novelty.width(u32::MAX - unmet, atoms, changed) {
            self.queues[3].push(width * 512 + depth.min(511), id);
        }
    }

    /// The next state that `is_waiting` accepts. A state is in several queues, and may have left by another.
    pub(super) fn pop(&mut self, is_waiting: impl Fn(u32) -> bool) -> Option<u32> {
        (0..self.queues.len()).find_map(|_| {
            self.turn = (self.turn + 1) % self.queues.len();
            std::iter::from_fn(|| self.queues[self.turn].pop()).find(|&id| is_waiting(id))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.queues.iter().map(|queue| queue.bytes).sum::<usize>() + self.novelty.bytes()
    }
}
