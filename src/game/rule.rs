//! Concrete rules: the meaning of the RULES section, before it is lowered to bytecode.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Assignment, Command, Dialect, Effect, Expr, Flow, LayerId, ObjectId, Objects, Settings, Test, Text, TextId,
};
use crate::source::Span;

super::id::id!(
    /// A place in `Rules::lines`.
    LineId(u32)
);
super::id::id!(
    /// A place in `Rules::cells`.
    CellId(u32)
);
super::id::id!(
    /// A place in `Rules::concrete`.
    RuleId(u32)
);
super::id::id!(
    /// A place in `Rules::routines`.
    RoutineId(u32)
);

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// Every parsed rule, in source order.
    pub(crate) lines: Vec<Line>,
    /// Concrete rules repeat the same few cells, so each is kept once.
    pub(crate) cells: Vec<Cell>,
    /// The rules that run. Those of one group are consecutive.
    pub(crate) concrete: Vec<Rule>,
    /// The main rules, then each subroutine. There is always a first.
    pub(crate) routines: Vec<Routine>,
    /// The words of each command that has some.
    pub(crate) texts: Vec<Text>,
    /// By `ValueId`. A command that changes a setting takes that one field from its entry.
    pub(crate) settings: Vec<Settings>,
    /// Early and late, under `Dialect::calls_are_jumps`. It takes the place of each `Phase::loops`.
    pub(crate) flows: Option<[Flow; 2]>,
}

impl Rules {
    pub(crate) fn text(&self, id: TextId) -> &Text {
        &self.texts[id.index()]
    }

    /// Of every routine, early and late.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &Group> {
        self.routines.iter().flat_map(|routine| routine.early.groups.iter().chain(&routine.late.groups))
    }

    /// The early or the late groups of every routine, by their positions in a `Flow`.
    pub(crate) fn list(&self, late: bool) -> impl Iterator<Item = &Group> {
        self.routines.iter().flat_map(move |routine| &routine.phase(late).groups)
    }

    pub(crate) fn line(&self, id: LineId) -> &Line {
        &self.lines[id.index()]
    }

    pub(crate) fn cell(&self, id: CellId) -> &Cell {
        &self.cells[id.index()]
    }

    /// The cells of a rule, row after row.
    pub(crate) fn cells_of<'a>(&'a self, rule: &'a Rule) -> impl Iterator<Item = &'a Cell> + Clone {
        rule.cells().map(|id| self.cell(id))
    }

    pub(crate) fn rule(&self, id: RuleId) -> &Rule {
        &self.concrete[id.index()]
    }
}

/// What all the concrete rules of one source line share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    /// From 1.
    pub(crate) number: u32,
    /// The rule's text.
    pub(crate) span: Span,
    pub(crate) late: bool,
    /// Never true of a late line.
    pub(crate) rigid: bool,
    /// Its changes ask for no further pass of its group, and no further round of a loop.
    pub(crate) once: bool,
    /// `local_radius` does not limit it.
    pub(crate) global: bool,
    /// As written, repeats included.
    pub(crate) commands: Vec<Command>,
    pub(crate) guard: Option<Test>,
    pub(crate) assignments: Vec<Assignment>,
    pub(crate) call: Option<Call>,
}

impl Line {
    pub(crate) fn has(&self, effect: Effect) -> bool {
        self.commands.iter().any(|command| command.effect() == effect)
    }

    /// The routine of a `gosub` that is queued like a command, and made as a jump once its group has settled.
    pub(crate) fn jump(&self, dialect: Dialect) -> Option<RoutineId> {
        self.call.as_ref().filter(|call| dialect.calls_are_jumps && call.times.is_none()).map(|call| call.routine)
    }

    /// Whether a match does anything besides changing the board.
    pub(crate) fn does_more(&self) -> bool {
        !self.commands.is_empty() || !self.assignments.is_empty() || self.call.is_some()
    }
}

/// `gosub NAME`, or with `times`, `repeat N NAME`.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Call {
    pub(crate) routine: RoutineId,
    pub(crate) times: Option<Expr>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Routine {
    /// Empty for the main rules.
    pub(crate) name: String,
    pub(crate) early: Phase,
    pub(crate) late: Phase,
}

impl Routine {
    pub(crate) fn phase(&self, late: bool) -> &Phase {
        if late { &self.late } else { &self.early }
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Phase {
    pub(crate) groups: Vec<Group>,
    /// Runs of `groups`: ascending, disjoint and not empty.
    pub(crate) loops: Vec<Range<usize>>,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Group {
    /// Places in `Rules::concrete`. Empty if none of its rules can ever match.
    pub(crate) rules: Range<usize>,
    pub(crate) random: bool,
    /// Its rigid number, from 1 through the whole game; 0 if it has no rigid rule.
    pub(crate) rigid: u32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Rule {
    pub(crate) line: LineId,
    pub(crate) direction: Direction,
    /// With no rows the rule always matches: an extended line with no pattern.
    pub(crate) rows: SmallVec<[Row; 1]>,
}

impl Rule {
    /// Row after row, without the ellipses.
    pub(crate) fn cells(&self) -> impl Iterator<Item = CellId> + Clone {
        self.rows.iter().flatten().filter_map(|slot| match slot {
            Slot::Cell(id) => Some(*id),
            Slot::Ellipsis => None,
        })
    }
}

/// Not empty, and with no ellipsis at either end.
pub(crate) type Row = SmallVec<[Slot; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Cell(CellId),
    Ellipsis,
}

/// A left cell with its partner.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) test: CellTest,
    pub(crate) effect: CellEffect,
}

/// Movements by layer: ascending, with one entry to a layer.
pub(crate) type LayerMoves = SmallVec<[(LayerId, Moves); 4]>;
/// A set of layers: ascending, without repeats.
pub(crate) type Layers = SmallVec<[LayerId; 8]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellTest {
    pub(crate) present: Objects,
    pub(crate) absent: Objects,
    pub(crate) any_of: Vec<Objects>,
    pub(crate) moves_present: LayerMoves,
    pub(crate) moves_absent: LayerMoves,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellEffect {
    /// Single objects to remove.
    pub(crate) clear: Objects,
    /// Layers whose every object is removed.
    pub(crate) clear_layers: Layers,
    pub(crate) set: Objects,
    pub(crate) random_objects: Objects,
    pub(crate) clear_moves: LayerMoves,
    pub(crate) set_moves: LayerMoves,
    /// Layers whose movements are all cleared, and which a rigid rule marks.
    pub(crate) layer_moves: Layers,
    pub(crate) random_moves: Layers,
}

impl CellTest {
    /// The objects that can help a cell to pass.
    pub(crate) fn asked_for(&self) -> impl Iterator<Item = ObjectId> {
        self.present.iter().chain(self.any_of.iter().flatten()).copied()
    }
}

impl CellEffect {
    pub(crate) fn draws(&self) -> bool {
        !self.random_objects.is_empty() || !self.random_moves.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn name(self) -> &'static str {
        Moves::NAMES[self as usize]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The change in x and y of one step.
    pub(crate) fn delta(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }
}

/// A set out of up, down, left, right, action and the two clicks: one bit each, in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Moves(pub(crate) u8);

impl Moves {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ACTION: Self = Self(0b10000);
    pub(crate) const DIRECTIONS: Self = Self(0b01111);
    pub(crate) const KEYS: Self = Self(0b11111);
    pub(crate) const LEFT_CLICK: Self = Self(1 << 5);
    pub(crate) const RIGHT_CLICK: Self = Self(1 << 6);
    pub(crate) const ALL: Self = Self(0b111_1111);
    pub(crate) const NAMES: [&str; 7] = ["up", "down", "left", "right", "action", "lclick", "rclick"];
    pub(crate) const COUNT: usize = Self::NAMES.len();

    pub(crate) const fn of(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Each member's place in `NAMES`.
    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        (0..Self::COUNT).filter(move |index| self.0 >> index & 1 != 0)
    }
}

impl std::ops::BitOr for Moves {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
