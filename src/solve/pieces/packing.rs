//! An order in which to fill the goals, found by emptying them: a piece that gets back to where one starts is gone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::course::{Course, is_door};
use super::floor::{ByCell, Cell, Grip, OUTSIDE, Regions, hash_of_position};
use super::hauls::{FAR, Haul, Hauler, Outcome};

/// The positions that are searched for parking, before one piece is given up. Each failure halves it.
const PATIENCE: usize = 2000;
const MOST_WAITING: usize = 1 << 19;

/// The stages by which the goals are filled. Each adds a piece, or moves one that was parked.
pub(super) struct Packing {
    /// The cell that each step empties, or `OUTSIDE`, and the cell that it fills.
    pub(super) steps: Vec<(Cell, Cell)>,
    /// By stage, from none of the steps to all: the cells that hold a piece.
    pub(super) stages: Vec<ByCell<bool>>,
    /// By stage: how many pieces it has.
    pub(super) sizes: Vec<u16>,
    /// By cell: the most pieces that can be in place once one has been brought in from there.
    pub(super) deadlines: ByCell<u16>,
}

impl Packing {
    fn new(course: &Course, steps: Vec<(Cell, Cell)>, hauler: &mut Hauler) -> Self {
        let floor = &course.floor;
        let (mut stages, mut sizes, mut deadlines) = (vec![floor.blocked_by(&[])], vec![0], floor.table(0));
        for &(from, to) in &steps {
            let mut stage = stages[stages.len() - 1].clone();
            let size = sizes[sizes.len() - 1] + u16::from(from == OUTSIDE);
            if from == OUTSIDE {
                hauler.map(floor, &stage);
                let distances = hauler.distances(&course.reverse, &stage, &[to]);
                floor.cells().filter(|&cell| distances[cell] != FAR).for_each(|cell| deadlines[cell] = size);
            } else {
                stage[from] = false;
            }
            stage[to] = true;
            stages.push(stage);
            sizes.push(size);
        }
        Self { steps, stages, sizes, deadlines }
    }
}

struct Node {
    pieces: Vec<Cell>,
    player: Cell,
    /// The node before, and the haul from it.
    came_by: Option<(usize, Haul)>,
    depth: u16,
}

/// The depth, a rank among equals, the node and a haul from it.
type Waiting = Reverse<(u16, u32, usize, Cell, Cell, u8)>;

/// Takes the pieces off one by one. Where none can leave, it searches for others to park first.
pub(super) struct Planner {
    /// With no seed, the pieces nearest to the way out leave first.
    random: Option<Rng>,
    /// The starting cells that no piece has gone back to.
    is_exit: ByCell<bool>,
    /// In the order of emptying.
    steps: Vec<(Cell, Cell)>,
    nodes: Vec<Node>,
    expanded: usize,
    seen: FxHashSet<u64>,
    /// By regions, and pieces on goals.
    bins: BTreeMap<(u16, u16), BinaryHeap<Waiting>>,
    bin: (u16, u16),
    /// How many searches for parking have failed.
    failures: u32,
    pub(super) hauler: Hauler,
}

impl Planner {
    /// `back` is the course in the other direction than the one to be packed.
    pub(super) fn new(back: &Course, seed: Option<u64>) -> Self {
        let root = |&player| Node { pieces: back.start.clone(), player, came_by: None, depth: 0 };
        let mut nodes: Vec<Node> = back.players.iter().map(root).collect();
        let mut regions = Regions::default();
        nodes.sort_by_cached_key(|node| {
            regions.find_players(&back.floor, &node.pieces, node.player);
            u64::MAX - regions.cells(Regions::PLAYERS).len() as u64
        });
        Self {
            random: seed.map(Rng::with_seed),
            is_exit: back.is_goal.clone(),
            steps: Vec::new(),
            nodes,
            expanded: 0,
            seen: FxHashSet::default(),
            bins: BTreeMap::new(),
            bin: (0, 0),
            failures: 0,
            hauler: Hauler::default(),
        }
    }

    /// Looks at one position. Returns the packing once the board is empty.
    pub(super) fn step(&mut self, course: &Course, back: &Course) -> Option<Packing> {
        if self.nodes[0].pieces.is_empty() {
            self.steps.reverse();
            return Some(Packing::new(course, std::mem::take(&mut self.steps), &mut self.hauler));
        }
        let is_settled = self.expanded > 0 && self.nodes[0].pieces.iter().all(|&piece| self.is_exit[piece]);
        let patience = PATIENCE >> self.failures.min(6);
        if is_settled
            || self.expanded > patience
            || self.waiting() > MOST_WAITING
            || self.expanded == self.nodes.len() && !self.add_node(back)
        {
            self.give_up_a_piece(back);
        } else {
            self.expanded += 1;
            self.expand(course, back, self.expanded - 1);
        }
        None
    }

    fn waiting(&self) -> usize {
        self.bins.values().map(BinaryHeap::len).sum()
    }

    /// With room to double.
    pub(super) fn bytes(&self) -> usize {
        2 * (self.waiting() * size_of::<Waiting>()
            + self.nodes.len() * (size_of::<Node>() + size_of_val(&self.nodes[0].pieces[..])))
    }

    fn add_node(&mut self, back: &Course) -> bool {
        let after = (std::ops::Bound::Excluded(self.bin), std::ops::Bound::Unbounded);
        let Some((&bin, _)) = self.bins.range(after).chain(&self.bins).find(|(_, bin)| !bin.is_empty()) else {
            return false;
        };
        self.bin = bin;
        let Some(Reverse((depth, _, parent, from, cell, side))) = self.bins.entry(bin).or_default().pop() else {
            return false;
        };
        let (haul, mut pieces) = (Haul { from, to: Grip { cell, side } }, self.nodes[parent].pieces.clone());
        haul.apply(&mut pieces);
        self.nodes.push(Node { pieces, player: back.floor.stand(haul.to), came_by: Some((parent, haul)), depth });
        true
    }

    fn expand(&mut self, course: &Course, back: &Course, place: usize) {
        let (floor, node, mut regions) = (&back.floor, &self.nodes[place], Regions::default());
        self.hauler.work += floor.len() as u64;
        if !self.seen.insert(hash_of_position(&node.pieces, regions.find_players(floor, &node.pieces, node.player))) {
            return;
        }
        regions.find_others(floor);
        let (mut blocked, mut outcomes) = (floor.blocked_by(&node.pieces), Vec::new());
        for &piece in &node.pieces {
            self.hauler.hauls((floor, &back.live), &mut blocked, &regions, piece, &mut outcomes);
        }
        self.hauler.work += 4 * outcomes.len() as u64;
        let leaves = |it: &&Outcome| self.is_exit[it.haul.to.cell] && it.haul.to.cell != it.haul.from;
        let leaving: Vec<Outcome> = outcomes.iter().filter(leaves).copied().collect();
        let rank = |hauls: &&[Outcome]| {
            let piece = hauls[0].haul.from;
            let mut touched = floor.around(piece).map(|cell| regions.of[cell]).to_vec();
            touched.sort_unstable();
            touched.dedup();
            let joins = touched.iter().filter(|&&region| region != Regions::BLOCKED).count();
            let open = floor.around(piece).iter().filter(|&&cell| cell != OUTSIDE).count();
            let noise = self.random.as_mut().map_or(0, |random| random.u16(..6));
            (self.is_exit[piece], Reverse(joins), !is_door(floor, piece), hauls[0].shifts + noise, Reverse(open))
        };
        if let Some(hauls) = leaving.chunk_by(|a, b| a.haul.from == b.haul.from).min_by_key(rank) {
            // The farthest exit is the likeliest to be out of reach of the pieces that follow.
            let Haul { from, to } = hauls[hauls.len() - 1].haul;
            self.is_exit[to.cell] = false;
            return self.remove(place, from, floor.stand(to));
        }
        let on_goals = node.pieces.iter().filter(|&&piece| course.is_goal[piece]).count() as u16;
        for Outcome { haul: Haul { from, to }, shifts, regions } in outcomes {
            let bin = (regions, on_goals + u16::from(course.is_goal[to.cell]) - u16::from(course.is_goal[from]));
            let rank = u32::from(is_door(floor, to.cell)) << 16 | u32::from(FAR - shifts);
            self.bins.entry(bin).or_default().push(Reverse((node.depth + 1, rank, place, from, to.cell, to.side)));
        }
    }

    /// Takes off the piece that is nearest to a starting cell, though no way was found for it.
    fn give_up_a_piece(&mut self, back: &Course) {
        let Node { pieces, player, .. } = &self.nodes[0];
        let is_hemmed =
            |piece: Cell| back.floor.around(piece).iter().filter(|it| **it == OUTSIDE || pieces.contains(it)).count();
        let piece = pieces.iter().copied().min_by_key(|&it| (self.is_exit[it], back.distances[it], is_hemmed(it)));
        self.failures += 1;
        self.remove(0, piece.unwrap_or(OUTSIDE), *player);
    }

    /// Goes on from a node, without one of its pieces.
    fn remove(&mut self, place: usize, piece: Cell, player: Cell) {
        let hauls = std::iter::successors(self.nodes[place].came_by, |&(parent, _)| self.nodes[parent].came_by);
        let parked: Vec<(Cell, Cell)> = hauls.map(|(_, haul)| (haul.to.cell, haul.from)).collect();
        self.steps.extend(parked.into_iter().rev().filter(|(from, to)| from != to).chain([(OUTSIDE, piece)]));
        let pieces = self.nodes[place].pieces.iter().copied().filter(|&other| other != piece).collect();
        (self.nodes, self.expanded) = (vec![Node { pieces, player, came_by: None, depth: 0 }], 0);
        self.seen.clear();
        self.bins.clear();
    }
}
