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
    let Some(last) = cells.last() else { return Way::RowsAtOnce };
    match interference(cells) {
        Interference::None if shortcuts.allow(Shortcut::AtOnce) && last.segment == 0 => Way::AtOnce,
        Interference::None if shortcuts.allow(Shortcut::AtOnce) => Way::RowsAtOnce,
        // Reading order will do for a vertical rule too, since columns do not meet.
        _ if shortcuts.allow(Shortcut::InTurn) && last.segment == 0 => Way::InTurn,
        Interference::UsedUp if shortcuts.allow(Shortcut::RowsApart) && last.segment == last.row => Way::RowsApart,
        _ => Way::InFull,
    }
}

/// What rewriting one match can do to a rule's others.
enum Interference {
    /// Every match is rewritten, to the same result, in whatever order the matches are taken.
    None,
    /// A segment's match can undo itself, and so be used up by its first partner in another segment.
    UsedUp,
    Any,
}

/// Each cell that has an effect, with its place in the rule.
fn actors<'c, 'a>(cells: &'c [Placed<'a>]) -> impl Iterator<Item = (usize, &'c Placed<'a>)> {
    cells.iter().enumerate().filter(|(_, placed)| !placed.effect.is_empty())
}

fn interference(cells: &[Placed<'_>]) -> Interference {
    let Some((_, first)) = actors(cells).next() else { return Interference::None };
    if cells.len() > MOST_CELLS_COMPARED {
        return Interference::Any;
    }
    let mut undoes_itself = false;
    for (index, actor) in actors(cells) {
        for (other_index, other) in cells.iter().enumerate() {
            let disturbs = other.cell.is_broken_by(actor.effect) || actor.effect.fights(other.effect);
            if disturbs && index != other_index && actor.cell.can_overlap(other.cell) {
                return Interference::Any;
            }
            undoes_itself |= disturbs && index == other_index;
        }
    }
    let is_paired = actors(cells).any(|(_, placed)| placed.segment != first.segment);
    if undoes_itself && is_paired { Interference::UsedUp } else { Interference::None }
}
