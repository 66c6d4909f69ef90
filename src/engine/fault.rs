//! What can go wrong in play.

use std::collections::BTreeSet;
use std::fmt;

use crate::game::{Game, LineId};
use crate::source::limits;

/// Something that went wrong in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    /// The rule lines to blame, the chief one first.
    pub(crate) lines: Vec<LineId>,
    /// The cells that keep changing, as x and y.
    pub(crate) cells: Vec<(usize, usize)>,
    /// Those of `lines`.
    numbers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    GroupCap,
    LoopCap,
    EndlessAgain,
    TooManyMatches,
    TooMuchWork,
    TooManyCalls,
    TooDeep,
    BadEllipses,
    /// Play passes from entry to entry and never waits for an input.
    EndlessJourney,
}

impl Fault {
    pub(crate) fn new(game: &Game, kind: FaultKind, lines: Vec<LineId>, cells: Vec<(usize, usize)>) -> Self {
        let numbers = lines.iter().map(|&line| game.rules.line(line).number).collect();
        Self { kind, lines, cells, numbers }
    }

    /// For a line of LEVELS, if any is to blame.
    pub(crate) fn endless_journey(number: Option<u32>) -> Self {
        Self { kind: FaultKind::EndlessJourney, lines: Vec::new(), cells: Vec::new(), numbers: Vec::from_iter(number) }
    }

    /// The number of the line that is chiefly to blame.
    pub(crate) fn line_number(&self) -> Option<u32> {
        self.numbers.first().copied()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |numbers: &[u32]| {
            format!(
                "{} {}",
                if numbers.len() == 1 { "line" } else { "lines" },
                listed(numbers.iter().map(u32::to_string))
            )
        };
        let (chief, others) = self.numbers.split_at(self.numbers.len().min(1));
        let (all, chief) = (lines(&self.numbers), lines(chief));
        match self.kind {
            FaultKind::GroupCap => {
                write!(out, "a rule group was stopped after {} passes, with {all} still at work", limits::GROUP_PASSES)
            }
            FaultKind::LoopCap => {
                write!(out, "a loop was stopped after {} rounds, with {all} still at work", limits::LOOP_JUMPS)
            }
            FaultKind::EndlessAgain => {
                write!(out, "{chief} has asked for `again` more than {} times in a row", limits::AGAIN_TURNS)?;
                if others.is_empty() { Ok(()) } else { write!(out, ", with {} still at work", lines(others)) }
            }
            FaultKind::TooManyMatches => {
                write!(out, "the rule on {chief} matches in more than {} ways", limits::MATCHES_PER_RULE)
            }
            FaultKind::TooMuchWork => {
                let place = if self.numbers.is_empty() { "while things moved".into() } else { format!("at {chief}") };
                let (turn, input) = (limits::WORK_PER_TURN, limits::WORK_PER_INPUT);
                write!(
                    out,
                    "play was stopped {place}: it took over {turn} steps in one turn, or {input} with its `again` turns"
                )
            }
            FaultKind::TooManyCalls => {
                write!(out, "one turn made more than {} calls, the last from {chief}", limits::CALLS_PER_TURN)
            }
            FaultKind::TooDeep => {
                write!(out, "the `repeat` on {chief} is inside more than {} others", limits::CALL_DEPTH)
            }
            FaultKind::EndlessJourney => {
                let place = if self.numbers.is_empty() { String::new() } else { format!(", the last time by {chief}") };
                write!(
                    out,
                    "play goes round in a ring: it moved on more than {} times with no input{place}",
                    limits::ENTRIES_PER_INPUT
                )
            }
            FaultKind::BadEllipses => {
                write!(out, "the rule on {chief} cannot run: a row may have two ellipses at most, with a cell between")
            }
        }?;
        if self.cells.is_empty() {
            return Ok(());
        }
        write!(
            out,
            "; the board keeps changing at x,y {}",
            listed(self.cells.iter().map(|(x, y)| format!("({x},{y})")))
        )
    }
}

impl std::error::Error for Fault {}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST_SHOWN: usize = 8;
    let is_whole = items.len() <= MOST_SHOWN;
    let shown = items.take(MOST_SHOWN).collect::<Vec<_>>().join(", ");
    if is_whole { shown } else { format!("{shown} and more") }
}

/// The lines and cells that change the board while a cap is about to be hit.
#[derive(Clone, Default)]
pub(super) struct Blame {
    pub(super) lines: BTreeSet<LineId>,
    pub(super) cells: BTreeSet<usize>,
}

impl Blame {
    pub(super) fn wants_cells(&self) -> bool {
        const MOST_CELLS: usize = 1000;
        self.cells.len() < MOST_CELLS
    }
}
