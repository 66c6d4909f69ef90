//! How the debugger, the profiler and animation watch a turn. An observer never changes an outcome.

use super::Board;
use crate::game::{Command, CounterId, LayerId, LineId, Moves, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnKind {
    /// An input, a tick or an `again` turn.
    Ordinary,
    /// `run_rules_on_level_start`, or a return from a linked level.
    Opening,
    /// Played to find out whether `again` would do anything, then taken back.
    Trial,
}

/// Cells are numbered in reading order.
#[allow(unused_variables)]
pub(crate) trait Observer {
    /// Whether to hear of every rule and every match, which turns the engine's shortcuts off.
    /// If not, `rule_started` tells only of the rules that the engine really looks at, and matches go unreported.
    fn wants_matches(&self) -> bool {
        false
    }

    /// The board has the input's movements on it. Turns nest: a `restart` runs an opening turn inside another.
    fn turn_started(&mut self, kind: TurnKind, board: &Board) {}
    fn turn_ended(&mut self, kind: TurnKind, board: &Board) {}

    /// As a phase starts under `local_radius`: the x and y of the player that it is measured from.
    fn radius_laid(&mut self, centre: Option<(usize, usize)>) {}

    fn rule_started(&mut self, rule: RuleId, board: &Board) {}
    fn rule_ended(&mut self, rule: RuleId, matched: bool, changed: bool) {}

    /// `cells` holds the board cell under each of the rule's cells, row by row, ellipses left out.
    fn applying(&mut self, rule: RuleId, cells: &[usize], board: &Board) {}
    fn applied(&mut self, rule: RuleId, cells: &[usize], board: &Board, changed: bool) {}

    fn guard_tested(&mut self, line: LineId, holds: bool, counters: &[i32]) {}
    fn assigned(&mut self, line: LineId, counter: CounterId, value: i32) {}
    /// Once for each round of a `gosub` or `repeat`.
    fn calling(&mut self, line: LineId) {}
    fn returned(&mut self, line: LineId) {}
    fn queued(&mut self, line: LineId, command: Command) {}

    /// Called just before the layer's objects go.
    fn moving(&mut self, layer: LayerId, from: usize, to: usize, board: &Board) {}
    /// An action or a click, which succeeds where it is.
    fn acted(&mut self, layer: LayerId, cell: usize, moves: Moves, board: &Board) {}
    /// A movement that found no room.
    fn stuck(&mut self, layer: LayerId, cell: usize, moves: Moves, board: &Board) {}
    fn movement_resolved(&mut self, board: &Board) {}
    /// A stuck movement in `cell` has banned the group with this rigid number.
    fn banned(&mut self, rigid: u32, cell: usize) {}
    /// A rigid group was stuck, so the turn starts over without it. `line` is the group's first.
    fn rigid_retry(&mut self, line: Option<LineId>) {}
    /// The turn is taken back, by `cancel` or `require_player_movement`.
    fn cancelled(&mut self) {}
}
