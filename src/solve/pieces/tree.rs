//! A search in feature space. Positions are binned by their features and the bins take turns. Each makes its haul of
//! least weight, and a haul weighs nothing if an adviser recommends it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::course::Course;
use super::dead_ends::{DeadEnds, urgent_fence};
use super::features::{Features, Gauge};
use super::floor::{ByCell, Cell, Grip, OUTSIDE, Regions, hash_of_position};
use super::hauls::{Haul, Hauler, Outcome};
use super::packing::Packing;

/// An adviser whose hauls lead to dead ends gives up after this many.
const TRIES_TO_ADVISE: usize = 4;
/// Hauls that no adviser recommends are queued this many at first, and then twice as many each time.
const FIRST_BATCH: usize = 6;
/// With no more hauls than this to choose from, the best weighs nothing.
const FEW_OPTIONS: usize = 2;

/// Each recommends the best haul that improves its feature.
#[derive(Clone, Copy)]
enum Adviser {
    Packing,
    Regions,
    Late,
    Doors,
    Clashes,
    /// Takes the player into a region that was closed.
    Explorer,
    Forced,
}

impl Adviser {
    const ALL: [Self; 7] =
        [Self::Packing, Self::Regions, Self::Late, Self::Doors, Self::Clashes, Self::Explorer, Self::Forced];
}

struct Node {
    /// Its own number, at a root.
    parent: u32,
    haul: Haul,
    player: Cell,
    weight: u16,
    bin: u32,
    /// The best `Features::rank` on the way here.
    best: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    weight: Reverse<u16>,
    rank: Reverse<u64>,
    node: u32,
    /// With no piece to haul, it stands for the node's hauls from number `to` on.
    from: Cell,
    to: Cell,
    side: u8,
}

pub(super) enum Growth {
    /// A new node, with the hash of its position.
    Added(u32, u64),
    Solved(u32),
    None,
    Exhausted,
}

pub(super) struct Tree {
    packing: Option<Packing>,
    nodes: Vec<Node>,
    /// Node after node.
    pieces: Vec<Cell>,
    /// By the hash of a position: its node, or `None` for a dead end.
    known: FxHashMap<u64, Option<u32>>,
    bins: Vec<BinaryHeap<Waiting>>,
    bin_numbers: FxHashMap<[u16; 4], u32>,
    turn: usize,
    waiting: usize,
    roots: usize,
    hauler: Hauler,
    gauge: Gauge,
    regions: Regions,
    trial_regions: Regions,
    blocked: ByCell<bool>,
    outcomes: Vec<Outcome>,
    /// With its rank.
    options: Vec<(u64, Features, Haul)>,
    work: u64,
}

impl Tree {
    pub(super) fn new(course: &Course, packing: Option<Packing>) -> Self {
        Self {
            packing,
            nodes: Vec::new(),
            pieces: Vec::new(),
            known: FxHashMap::default(),
            bins: Vec::new(),
            bin_numbers: FxHashMap::default(),
            turn: 0,
            waiting: 0,
            roots: 0,
            hauler: Hauler::default(),
            gauge: Gauge::default(),
            regions: Regions::default(),
            trial_regions: Regions::default(),
            blocked: course.floor.table(false),
            outcomes: Vec::new(),
            options: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn work(&self) -> u64 {
        self.work + self.hauler.work
    }

    /// With room for the lists to double.
    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.nodes[..]) + size_of_val(&self.pieces[..]) + self.waiting * size_of::<Waiting>();
        let scratch = self.outcomes.capacity() * size_of::<Outcome>()
            + self.options.capacity() * size_of::<(u64, Features, Haul)>();
        2 * lists + 30 * self.known.capacity() + scratch
    }

    pub(super) fn find(&self, hash: u64) -> Option<u32> {
        self.known.get(&hash).copied().flatten()
    }

    fn pieces_of(&self, course: &Course, node: u32) -> &[Cell] {
        &self.pieces[node as usize * course.start.len()..][..course.start.len()]
    }

    /// The shifts that lead to the node.
    pub(super) fn shifts_to(&self, course: &Course, node: u32) -> Option<Vec<Grip>> {
        let (mut shifts, mut hauler, mut at) = (Vec::new(), Hauler::default(), node);
        while let Node { parent, haul, .. } = self.nodes[at as usize]
            && parent != at
        {
            let (pieces, player) = (self.pieces_of(course, parent), self.nodes[parent as usize].player);
            shifts.extend(hauler.shifts_of(&course.floor, pieces, player, haul)?.into_iter().rev());
            at = parent;
        }
        shifts.reverse();
        Some(shifts)
    }

    /// Makes one haul.
    pub(super) fn grow(&mut self, course: &Course, dead_ends: &mut DeadEnds) -> Growth {
        if let Some(&player) = course.players.get(self.roots) {
            self.roots += 1;
            let root =
                Node { parent: self.len() as u32, haul: Haul::default(), player, weight: 0, bin: 0, best: u64::MAX };
            return self.add(course, dead_ends, root, &course.start);
        }
        if self.waiting == 0 {
            return Growth::Exhausted;
        }
        let Waiting { weight: Reverse(weight), node, from, to, side, .. } = loop {
            self.turn = (self.turn + 1) % self.bins.len();
            if let Some(waiting) = self.bins[self.turn].pop() {
                break waiting;
            }
        };
        self.waiting -= 1;
        let mut pieces = self.pieces_of(course, node).to_vec();
        if from == OUTSIDE {
            self.regions.find_players(&course.floor, &pieces, self.nodes[node as usize].player);
            self.regions.find_others(&course.floor);
            self.list_options(course, &pieces);
            self.queue_batch(node, to.into());
            return Growth::None;
        }
        let haul = Haul { from, to: Grip { cell: to, side } };
        haul.apply(&mut pieces);
        let Node { bin, best, .. } = self.nodes[node as usize];
        self.add(
            course,
            dead_ends,
            Node { parent: node, haul, player: course.floor.stand(haul.to), weight, bin, best },
            &pieces,
        )
    }

    fn add(&mut self, course: &Course, dead_ends: &mut DeadEnds, mut node: Node, pieces: &[Cell]) -> Growth {
        let hash = hash_of_position(pieces, self.regions.find_players(&course.floor, pieces, node.player));
        self.work += course.floor.len() as u64;
        if self.known.contains_key(&hash) {
            return Growth::None;
        }
        self.regions.find_others(&course.floor);
        let id = self.len() as u32;
        // An adviser has looked at its own hauls.
        let is_unchecked = node.parent != id && node.weight > self.nodes[node.parent as usize].weight;
        if is_unchecked && dead_ends.is_dead(course, pieces, &self.regions, node.haul.to.cell) {
            self.known.insert(hash, None);
            return Growth::None;
        }
        self.known.insert(hash, Some(id));
        self.pieces.extend(pieces);
        self.list_options(course, pieces);
        let features = self.gauge.features;
        // A position that is no better than one before it stays in that one's bin.
        if features.rank() < node.best {
            let bin = [features.left, features.late, features.regions, features.doors];
            node.bin = *self.bin_numbers.entry(bin).or_insert(self.bins.len() as u32);
            self.bins.resize_with(self.bin_numbers.len(), BinaryHeap::new);
        }
        node.best = node.best.min(features.rank());
        self.nodes.push(node);
        if pieces.iter().all(|&piece| course.is_goal[piece])
            && course.home.is_none_or(|home| self.regions.of[home] == Regions::PLAYERS)
        {
            return Growth::Solved(id);
        }
        self.advise(course, dead_ends, id, pieces);
        if let Some(rank) = self.options.iter().map(|option| option.0).min() {
            self.queue(id, 1, rank, Haul::default());
        }
        Growth::Added(id, hash)
    }

    /// `regions` must be those of the position.
    fn list_options(&mut self, course: &Course, pieces: &[Cell]) {
        let Self { blocked, regions, outcomes, gauge, .. } = self;
        blocked.block_only(pieces);
        outcomes.clear();
        let fence = course.home.is_none().then(|| urgent_fence(course, pieces, regions)).flatten();
        for &piece in fence.as_deref().unwrap_or(pieces) {
            self.hauler.hauls((&course.floor, &course.live), blocked, regions, piece, outcomes);
        }
        gauge.set(course, self.packing.as_ref(), pieces, blocked, regions.count());
        self.options.clear();
        self.options.extend(outcomes.iter().map(|&outcome| {
            let features = gauge.after(course, self.packing.as_ref(), outcome);
            (features.rank(), features, outcome.haul)
        }));
        self.work += (course.floor.len() + 4 * outcomes.len()) as u64;
    }

    fn advise(&mut self, course: &Course, dead_ends: &mut DeadEnds, node: u32, pieces: &[Cell]) {
        let (floor, now, regions) = (&course.floor, self.gauge.features, std::mem::take(&mut self.regions));
        let enters = |haul: Haul| {
            let stand = floor.stand(haul.to);
            floor.around(stand).into_iter().any(|cell| cell != haul.to.cell && regions.of[cell] > Regions::PLAYERS)
        };
        let is_forced = self.options.len() <= FEW_OPTIONS;
        let mut advised = Vec::new();
        for adviser in Adviser::ALL {
            let approves = |then: &Features, haul: Haul| {
                let keeps = then.left <= now.left && then.late <= now.late;
                let only_tidies = keeps && then.left == now.left && then.regions <= now.regions;
                match adviser {
                    Adviser::Packing => then.left < now.left && then.late <= now.late,
                    Adviser::Regions => then.regions < now.regions && keeps,
                    Adviser::Late => then.late < now.late,
                    Adviser::Doors => only_tidies && then.doors < now.doors,
                    Adviser::Clashes => only_tidies && then.clashes < now.clashes,
                    Adviser::Explorer => keeps && enters(haul),
                    Adviser::Forced => is_forced,
                }
            };
            for _ in 0..TRIES_TO_ADVISE {
                let approved = self.options.iter().enumerate().filter(|(_, it)| approves(&it.1, it.2));
                let Some((place, &(rank, _, haul))) = approved.min_by_key(|(_, it)| it.0) else { break };
                if advised.contains(&haul) {
                    break;
                }
                if self.is_promising(course, dead_ends, pieces, haul) {
                    advised.push(haul);
                    self.queue(node, 0, rank, haul);
                    break;
                }
                self.options.swap_remove(place);
            }
        }
        self.options.retain(|option| !advised.contains(&option.2));
        self.regions = regions;
    }

    /// Whether the haul leads to a new position that is no dead end.
    fn is_promising(&mut self, course: &Course, dead_ends: &mut DeadEnds, pieces: &[Cell], haul: Haul) -> bool {
        let (mut pieces, regions) = (pieces.to_vec(), &mut self.trial_regions);
        haul.apply(&mut pieces);
        let hash = hash_of_position(&pieces, regions.find_players(&course.floor, &pieces, course.floor.stand(haul.to)));
        self.work += course.floor.len() as u64;
        if self.known.contains_key(&hash) {
            return false;
        }
        regions.find_others(&course.floor);
        let is_dead = dead_ends.is_dead(course, &pieces, regions, haul.to.cell);
        self.known.extend(is_dead.then_some((hash, None)));
        !is_dead
    }

    fn queue_batch(&mut self, node: u32, first: usize) {
        self.options.sort_unstable_by_key(|&(rank, _, haul)| (rank, haul.from, haul.to.index()));
        let end = 2 * first + FIRST_BATCH;
        for place in first..end.min(self.options.len()) {
            self.queue(node, 1, self.options[place].0, self.options[place].2);
        }
        if let (Some(&(rank, ..)), Ok(cell)) = (self.options.get(end), Cell::try_from(end)) {
            self.queue(node, 1, rank, Haul { from: OUTSIDE, to: Grip { cell, side: 0 } });
        }
    }

    fn queue(&mut self, node: u32, weight: u16, rank: u64, Haul { from, to }: Haul) {
        let Node { bin, weight: so_far, .. } = self.nodes[node as usize];
        let (weight, rank) = (Reverse(so_far.saturating_add(weight)), Reverse(rank));
        self.bins[bin as usize].push(Waiting { weight, rank, node, from, to: to.cell, side: to.side });
        self.waiting += 1;
    }
}
