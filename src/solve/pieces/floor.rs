//! A level as a graph of cells, on which a player walks and shifts like pieces one at a time.

use crate::solve::novelty::mix_wide as mix;

/// Cells are numbered from 1.
pub(super) type Cell = u16;
/// In place of a cell. It is always blocked.
pub(super) const OUTSIDE: Cell = 0;

/// A piece's cell, and on which side of it the player stands. Sides are in the order of `Direction::ALL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Grip {
    pub(super) cell: Cell,
    pub(super) side: u8,
}

impl Grip {
    pub(super) fn index(self) -> usize {
        4 * usize::from(self.cell) + usize::from(self.side)
    }

    pub(super) fn all_of(cell: Cell) -> impl Iterator<Item = Self> {
        (0..4).map(move |side| Self { cell, side })
    }
}

#[derive(Clone)]
pub(super) struct Floor {
    /// By cell and side. Every step can be walked back.
    pub(super) next: Vec<[Cell; 4]>,
    /// By `Grip::index`: what one shift makes of it. Its cell is `OUTSIDE` if there is none.
    pub(super) shifts: Vec<Grip>,
}

impl Floor {
    /// `OUTSIDE` counts.
    pub(super) fn len(&self) -> usize {
        self.next.len()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        1..self.len() as Cell
    }

    #[inline]
    pub(super) fn around(&self, cell: Cell) -> [Cell; 4] {
        self.next[usize::from(cell)]
    }

    /// Where the player stands.
    #[inline]
    pub(super) fn stand(&self, grip: Grip) -> Cell {
        self.around(grip.cell)[usize::from(grip.side & 3)]
    }

    /// The shift, if the cells that the piece and the player go to are free.
    #[inline]
    pub(super) fn shift(&self, grip: Grip, blocked: &ByCell<bool>) -> Option<Grip> {
        let to = self.shifts[grip.index()];
        let ends = self.stand(to);
        (!blocked[to.cell] && (ends == grip.cell || !blocked[ends])).then_some(to)
    }

    /// The floor on which every shift is undone.
    pub(super) fn reversed(&self) -> Self {
        let mut shifts = vec![Grip::default(); self.shifts.len()];
        for grip in self.cells().flat_map(Grip::all_of).filter(|grip| self.shifts[grip.index()].cell != OUTSIDE) {
            shifts[self.shifts[grip.index()].index()] = grip;
        }
        Self { next: self.next.clone(), shifts }
    }

    pub(super) fn table<T: Clone>(&self, value: T) -> ByCell<T> {
        ByCell(vec![value; self.len()])
    }

    /// True for `cells` and for `OUTSIDE`.
    pub(super) fn blocked_by(&self, cells: &[Cell]) -> ByCell<bool> {
        let mut blocked = self.table(false);
        blocked.block_only(cells);
        blocked
    }

    /// The sides to step to, for a shortest walk.
    pub(super) fn walk(&self, from: Cell, to: Cell, blocked: &ByCell<bool>) -> Option<Vec<u8>> {
        let (mut onward, mut queue, mut next) = (self.table(None), vec![to], 0);
        while from != to && onward[from].is_none() {
            let cell = *queue.get(next)?;
            next += 1;
            for (side, other) in (0u8..).zip(self.around(cell)) {
                if !blocked[other] && other != to && onward[other].is_none() {
                    onward[other] = Some(Grip { cell: other, side: side ^ 1 });
                    queue.push(other);
                }
            }
        }
        Some(std::iter::successors(onward[from], |&step| onward[self.stand(step)]).map(|step| step.side).collect())
    }
}

#[derive(Clone, Default)]
pub(super) struct ByCell<T>(pub(super) Vec<T>);

impl<T> std::ops::Index<Cell> for ByCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> std::ops::IndexMut<Cell> for ByCell<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}

impl ByCell<bool> {
    pub(super) fn block_only(&mut self, cells: &[Cell]) {
        self.0.fill(false);
        self[OUTSIDE] = true;
        cells.iter().for_each(|&cell| self[cell] = true);
    }
}

/// The parts into which pieces cut the floor.
#[derive(Default)]
pub(super) struct Regions {
    /// `BLOCKED`, `PLAYERS`, or a greater number for each other region.
    pub(super) of: ByCell<u16>,
    /// Region after region.
    cells: Vec<Cell>,
    /// Where each region ends in `cells`.
    ends: Vec<usize>,
}

impl Regions {
    pub(super) const BLOCKED: u16 = 0;
    pub(super) const PLAYERS: u16 = 1;
    /// In a cell that no flood has come to.
    pub(super) const UNSEEN: u16 = u16::MAX;

    /// Finds the player's region alone, and returns its first cell.
    pub(super) fn find_players(&mut self, floor: &Floor, pieces: &[Cell], player: Cell) -> Cell {
        self.of.0.clear();
        self.of.0.resize(floor.len(), Self::UNSEEN);
        self.cells.resize(floor.len() + 1, OUTSIDE);
        self.ends.clear();
        self.of[OUTSIDE] = Self::BLOCKED;
        pieces.iter().for_each(|&piece| self.of[piece] = Self::BLOCKED);
        self.flood(floor, player)
    }

    /// After `find_players`.
    pub(super) fn find_others(&mut self, floor: &Floor) {
        for cell in floor.cells() {
            if self.of[cell] == Self::UNSEEN {
                self.flood(floor, cell);
            }
        }
    }

    fn flood(&mut self, floor: &Floor, from: Cell) -> Cell {
        let (region, mut first) = (self.count() + 1, from);
        let mut next = self.ends.last().copied().unwrap_or(0);
        let mut end = next + 1;
        (self.of[from], self.cells[next]) = (region, from);
        while next < end {
            let cell = self.cells[next];
            (first, next) = (first.min(cell), next + 1);
            // Without a branch, which could not be predicted.
            for other in floor.around(cell) {
                let old = self.of[other];
                self.of[other] = old.min(region);
                self.cells[end] = other;
                end += usize::from(old == Self::UNSEEN);
            }
        }
        self.ends.push(end);
        first
    }

    pub(super) fn count(&self) -> u16 {
        self.ends.len() as u16
    }

    pub(super) fn cells(&self, region: u16) -> &[Cell] {
        let place = usize::from(region - 1);
        &self.cells[place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]]
    }
}

/// Names a set of cells. Equal hashes are taken for equal sets, so nothing here is a proof.
pub(super) fn hash_of(cells: &[Cell]) -> u64 {
    cells.iter().fold(0, |hash, &cell| hash ^ mix(cell.into()))
}

/// `first` is the first cell of the player's region.
pub(super) fn hash_of_position(pieces: &[Cell], first: Cell) -> u64 {
    hash_of(pieces) ^ mix(u64::from(first) << 16)
}
