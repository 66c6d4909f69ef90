//! Drags, and `straight_drag`, which keeps one to the row or column that it starts along.

use crate::game::{Game, Mouse};

type Cell = (usize, usize);

/// Whether the game hears of more than presses.
pub(crate) fn takes_drags(game: &Game) -> bool {
    [Mouse::Drag, Mouse::Up, Mouse::RightDrag, Mouse::RightUp].into_iter().any(|event| game.prelude.takes(event))
}

#[derive(Default)]
pub(super) struct StraightDrag {
    /// The last cell that the game was told of.
    last: Cell,
    /// Whether the drag keeps to its row, once it has left its first cell.
    is_across: Option<bool>,
}

impl StraightDrag {
    /// The cell to give the game for an event at `to`, unless it is a drag that has got no further along its line.
    pub(super) fn follow(&mut self, event: Mouse, to: Cell) -> Option<Cell> {
        let (from, is_drag) = (self.last, matches!(event, Mouse::Drag | Mouse::RightDrag));
        if matches!(event, Mouse::Left | Mouse::Right) || to == from {
            (self.last, self.is_across) = (to, self.is_across.filter(|_| is_drag));
        } else if *self.is_across.get_or_insert(from.0.abs_diff(to.0) >= from.1.abs_diff(to.1)) {
            self.last.0 = to.0;
        } else {
            self.last.1 = to.1;
        }
        (!is_drag || self.last != from).then_some(self.last)
    }
}
