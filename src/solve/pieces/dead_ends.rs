//! Positions that look lost: pieces that hold each other fast, or fence off a region for good.
//!
//! Each test takes the other pieces away, and its result is remembered for every position that has the same few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::course::Course;
use super::floor::{ByCell, Cell, Grip, OUTSIDE, Regions, hash_of, hash_of_position};
use super::hauls::{FAR, Hauler};

/// Pieces are paired off with their goals if there are at most this many.
const PAIRED_GOALS: usize = u128::BITS as usize;

/// A fence that is not opened within this many positions is taken to be one that can be.
const MOST_TRIES: u32 = 150;

#[derive(Default)]
pub(super) struct DeadEnds {
    /// By the hash of a fence and the player's region: whether it can never be opened.
    fences: FxHashMap<u64, bool>,
    /// By the hash of the pieces that are fast on goals: for each cell, the goals that a piece can get to from it.
    prospects: FxHashMap<u64, ByCell<u128>>,
    hauler: Hauler,
    regions: Regions,
    blocked: ByCell<bool>,
    held: ByCell<bool>,
    fast: Vec<Cell>,
    work: u64,
}

impl DeadEnds {
    pub(super) fn new(course: &Course) -> Self {
        Self { blocked: course.floor.table(false), held: course.floor.table(false), ..Self::default() }
    }

    pub(super) fn work(&self) -> u64 {
        self.work + self.hauler.work
    }

    pub(super) fn bytes(&self) -> usize {
        20 * self.fences.capacity() + self.prospects.len() * self.held.0.len() * size_of::<u128>()
    }

    /// `regions` are the position's, and `moved` is the cell of the piece that moved last.
    pub(super) fn is_dead(&mut self, course: &Course, pieces: &[Cell], regions: &Regions, moved: Cell) -> bool {
        if self.has_stuck_piece(course, pieces) || !self.can_pair_off(course, pieces) {
            return true;
        }
        let (floor, player) = (&course.floor, regions.cells(Regions::PLAYERS)[0]);
        // The pieces and closed regions that hang together with the piece.
        let (mut cluster, mut is_in) = (vec![moved], floor.blocked_by(&[moved]));
        let (mut next, mut closed) = (0, Vec::new());
        while let Some(&cell) = cluster.get(next) {
            next += 1;
            for other in floor.around(cell).into_iter().filter(|&other| regions.of[other] != Regions::PLAYERS) {
                if !std::mem::replace(&mut is_in[other], true) {
                    cluster.push(other);
                    closed.extend(Some(regions.of[other]).filter(|it| *it != Regions::BLOCKED && !closed.contains(it)));
                }
            }
        }
        self.work += cluster.len() as u64;
        cluster.retain(|&cell| regions.of[cell] == Regions::BLOCKED);
        for &region in &closed {
            let borders = |&piece: &Cell| floor.around(piece).iter().any(|&cell| regions.of[cell] == region);
            if self.is_shut(course, cluster.iter().copied().filter(borders).collect(), player) {
                return true;
            }
        }
        !closed.is_empty() && self.is_shut(course, cluster, player)
    }

    /// Leaves in `fast` the pieces that can never move, and returns whether one is off the goals.
    fn has_stuck_piece(&mut self, course: &Course, pieces: &[Cell]) -> bool {
        let Self { fast, held, .. } = self;
        held.block_only(pieces);
        fast.clear();
        fast.extend(pieces);
        loop {
            let before = fast.len();
            self.work += before as u64;
            fast.retain(|&piece| {
                let can_shift = |grip| {
                    !held[course.floor.stand(grip)]
                        && course.floor.shift(grip, held).is_some_and(|to| course.live[to.cell])
                };
                held[piece] = !Grip::all_of(piece).any(can_shift);
                held[piece]
            });
            if fast.len() == before {
                return fast.iter().any(|&piece| !course.is_goal[piece]);
            }
        }
    }

    /// After `has_stuck_piece`: whether each of the other pieces can get to a goal of its own.
    fn can_pair_off(&mut self, course: &Course, pieces: &[Cell]) -> bool {
        let Self { prospects, hauler, held, .. } = self;
        if course.goals.len() > PAIRED_GOALS {
            return true;
        }
        let prospects = prospects.entry(hash_of(&self.fast)).or_insert_with(|| {
            let mut prospects = course.floor.table(0);
            hauler.map(&course.floor, held);
            for (place, &goal) in course.goals.iter().enumerate().filter(|(_, goal)| !held[**goal]) {
                let distances = hauler.distances(&course.reverse, held, &[goal]);
                prospects
                    .0
                    .iter_mut()
                    .zip(distances.0)
                    .for_each(|(goals, it)| *goals |= u128::from(it != FAR) << place);
            }
            prospects
        });
        let mut pairing = Pairing { prospects, owners: [OUTSIDE; PAIRED_GOALS], taken: 0, tried: 0 };
        pieces.iter().filter(|&&piece| !held[piece]).all(|&piece| {
            pairing.tried = 0;
            pairing.place(piece)
        })
    }

    /// Drops the pieces that have nothing to do with a closed region, and names what is left.
    fn trim(&mut self, course: &Course, fence: &mut Vec<Cell>, player: Cell) -> u64 {
        let floor = &course.floor;
        loop {
            let first = self.regions.find_players(floor, fence, player);
            self.work += self.regions.cells(Regions::PLAYERS).len() as u64;
            let of = &self.regions.of;
            let borders = |piece: Cell| floor.around(piece).iter().any(|&cell| of[cell] == Regions::UNSEEN);
            let backs = |cell: Cell| cell != OUTSIDE && of[cell] == Regions::BLOCKED && borders(cell);
            let before = fence.len();
            fence.retain(|&piece| borders(piece) || floor.around(piece).into_iter().any(backs));
            if fence.len() == before || fence.is_empty() {
                return hash_of_position(fence, first);
            }
        }
    }

    /// Whether these pieces, alone on the floor, can neither be got onto goals nor be made to open what they close.
    fn is_shut(&mut self, course: &Course, mut fence: Vec<Cell>, player: Cell) -> bool {
        let floor = &course.floor;
        let is_done = |fence: &[Cell]| fence.iter().all(|&piece| course.is_goal[piece]);
        if is_done(&fence) {
            return false;
        }
        let root = self.trim(course, &mut fence, player);
        if let Some(&known) = self.fences.get(&root) {
            return known;
        }
        let mut seen = FxHashSet::default();
        let mut waiting = BinaryHeap::from([(Reverse(0), 0, fence, player)]);
        let (mut shifts, mut tries) = (Vec::new(), 0);
        let is_shut = 'search: loop {
            let Some((_, _, mut fence, player)) = waiting.pop() else { break true };
            let hash = self.trim(course, &mut fence, player);
            match self.fences.get(&hash) {
                _ if is_done(&fence) || tries > MOST_TRIES => break false,
                Some(false) => break false,
                Some(true) => continue,
                None if !seen.insert(hash) => continue,
                None => tries += 1,
            }
            self.blocked.block_only(&fence);
            let grips = fence.iter().flat_map(|&piece| Grip::all_of(piece));
            let grips = grips.filter(|&grip| self.regions.of[floor.stand(grip)] == Regions::PLAYERS);
            shifts.clear();
            shifts.extend(grips.filter_map(|grip| Some((grip.cell, floor.shift(grip, &self.blocked)?))));
            let closed = floor.len() - self.regions.cells(Regions::PLAYERS).len();
            for &(from, to) in shifts.iter().filter(|(_, to)| course.live[to.cell]) {
                let next: Vec<Cell> = fence.iter().map(|&piece| if piece == from { to.cell } else { piece }).collect();
                if is_done(&next) {
                    break 'search false;
                }
                if !self.has_stuck_piece(course, &next) {
                    let is_inwards = self.regions.of[to.cell] == Regions::UNSEEN;
                    let rank = 2 * (closed + 4 * next.len()) - usize::from(is_inwards);
                    waiting.push((Reverse(rank), tries, next, floor.stand(to)));
                }
            }
        };
        self.fences.extend(seen.into_iter().filter(|_| is_shut).chain([root]).map(|hash| (hash, is_shut)));
        is_shut
    }
}

struct Pairing<'p> {
    prospects: &'p ByCell<u128>,
    /// By goal.
    owners: [Cell; PAIRED_GOALS],
    taken: u128,
    tried: u128,
}

impl Pairing<'_> {
    /// Finds the piece a goal, taking it if need be from a piece that can do with another.
    fn place(&mut self, piece: Cell) -> bool {
        let free = self.prospects[piece] & !self.taken;
        if free != 0 {
            self.taken |= 1 << free.trailing_zeros();
            self.owners[free.trailing_zeros() as usize] = piece;
            return true;
        }
        while let untried @ 1.. = self.prospects[piece] & !self.tried {
            let goal = untried.trailing_zeros() as usize;
            self.tried |= 1 << goal;
            if self.place(self.owners[goal]) {
                self.owners[goal] = piece;
                return true;
            }
        }
        false
    }
}

/// The pieces round closed regions that have to be entered, if they can only be shifted inwards, and every such
/// shift can be made now. Nothing is lost by moving one of them first. Of several fences, it gives the smallest.
pub(super) fn urgent_fence(course: &Course, pieces: &[Cell], regions: &Regions) -> Option<Vec<Cell>> {
    let floor = &course.floor;
    let fence_round = |region: u16| {
        let mut inside = vec![region];
        'grown: loop {
            let is_inside = |cell: Cell| inside.contains(&regions.of[cell]);
            let in_fence =
                |cell: Cell| regions.of[cell] == Regions::BLOCKED && floor.around(cell).into_iter().any(is_inside);
            let fence: Vec<Cell> = pieces.iter().copied().filter(|&piece| in_fence(piece)).collect();
            for grip in fence.iter().flat_map(|&piece| Grip::all_of(piece)) {
                let (stand, to) = (floor.stand(grip), floor.shifts[grip.index()].cell);
                if !course.live[to] || is_inside(stand) || in_fence(stand) || in_fence(to) {
                    continue;
                }
                if regions.of[stand] != Regions::PLAYERS || !is_inside(to) {
                    let mut closed =
                        [stand, to].into_iter().filter(|&cell| !is_inside(cell)).map(|cell| regions.of[cell]);
                    let other = closed.find(|&region| region > Regions::PLAYERS)?;
                    inside.push(other);
                    continue 'grown;
                }
            }
            let has_bare_goal =
                inside.iter().flat_map(|&region| regions.cells(region)).any(|&cell| course.is_goal[cell]);
            return (has_bare_goal || fence.iter().any(|&piece| !course.is_goal[piece])).then_some(fence);
        }
    };
    (Regions::PLAYERS + 1..=regions.count()).filter_map(fence_round).min_by_key(Vec::len)
}
