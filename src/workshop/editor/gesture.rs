//! Changes that are under way, with what it takes to make them otherwise.

use super::draft::Draft;
use super::grid::{Cell, Grid};

/// From a press of the button to its release.
pub(super) struct Stroke {
    pub(super) before: Grid,
    pub(super) first: Cell,
    pub(super) last: Cell,
    /// The corner that the selection had, if the stroke began in it.
    pub(super) carried: Option<Cell>,
}

/// A selection that has been moved or pasted. Until something else is done, what it covers is not lost.
pub(super) struct Floating {
    pub(super) part: Draft,
    pub(super) under: Grid,
}
