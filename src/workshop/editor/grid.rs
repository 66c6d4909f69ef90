//! Rectangles of cells.

/// An x and a y.
pub(super) type Cell = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub(super) corner: Cell,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Area {
    /// From two opposite corners.
    pub(super) fn between(one: Cell, other: Cell) -> Self {
        let corner = (one.0.min(other.0), one.1.min(other.1));
        Self { corner, width: one.0.abs_diff(other.0) + 1, height: one.1.abs_diff(other.1) + 1 }
    }

    /// Its bottom right cell.
    pub(super) fn last(self) -> Cell {
        (self.corner.0 + self.width - 1, self.corner.1 + self.height - 1)
    }

    pub(super) fn contains(self, (x, y): Cell) -> bool {
        (self.corner.0..=self.last().0).contains(&x) && (self.corner.1..=self.last().1).contains(&y)
    }

    /// In reading order.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.corner.1..=self.last().1).flat_map(move |y| (self.corner.0..=self.last().0).map(move |x| (x, y)))
    }
}

/// Each cell is a place in `Draft::marks`, in reading order.
#[derive(Clone, PartialEq)]
pub(super) struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: Vec<u16>,
}

impl Grid {
    pub(super) fn of(width: usize, height: usize, mark: impl FnMut(Cell) -> u16) -> Self {
        Self { width, height, cells: Area { corner: (0, 0), width, height }.cells().map(mark).collect() }
    }

    pub(super) fn area(&self) -> Area {
        Area { corner: (0, 0), width: self.width, height: self.height }
    }

    /// The cell, or the nearest to it.
    pub(super) fn nearest(&self, (x, y): Cell) -> Cell {
        (x.min(self.width - 1), y.min(self.height - 1))
    }

    pub(super) fn at(&self, (x, y): Cell) -> u16 {
        self.cells[y * self.width + x]
    }

    pub(super) fn put(&mut self, (x, y): Cell, mark: u16) {
        self.cells[y * self.width + x] = mark;
    }

    pub(super) fn part(&self, Area { corner, width, height }: Area) -> Self {
        Self::of(width, height, |(x, y)| self.at((corner.0 + x, corner.1 + y)))
    }

    pub(super) fn mirrored(&self) -> Self {
        Self::of(self.width, self.height, |(x, y)| self.at((self.width - 1 - x, y)))
    }

    pub(super) fn upside_down(&self) -> Self {
        Self::of(self.width, self.height, |(x, y)| self.at((x, self.height - 1 - y)))
    }

    /// By a quarter, clockwise.
    pub(super) fn turned(&self) -> Self {
        Self::of(self.height, self.width, |(x, y)| self.at((y, self.height - 1 - x)))
    }
}
