//! A bound on the work of drawing one board, so that no script can make a frame take for ever.

use std::cell::Cell;

use crate::source::limits;

/// In units of about one pixel painted.
pub(super) struct Budget(Cell<u64>);

impl Budget {
    /// For a picture of so many pixels.
    pub(super) fn new(pixels: u64) -> Self {
        Self(Cell::new(limits::DRAWING_WORK + limits::DRAWING_WORK_PER_PIXEL * pixels))
    }

    /// For what is only a glance at an object.
    pub(super) fn small() -> Self {
        Self(Cell::new(limits::DRAWING_WORK / 100))
    }

    /// Returns whether the work may be done. Once something may not, nothing may.
    pub(super) fn spend(&self, work: u64) -> bool {
        self.0.set(self.0.get().saturating_sub(work));
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
