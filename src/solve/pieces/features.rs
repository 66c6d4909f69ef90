//! What is measured of a position, worked out for each haul from the position before it.

use super::course::Course;
use super::floor::{ByCell, Cell, OUTSIDE};
use super::hauls::{Haul, Outcome};
use super::packing::Packing;

/// Less is better, in each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    /// The steps of the packing that are still to come; with no packing, the bare goals.
    pub(super) left: u16,
    /// The pieces that the packing would cut off before their turn came.
    pub(super) late: u16,
    pub(super) regions: u16,
    /// The pieces that close a passage.
    pub(super) doors: u16,
    /// How often one piece keeps another from every goal.
    pub(super) clashes: u16,
    pub(super) distance: u16,
}

impl Features {
    /// The order of merit.
    pub(super) fn rank(self) -> u64 {
        let Self { left, late, regions, doors, clashes, distance } = self;
        let fields = [(late, 8), (left, 12), (regions, 8), (doors, 8), (clashes, 12), (distance, 16)];
        fields.into_iter().fold(0, |rank, (value, bits)| rank << bits | u64::from(value).min((1 << bits) - 1))
    }
}

/// Sums over one position, from which those of its successors follow.
#[derive(Default)]
pub(super) struct Gauge {
    pub(super) features: Features,
    pieces: Vec<Cell>,
    /// By cell: the clashes that a piece there would have with those of the position.
    clashes: Vec<u8>,
    /// The stages that lack one piece at most, last first, each with the cell that it lacks or `OUTSIDE`.
    near_stages: Vec<(usize, Cell)>,
    /// The stage and the two deadlines for which `late` was last counted, and the count.
    counted: Option<((usize, u16, u16), u16)>,
    deadlines: Vec<u16>,
}

impl Gauge {
    pub(super) fn set(
        &mut self,
        course: &Course,
        packing: Option<&Packing>,
        pieces: &[Cell],
        blocked: &ByCell<bool>,
        regions: u16,
    ) {
        self.pieces.clear();
        self.pieces.extend(pieces);
        self.clashes.clear();
        self.clashes.resize(course.floor.len(), 0);
        for &piece in pieces {
            self.clashes.iter_mut().zip(&course.clashes[piece]).for_each(|(sum, it)| *sum = sum.saturating_add(*it));
        }
        let sum =
            |value: &dyn Fn(Cell) -> u16| pieces.iter().fold(0u16, |sum, &piece| sum.saturating_add(value(piece)));
        self.features = Features {
            left: sum(&|piece| u16::from(!course.is_goal[piece])),
            late: 0,
            regions,
            doors: sum(&|piece| course.is_door[piece].into()),
            clashes: sum(&|piece| self.clashes[usize::from(piece)].into()) / 2,
            distance: sum(&|piece| course.distances[piece]),
        };
        let Some(packing) = packing else { return };
        self.near_stages.clear();
        self.near_stages.push((0, OUTSIDE));
        let (mut lacking, mut cells) = (0, OUTSIDE);
        for (step, &(from, to)) in packing.steps.iter().enumerate() {
            for (cell, change) in [(from, -1), (to, 1)].into_iter().filter(|&(cell, _)| !blocked[cell]) {
                (lacking, cells) = (lacking + change, cells ^ cell);
            }
            self.near_stages.extend((lacking <= 1).then_some((step + 1, cells)));
        }
        self.near_stages.reverse();
        self.counted = None;
        (self.features.left, self.features.late) = self.progress(packing, OUTSIDE, OUTSIDE);
    }

    #[inline]
    pub(super) fn after(&mut self, course: &Course, packing: Option<&Packing>, outcome: Outcome) -> Features {
        let (Haul { from, to }, now) = (outcome.haul, self.features);
        let to = to.cell;
        let moved = |sum: u16, less: u16, more: u16| sum.saturating_add(more).saturating_sub(less);
        let (left, late) = match packing {
            Some(_) if from == to => (now.left, now.late),
            Some(packing) => self.progress(packing, from, to),
            None => (moved(now.left, course.is_goal[to].into(), course.is_goal[from].into()), 0),
        };
        let with_itself = course.clashes[from].get(usize::from(to)).copied().unwrap_or(0);
        let [here, there] = [from, to].map(|cell| u16::from(self.clashes[usize::from(cell)]));
        Features {
            left,
            late,
            regions: outcome.regions,
            doors: moved(now.doors, course.is_door[from].into(), course.is_door[to].into()),
            clashes: moved(now.clashes, here + u16::from(with_itself), there),
            distance: moved(now.distance, course.distances[from], course.distances[to]),
        }
    }

    /// `left` and `late`, with one piece moved.
    fn progress(&mut self, packing: &Packing, from: Cell, to: Cell) -> (u16, u16) {
        let is_met = |&&(stage, lacks): &&(usize, Cell)| {
            (lacks == OUTSIDE || lacks == to) && (from == OUTSIDE || !packing.stages[stage][from])
        };
        let stage = self.near_stages.iter().find(is_met).map_or(0, |it| it.0);
        let deadline = |cell: Cell| if packing.stages[stage][cell] { u16::MAX } else { packing.deadlines[cell] };
        let case = (stage, deadline(from), deadline(to));
        let late = self.counted.filter(|it| it.0 == case).map(|it| it.1).unwrap_or_else(|| {
            let cells = self.pieces.iter().map(|&piece| if piece == from { to } else { piece });
            self.deadlines.clear();
            self.deadlines.extend(cells.map(deadline).filter(|&it| usize::from(it) < self.pieces.len()));
            self.deadlines.sort_unstable();
            let placed =
                self.deadlines.iter().fold(packing.sizes[stage], |placed, &it| placed + u16::from(it > placed));
            self.deadlines.len() as u16 - (placed - packing.sizes[stage])
        });
        self.counted = Some((case, late));
        ((packing.steps.len() - stage) as u16, late)
    }
}
