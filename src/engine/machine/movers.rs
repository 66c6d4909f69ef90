//! What movement keeps track of.

use crate::bytecode::{Layout, Mark};
use crate::game::{LayerId, Moves};

/// A layer of a cell that has a movement. They sort in column order, then by layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mover {
    pub(super) x: u16,
    pub(super) y: u16,
    pub(super) layer: LayerId,
    pub(super) moves: Moves,
    pub(super) spent: bool,
}

/// The rigid number on each layer of each cell. Few are marked at a time.
#[derive(Clone, Default)]
pub(super) struct Marks {
    /// By cell, one more than its place in `marked`; 0 if it has no mark.
    places: Vec<u32>,
    pub(super) marked: Vec<u32>,
    /// For each of `marked`, a number to a layer.
    numbers: Vec<u32>,
}

impl Marks {
    /// Returns whether a mark changed. Numbers mix by OR, as they do in the reference.
    pub(super) fn put(&mut self, layout: &Layout, mark: &Mark, cell: usize) -> bool {
        let layers = layout.layers.len();
        self.places.resize(layout.cells(), 0);
        if self.places[cell] == 0 {
            self.marked.push(cell as u32);
            self.places[cell] = self.marked.len() as u32;
            self.numbers.resize(self.marked.len() * layers, 0);
        }
        let numbers = &mut self.numbers[(self.places[cell] as usize - 1) * layers..];
        let changes = mark.layers.iter().any(|layer| numbers[layer.index()] == 0);
        if changes {
            mark.layers.iter().for_each(|layer| numbers[layer.index()] |= mark.number);
        }
        changes
    }

    /// The number on each layer, if the cell has any.
    pub(super) fn at(&self, layout: &Layout, cell: usize) -> Option<&[u32]> {
        let place = self.places.get(cell)?.checked_sub(1)?;
        Some(&self.numbers[place as usize * layout.layers.len()..])
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        while let Some(cell) = self.marked.pop() {
            self.places[cell as usize] = 0;
        }
        self.numbers.clear();
    }
}
