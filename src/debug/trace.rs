//! What one call of the engine did, step by step.

use super::sheet::{Contents, Sheet};
use crate::engine::{Cause, Exit, Fault};
use crate::game::{Command, CounterId, Game, LineId, Moves, Objects, RuleId};

pub(crate) struct Trace {
    pub(crate) cause: Cause,
    /// The board before the first step.
    pub(crate) start: Sheet,
    pub(crate) steps: Vec<Step>,
}

pub(crate) struct Step {
    pub(crate) what: What,
    /// How many calls deep it happened.
    pub(crate) depth: usize,
    /// Each cell at most once.
    pub(crate) changes: Vec<Change>,
}

pub(crate) struct Change {
    pub(crate) cell: usize,
    pub(crate) before: Contents,
    pub(crate) after: Contents,
}

pub(crate) enum What {
    /// A turn begins. `Cause::Start` is an opening turn, even one that follows a restart.
    Began(Cause),
    /// One match was applied. `cells` lie under the rule's cells, ellipses left out.
    Fired {
        rule: RuleId,
        cells: Vec<usize>,
    },
    /// With the value of each counter that the guard reads.
    Guard {
        line: LineId,
        holds: bool,
        counters: Vec<(CounterId, i32)>,
    },
    Assigned {
        line: LineId,
        counter: CounterId,
        value: i32,
    },
    Queued {
        line: LineId,
        command: Command,
    },
    Called {
        line: LineId,
    },
    Movement {
        moved: Vec<Moved>,
        blocked: Vec<Blocked>,
    },
    /// The turn starts over without these rigid groups.
    Retry(Vec<Ban>),
    /// By this line's `cancel`, or else by `require_player_movement`.
    TakenBack(Option<LineId>),
    Restarted,
    Undone,
    Again {
        line: LineId,
        fate: Fate,
    },
    Message(String),
    Won,
    Left(Exit),
    /// A `link` had nothing to follow.
    NoLink,
    Lost(String),
    Warning(Fault),
    Failed(Fault),
    /// So many steps came that were not kept. Its changes are theirs.
    Omitted(u64),
    /// Only for the line in focus: its turn has come. With the cell that `local_radius` is measured from.
    Tried(Option<(usize, usize)>),
    /// Only for the line in focus: it matches here, and changes nothing.
    Idle {
        cells: Vec<usize>,
    },
    /// Only for the line in focus: it matches, and its random group has yet to choose.
    Offered,
}

pub(crate) struct Moved {
    pub(crate) objects: Objects,
    pub(crate) from: usize,
    pub(crate) to: usize,
}

pub(crate) struct Blocked {
    pub(crate) objects: Objects,
    pub(crate) cell: usize,
    pub(crate) moves: Moves,
    pub(crate) obstacle: Obstacle,
}

pub(crate) enum Obstacle {
    Edge,
    /// These, in this cell.
    Objects(Objects, usize),
    /// It has more than one movement.
    Torn,
}

#[derive(Clone, Copy)]
pub(crate) struct Ban {
    /// A group's rigid number. Mixed marks can make one that no group has.
    pub(crate) rigid: u32,
    /// Where its movement was stuck.
    pub(crate) cell: usize,
}

/// What becomes of an `again`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Runs,
    /// The turn that asked for it changed nothing.
    Ignored,
    /// The turn that it asks for would change nothing.
    Futile,
}

impl Sheet {
    pub(crate) fn apply(&mut self, step: &Step) {
        step.changes.iter().for_each(|change| self.cells[change.cell].clone_from(&change.after));
    }

    pub(crate) fn take_off(&mut self, step: &Step) {
        step.changes.iter().for_each(|change| self.cells[change.cell].clone_from(&change.before));
    }
}

impl Step {
    /// The rule line that it comes from.
    pub(crate) fn line(&self, game: &Game) -> Option<LineId> {
        match self.what {
            What::Fired { rule, .. } => Some(game.rules.rule(rule).line),
            What::Guard { line, .. } | What::Assigned { line, .. } => Some(line),
            What::Queued { line, .. } | What::Called { line } | What::Again { line, .. } => Some(line),
            What::TakenBack(line) => line,
            _ => None,
        }
    }

    /// Whether it is this line firing: changing the board, or matching with something else to do.
    pub(crate) fn fires(&self, game: &Game, line: LineId) -> bool {
        matches!(self.what, What::Fired { .. }) && self.line(game) == Some(line)
    }
}

impl Trace {
    /// The steps of each turn. What comes before the first turn, such as a restart, goes with it.
    pub(super) fn turns(&self) -> impl Iterator<Item = &[Step]> {
        self.steps.chunk_by(|_, next| !matches!(next.what, What::Began(Cause::Again)))
    }

    /// Why the call could not be finished.
    pub(crate) fn failure(&self) -> Option<&Fault> {
        self.steps.iter().rev().find_map(|step| if let What::Failed(fault) = &step.what { Some(fault) } else { None })
    }

    /// Whether a turn ran and nothing at all came of it.
    pub(crate) fn is_idle(&self) -> bool {
        let is_quiet = |step: &Step| matches!(step.what, What::Began(_) | What::Guard { .. });
        self.steps.iter().all(|step| is_quiet(step) && step.changes.is_empty())
    }
}
