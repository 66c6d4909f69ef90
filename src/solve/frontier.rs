//! The states that wait to be expanded, and which goes next.

use std::collections::VecDeque;

use super::guide::Estimate;
use super::novelty::{Group, Novelty};

/// Worse ranks than this share one bucket.
const WORST_RANK: usize = 1 << 14;

/// A priority queue for small whole ranks, at four bytes an entry. Of equals, the newest goes first.
#[derive(Default)]
struct Buckets {
    /// From the rank `first` on.
    buckets: VecDeque<VecDeque<u32>>,
    first: usize,
    /// No bucket before this place holds anything.
    best: usize,
}

impl Buckets {
    /// Returns the bytes by which it has grown.
    #[inline]
    fn push(&mut self, rank: u32, id: u32) -> usize {
        let (rank, before) = ((rank as usize).min(WORST_RANK), self.buckets.capacity());
        if self.buckets.is_empty() {
            self.first = rank;
        }
        while rank < self.first {
            self.buckets.push_front(VecDeque::new());
            self.first -= 1;
            self.best = 0;
        }
        let place = rank - self.first;
        if place >= self.buckets.len() {
            self.buckets.resize_with(place + 1, VecDeque::new);
        }
        self.best = self.best.min(place);
        push_sparingly(&mut self.buckets[place], id) + (self.buckets.capacity() - before) * size_of::<VecDeque<u32>>()
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        loop {
            if let Some(id) = self.buckets.get_mut(self.best)?.pop_back() {
                return Some(id);
            }
            self.best += 1;
        }
    }

    /// Returns the bytes that it then takes.
    fn retain(&mut self, keep: impl Fn(u32) -> bool) -> usize {
        for bucket in &mut self.buckets {
            bucket.retain(|&id| keep(id));
            bucket.shrink_to_fit();
        }
        let entries: usize = self.buckets.iter().map(VecDeque::capacity).sum();
        entries * size_of::<u32>() + self.buckets.capacity() * size_of::<VecDeque<u32>>()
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

const ORDERS: usize = 6;
/// Any further bins of an order share the last.
const MOST_BINS: usize = 256;

/// Queues that take turns.
#[derive(Default)]
struct Order {
    bins: Vec<Buckets>,
    turn: usize,
}

/// Several orders take turns at one set of states, so that each gains from the others' progress, and a level that
/// deceives one is left to the rest.
pub(super) struct Portfolio {
    orders: [Order; ORDERS],
    turn: usize,
    /// The least distance so far, and the state that has it, which goes before all orders.
    nearest: u32,
    leader: Option<u32>,
    /// The entries of states that have left by another order.
    stale: usize,
    waiting: usize,
    bytes: usize,
    novelty: Novelty,
    first_of_world: u32,
}

impl Portfolio {
    pub(super) fn new(memory: usize, first_of_world: u32) -> Self {
        let novelty = Novelty::new(memory);
        Self {
            orders: Default::default(),
            turn: 0,
            nearest: u32::MAX,
            leader: None,
            stale: 0,
            waiting: 0,
            bytes: 0,
            novelty,
            first_of_world,
        }
    }

    /// `atoms` are the state's, and `changed` some of those in which it differs from the state before it.
    pub(super) fn push(&mut self, id: u32, depth: u32, estimate: Estimate, atoms: &[u32], changed: &[u32]) {
        let (unmet, far) = (estimate.unmet, 6 * estimate.unmet + estimate.distance);
        if far < self.nearest {
            (self.nearest, self.leader) = (far, Some(id));
        }
        let among_peers = self.novelty.commonness(Group::new(0, unmet), changed);
        let among_equals = self.novelty.commonness(Group::new(1, far), changed);
        let among_all = self.novelty.commonness(Group::new(5, 0), atoms);
        let width = self.novelty.width(Group::new(4, unmet), atoms, changed);
        let disturbed = (atoms.len() - atoms.partition_point(|&atom| atom < self.first_of_world)) as u32;
        // Each order's bin, and the rank there.
        let places: [(u32, u32); ORDERS] = [
            // Near the goal but not along a rut, for each number of things that have been disturbed,
            (disturbed / 2, far + among_equals),
            // and for each length of the way.
            (depth / 4, far + 2 * among_equals),
            // Something in an unusual place.
            (0, far + 2 * among_all),
            // The same, or a new pair of things, for each number of goals that are left.
            (unmet, far + 2 * among_all + 6 * width),
            // Whatever has seldom been done.
            (0, 64 * among_peers + far.min(63)),
            // A short way to a new pair of things in place.
            (0, far + 12 * width + depth / 4),
        ];
        for (Order { bins, .. }, (bin, rank)) in self.orders.iter_mut().zip(places) {
            let bin = (bin as usize).min(MOST_BINS - 1);
            if bin >= bins.len() {
                bins.resize_with(bin + 1, Buckets::default);
            }
            self.bytes += bins[bin].push(rank, id);
        }
        self.waiting += 1;
    }

    /// The next state. `is_waiting` says whether one has yet to leave by any order.
    pub(super) fn pop(&mut self, is_waiting: impl Fn(u32) -> bool) -> Option<u32> {
        if self.stale > ORDERS / 2 * self.waiting + WORST_RANK {
            self.bytes = self.orders.iter_mut().flat_map(|it| &mut it.bins).map(|bin| bin.retain(&is_waiting)).sum();
            self.stale = 0;
        }
        if let Some(id) = self.leader.take() {
            self.waiting -= 1;
            self.stale += ORDERS;
            return Some(id);
        }
        self.turn = (self.turn + 1) % ORDERS;
        let Order { bins, turn } = &mut self.orders[self.turn];
        for _ in 0..bins.len() {
            *turn = (*turn + 1) % bins.len();
            while let Some(id) = bins[*turn].pop() {
                if is_waiting(id) {
                    self.waiting -= 1;
                    self.stale += ORDERS - 1;
                    return Some(id);
                }
                self.stale -= 1;
            }
        }
        None
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + self.novelty.bytes()
    }
}
