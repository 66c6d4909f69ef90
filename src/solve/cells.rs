//! Sets of cells, and steps between them.

use smallvec::{SmallVec, smallvec};

use crate::bits::{self, ones};
use crate::game::Direction;

/// One bit to a cell, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cells(pub(super) SmallVec<[u64; 4]>);

impl Cells {
    pub(super) fn from_words(words: &[u64]) -> Self {
        Self(SmallVec::from_slice(words))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(super) fn has(&self, cell: usize) -> bool {
        bits::bit(&self.0, cell)
    }

    pub(super) fn insert(&mut self, cell: usize) {
        bits::set_bit(&mut self.0, cell);
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| ones(word, index * 64))
    }

    /// Returns whether any cell was new.
    pub(super) fn add(&mut self, other: &Self) -> bool {
        self.update(other, |ours, theirs| ours | theirs)
    }

    /// Returns whether any cell went.
    pub(super) fn remove(&mut self, other: &Self) -> bool {
        self.update(other, |ours, theirs| ours & !theirs)
    }

    pub(super) fn and(mut self, other: &Self) -> Self {
        self.update(other, |ours, theirs| ours & theirs);
        self
    }

    pub(super) fn without(mut self, other: &Self) -> Self {
        self.remove(other);
        self
    }

    fn update(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> bool {
        let mut changed = 0;
        for (ours, &theirs) in self.0.iter_mut().zip(other.0.as_slice()) {
            let merged = merge(*ours, theirs);
            changed |= merged ^ *ours;
            *ours = merged;
        }
        changed != 0
    }

    /// Each cell's number raised by `offset`.
    fn shifted(&self, offset: isize) -> Self {
        Self((0..self.0.len()).map(|word| word_at(&self.0, word, -offset)).collect())
    }
}

/// For each cell of one word, whether the cell `offset` further on is in the plane.
#[inline]
pub(super) fn word_at(plane: &[u64], word: usize, offset: isize) -> u64 {
    let first = word.wrapping_add_signed(offset >> 6);
    let [low, high] = [first, first.wrapping_add(1)].map(|index| u128::from(plane.get(index).copied().unwrap_or(0)));
    ((high << 64 | low) >> (offset & 63)) as u64
}

/// The shape of a level.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) width: usize,
    pub(super) cells: usize,
    pub(super) all: Cells,
    /// By direction: the cells that have a neighbour that way.
    pub(super) inner: [Cells; 4],
}

impl Grid {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let cells = width * height;
        let cells_where = |keep: &dyn Fn(usize) -> bool| {
            let mut set = Cells(smallvec![0; cells.div_ceil(64)]);
            (0..cells).filter(|&cell| keep(cell)).for_each(|cell| set.insert(cell));
            set
        };
        let inner = [
            cells_where(&|cell| cell >= width),
            cells_where(&|cell| cell + width < cells),
            cells_where(&|cell| cell % width > 0),
            cells_where(&|cell| cell % width + 1 < width),
        ];
        Self { width, cells, all: cells_where(&|_| true), inner }
    }

    pub(super) fn none(&self) -> Cells {
        Cells(smallvec![0; self.all.0.len()])
    }

    /// The change in a cell's number of one step.
    pub(super) fn offset(&self, direction: Direction) -> isize {
        let (x, y) = direction.delta();
        y * self.width as isize + x
    }

    /// The cells one step on from `cells`.
    pub(super) fn after(&self, cells: &Cells, direction: Direction) -> Cells {
        cells.clone().and(&self.inner[direction as usize]).shifted(self.offset(direction))
    }

    /// The cells from which one step leads into `cells`.
    pub(super) fn before(&self, cells: &Cells, direction: Direction) -> Cells {
        cells.shifted(-self.offset(direction)).and(&self.inner[direction as usize])
    }
}
