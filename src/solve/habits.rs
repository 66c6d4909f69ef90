//! What a step has always done in the same surroundings, so that it need not be played again. It is a guess.

use super::novelty::mix_wide;
use crate::engine::Input;
use crate::game::Direction;

const ENTRIES: usize = 1 << 14;
/// The surroundings that are compared, from the narrowest on. Beyond the last, every step is played.
const SCOPES: u8 = 4;
/// After this many surprises, the steps of a pose are judged by wider surroundings.
const SURPRISES_TO_WIDEN: u8 = 3;
/// A step is played this often before it is trusted.
const TRIALS: u16 = 2;
/// No step is trusted until this many have been played, by when most surprises have come.
const FIRST_LESSONS: u64 = 400;
/// In place of a count: the step has not always done the same.
const ERRATIC: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
struct Entry {
    tag: u16,
    uses: u16,
    /// The spot that the step leads to, which is its own if it leads nowhere.
    to: u32,
}

/// A step in its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Case {
    hash: u64,
    gait: usize,
}

pub(super) struct Habits {
    entries: Vec<Entry>,
    /// The surprises so far, for each pose: of its directions, and of its other inputs.
    surprises: Vec<u8>,
    lessons: u64,
    /// By input: the change in a cell's number of a step ahead, and of one aside.
    steps: Vec<Option<(isize, isize)>>,
    width: usize,
    /// Spots to a pose.
    stride: u32,
    /// By cell, column and row: a hash of what has changed there since the search began.
    cells: Vec<u32>,
    columns: Vec<u32>,
    rows: Vec<u32>,
    /// A hash of what can matter at any distance.
    season: u64,
}

impl Habits {
    /// Without `may_guess`, every step is played.
    pub(super) fn new(inputs: &[Input], width: usize, stride: u32, poses: usize, may_guess: bool) -> Self {
        let step = |input: &Input| {
            let (dx, dy) = Direction::ALL[Input::DIRECTIONS.iter().position(|it| it == input)?].delta();
            Some((dy * width as isize + dx, dx * width as isize + dy))
        };
        Self {
            entries: vec![Entry::default(); ENTRIES],
            surprises: vec![if may_guess { 0 } else { SCOPES * SURPRISES_TO_WIDEN }; 2 * poses],
            lessons: 0,
            steps: inputs.iter().map(step).collect(),
            width,
            stride,
            cells: vec![0; stride as usize],
            columns: vec![0; width],
            rows: vec![0; (stride as usize).div_ceil(width)],
            season: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.cells[..])
    }

    /// Takes on a world's atoms, or when called again with the same, gives them up.
    pub(super) fn toggle(&mut self, atoms: &[u32], season: u64) {
        for &atom in atoms {
            let (cell, hash) = ((atom % self.stride) as usize, mix_wide(atom.into()) as u32);
            self.cells[cell] ^= hash;
            self.columns[cell % self.width] ^= hash;
            self.rows[cell / self.width] ^= hash;
        }
        self.season = season;
    }

    /// The cell that the input points to.
    #[inline]
    pub(super) fn ahead(&self, spot: u32, input: usize) -> Option<usize> {
        ((spot % self.stride) as usize).checked_add_signed(self.steps[input]?.0)
    }

    /// `None` if such steps are past guessing.
    #[inline]
    pub(super) fn case(&self, spot: u32, input: usize) -> Option<Case> {
        let (gait, cell) = (
            (spot / self.stride) as usize * 2 + usize::from(self.steps[input].is_none()),
            (spot % self.stride) as usize,
        );
        let scope = self.surprises[gait] / SURPRISES_TO_WIDEN;
        let at = |offset: isize| self.cells.get(cell.wrapping_add_signed(offset)).copied().unwrap_or(0);
        let (ahead, aside, scope) = match self.steps[input] {
            _ if scope >= SCOPES => return None,
            Some((ahead, aside)) => (ahead, aside, scope),
            None => (1, self.width as isize, scope.max(2)),
        };
        let mut near = at(0) ^ at(ahead);
        if scope >= 1 {
            near ^= at(-ahead) ^ at(2 * ahead);
        }
        if scope >= 2 {
            near ^= at(aside) ^ at(-aside) ^ at(ahead + aside) ^ at(ahead - aside);
        }
        if scope >= 3 {
            let lines = |cell: usize| {
                self.columns[cell % self.width].wrapping_add(self.rows.get(cell / self.width).copied().unwrap_or(0))
            };
            near = near.wrapping_add(lines(cell)).wrapping_add(lines(cell.wrapping_add_signed(ahead)));
        }
        let step = u64::from(spot) << 8 | (input as u64) << 2 | u64::from(scope);
        Some(Case { hash: mix_wide(self.season ^ u64::from(near) << 32 ^ step), gait })
    }

    /// Where the step leads, unless it is time to play it: at first, and then ever more seldom.
    #[inline]
    pub(super) fn guess(&mut self, case: Case) -> Option<u32> {
        let entry = &mut self.entries[case.hash as usize % ENTRIES];
        let is_trusted = entry.tag == tag(case) && entry.uses >= TRIALS && entry.uses != ERRATIC;
        if !is_trusted || self.lessons < FIRST_LESSONS || entry.uses >= 8 && entry.uses.is_power_of_two() {
            return None;
        }
        entry.uses = if entry.uses > 1024 { 513 } else { entry.uses + 1 };
        Some(entry.to)
    }

    /// Notes where a step led, or with `None` that it did more than walk.
    pub(super) fn learn(&mut self, case: Case, to: Option<u32>) {
        let entry = &mut self.entries[case.hash as usize % ENTRIES];
        self.lessons += 1;
        let outcome = to.unwrap_or(u32::MAX);
        if entry.tag != tag(case) {
            *entry = Entry { tag: tag(case), uses: u16::from(to.is_some()), to: outcome };
        } else if entry.uses != ERRATIC && entry.to != outcome {
            entry.uses = ERRATIC;
            self.surprises[case.gait] += 1;
        } else if entry.uses != ERRATIC {
            entry.uses += u16::from(to.is_some());
        }
    }
}

fn tag(case: Case) -> u16 {
    (case.hash >> 48) as u16 | 1
}
