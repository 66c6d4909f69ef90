//! The states that wait to be expanded, and which goes next.

use std::collections::VecDeque;

use super::guide::Estimate;
use super::novelty::{Group, Novelty};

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
        self.bytes += push_sparingly(&mut self.buckets[rank], id);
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

    fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        for bucket in &mut self.buckets {
            bucket.retain(|&id| keep(id));
            bucket.shrink_to_fit();
        }
        self.bytes = self.buckets.iter().map(|bucket| bucket.capacity() * size_of::<u32>()).sum();
    }
}

/// Returns the bytes by which the queue has grown.
#[inline]
fn push_sparingly(queue: &mut VecDeque<u32>, id: u32) -> usize {
    let before = queue.capacity();
    if queue.len() == before {
        queue.reserve_exact(before / 4 + 8);
    }
    queue.push_back(id);
    (queue.capacity() - before) * size_of::<u32>()
}

/// The states of a search by depth, by the least length of a solution through them.
#[derive(Default)]
pub(super) struct Layers {
    /// From `first` on.
    layers: VecDeque<VecDeque<u32>>,
    first: u32,
    bytes: usize,
}

impl Layers {
    #[inline]
    pub(super) fn push(&mut self, length: u32, id: u32) {
        let place = length.saturating_sub(self.first) as usize;
        if place >= self.layers.len() {
            self.layers.resize_with(place + 1, VecDeque::new);
        }
        self.bytes += push_sparingly(&mut self.layers[place], id);
    }

    /// A state of that length. All the shorter ones must have gone. With `latest`, it follows one line to its end.
    #[inline]
    pub(super) fn pop(&mut self, length: u32, latest: bool) -> Option<u32> {
        while self.first < length {
            self.bytes -= self.layers.pop_front().map_or(0, |layer| layer.capacity() * size_of::<u32>());
            self.first += 1;
        }
        let layer = self.layers.front_mut()?;
        if latest { layer.pop_back() } else { layer.pop_front() }
    }

    pub(super) fn least(&self) -> Option<u32> {
        self.layers.iter().position(|layer| !layer.is_empty()).map(|place| self.first + place as u32)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}

const ORDERS: usize = 5;

/// Several orders take turns at one set of states, so that each gains from the others' progress, and a level that
/// deceives one is left to the rest.
pub(super) struct Portfolio {
    queues: [Buckets; ORDERS],
    turn: usize,
    /// The entries of states that have left by another queue.
    stale: usize,
    waiting: usize,
    novelty: Novelty,
    first_of_world: u32,
}

impl Portfolio {
    pub(super) fn new(memory: usize, first_of_world: u32) -> Self {
        Self {
            queues: Default::default(),
            turn: 0,
            stale: 0,
            waiting: 0,
            novelty: Novelty::new(memory),
            first_of_world,
        }
    }

    /// `atoms` are the state's, and `changed` some of those in which it differs from the state before it.
    pub(super) fn push(&mut self, id: u32, depth: u32, estimate: Estimate, atoms: &[u32], changed: &[u32]) {
        let Estimate { unmet, distance, approach } = estimate;
        let far = 6 * unmet + distance;
        let f = |o: u32| super::knob(1, 0x66666) as u32 >> 4 * o & 15;
        let f = |o: u32| f(o) * unmet + distance;
        let among_peers = self.novelty.commonness(Group::new(0, unmet), changed);
        let among_equals = self.novelty.commonness(Group::new(1, far), changed);
        let width = self.novelty.width(Group::new(4, unmet), atoms, changed);
        let [atoms, changed] =
            [atoms, changed].map(|all| &all[all.partition_point(|&atom| atom < self.first_of_world)..]);
        let world = self.novelty.world(atoms, changed, Group::new(2, unmet), Group::new(3, far));
        let ranks: [u32; ORDERS] = [
            // Near the goal, but not along a rut.
            f(0) + 2 * among_equals,
            // A short way to a world that is new and near the goal.
            12 * u32::from(world.width) + 2 * f(1) + approach / 2 + depth / 2,
            // Whatever has seldom been done.
            64 * among_peers + f(2).min(63),
            // A world with something in an unusual place.
            f(3) + u32::from(world.commonness),
            // A new pair of things in place, of which the player may be one.
            12 * u32::from(width) + f(4) + depth / 4,
        ];
        self.queues.iter_mut().zip(ranks).for_each(|(queue, rank)| queue.push(rank, id));
        self.waiting += 1;
    }

    /// The next state. `is_waiting` says whether one has yet to leave by any queue.
    pub(super) fn pop(&mut self, is_waiting: impl Fn(u32) -> bool) -> Option<u32> {
        if self.stale > ORDERS / 2 * self.waiting + WORST_RANK {
            self.queues.iter_mut().for_each(|queue| queue.retain(&is_waiting));
            self.stale = 0;
        }
        loop {
            let id = self.queues[self.turn].pop()?;
            if is_waiting(id) {
                self.turn = (self.turn + 1) % ORDERS;
                self.waiting -= 1;
                self.stale += ORDERS - 1;
                return Some(id);
            }
            self.stale -= 1;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.queues.iter().map(|queue| queue.bytes).sum::<usize>() + self.novelty.bytes()
    }
}
