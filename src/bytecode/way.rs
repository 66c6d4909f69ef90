//! Chooses the fastest way to run a rule that gives exactly the reference's result.

use super::cell::{Effect, PlaneCell};
use super::{Shortcut, Shortcuts, Way};

/// Comparing every cell with every other is not worth it past this many.
const MOST_CELLS_COMPARED: usize = 48;

/// A cell in its place in a rule.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) cell: &'a PlaneCell,
    pub(super) effect: &'a Effect,
    pub(super) row: usize,
    /// Counted through the whole rule.
    pub(super) segment: usize,
}

/// Rows may land on the same board cells, and nothing is retested between them. So a cell that an earlier row can
/// rewrite may no longer be as its test found it, and has to do its whole effect.
pub(super) fn restore_whole_effects(cells: &mut [Placed<'_>]) {
    let too_many = cells.len() > MOST_CELLS_COMPARED;
    for index in 0..cells.len() {
        let Placed { cell, row, .. } = cells[index];
        let mut earlier = cells[..index].iter().take_while(|earlier| earlier.row < row);
        if earlier.any(|earlier| too_many || earlier.effect.fights(&cell.whole) && earlier.cell.can_overlap(cell)) {
            cells[index].effect = &cell.whole;
        }
    }
}

/// For a rule with no draws or marks.
pub(super) fn choose(cells: &[Placed<'_>], shortcuts: Shortcuts) -> Way {
    let one_segment = cells.last().is_some_and(|last| last.segment == 0);
    match (shortcuts.allow(Shortcut::AtOnce) && is_order_free(cells), one_segment) {
        (true, true) => Way::AtOnce,
        (true, false) => Way::RowsAtOnce,
        // Reading order will do for a vertical rule too, since columns do not meet.
        (false, true) if shortcuts.allow(Shortcut::InTurn) => Way::InTurn,
        (false, _) => Way::InFull,
    }
}

/// Whether every match is rewritten, to the same result, in whatever order the matches are taken.
fn is_order_free(cells: &[Placed<'_>]) -> bool {
    let acting = || cells.iter().enumerate().filter(|(_, placed)| !placed.effect.is_empty());
    let Some((_, first)) = acting().next() else { return true };
    if cells.len() > MOST_CELLS_COMPARED {
        return false;
    }
    // With two acting segments, a match that undoes itself is used up by its first partner.
    let paired = acting().any(|(_, placed)| placed.segment != first.segment);
    acting().all(|(index, actor)| {
        cells.iter().enumerate().all(|(other_index, other)| {
            let disturbs = other.cell.is_broken_by(actor.effect) || actor.effect.fights(other.effect);
            !disturbs || if index == other_index { !paired } else { !actor.cell.can_overlap(other.cell) }
        })
    })
}
