//! The instruction set.
//!
//! A row of a rule is one segment, or two or three around its ellipses. A segment's instructions work on a mask of
//! candidate anchors, an anchor being the segment's top or left cell. An `offset` is a distance from there, in cells.
//! Each kind of instruction lies in a run of its own, so the machine loops over runs and never decodes an opcode.

use std::marker::PhantomData;
use std::ops::{Index, Range};

use crate::bits::{Part, SparseSet};
use crate::game::{Direction, LayerId, Layers, LineId, Link, RuleId};

/// Keeps the anchors that have this plane at the offset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Has {
    pub(crate) plane: u32,
    pub(crate) offset: u32,
}

/// Keeps the anchors that have at least one of these planes at the offset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Any {
    pub(crate) planes: Run<Part>,
    pub(crate) offset: u32,
}

/// Keeps the anchors that have none of these planes at the offset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lacks {
    pub(crate) planes: Part,
    pub(crate) offset: u32,
}

/// Takes the mask out of these planes at the offset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clear {
    pub(crate) planes: Part,
    pub(crate) offset: u32,
}

/// Puts the mask into this plane at the offset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Set {
    pub(crate) plane: u32,
    pub(crate) offset: u32,
}

/// The whole effect on a cell that gets a random object or direction. One anchor at a time.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// One of these planes is set, and the rest of its layer cleared.
    pub(crate) objects: Vec<(u32, LayerId)>,
    /// Each of these layers gets a direction.
    pub(crate) directions: Layers,
    pub(crate) clear: SparseSet,
    pub(crate) set: SparseSet,
    pub(crate) offset: u32,
}

/// Marks layers of a cell as moved by a rigid group. One anchor at a time.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) layers: Layers,
    pub(crate) number: u32,
    pub(crate) offset: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Segment {
    /// The constant plane of anchors where the segment lies inside the level and its unchanging objects are right.
    pub(crate) fits: u32,
    pub(crate) has: Run<Has>,
    pub(crate) any: Run<Any>,
    pub(crate) lacks: Run<Lacks>,
    pub(crate) clear: Run<Clear>,
    pub(crate) set: Run<Set>,
    pub(crate) draw: Run<Draw>,
    pub(crate) mark: Run<Mark>,
    /// In cells.
    pub(crate) length: u32,
    /// Whether an ellipsis joins it to the segment before.
    pub(crate) after_gap: bool,
}

impl Segment {
    /// Whether it has any effect. One that has none is a guard.
    #[inline(always)]
    pub(crate) fn acts(&self) -> bool {
        !(self.clear.is_empty() && self.set.is_empty() && self.draw.is_empty() && self.mark.is_empty())
    }
}

/// How a rule's matches are rewritten. Each way gives what `InFull` would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// One segment, whose matches cannot disturb each other: each effect is applied to whole masks.
    AtOnce,
    /// One segment, whose matches are retested and rewritten one by one, in reading order.
    InTurn,
    /// Like `AtOnce`, for several segments.
    RowsAtOnce,
    /// Rows of one segment each, whose matches can use themselves up but cannot disturb each other.
    RowsApart,
    /// One cell, with draws that all clear the same planes.
    DrawsAtOnce,
    /// The matches are listed and sorted, and each combination of them is retested and rewritten.
    InFull,
    /// Ellipses that no engine can match. It is a fault if the cells before them are found.
    Broken,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleCode {
    /// Planes that must not be empty, or the rule is parked. The first part is here since most have no other.
    pub(crate) needs: Part,
    pub(crate) more_needs: Run<Part>,
    pub(crate) segments: Run<Segment>,
    pub(crate) group: u32,
    /// Whether its group is rigid, or is not `GroupCode::plain`.
    pub(crate) in_special_group: bool,
    pub(crate) source: RuleId,
    pub(crate) line: LineId,
    pub(crate) direction: Direction,
    pub(crate) way: Way,
    pub(crate) has_gaps: bool,
    /// Commands, or a `gosub` that is queued like one.
    pub(crate) has_commands: bool,
    pub(crate) once: bool,
    /// Whether a match is worth finding again although nothing has changed: it queues, draws, marks or counts.
    pub(crate) restless: bool,
    /// Whether it has `Draw` or `Mark` instructions.
    pub(crate) cell_by_cell: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct GroupCode {
    pub(crate) rules: Range<usize>,
    pub(crate) random: bool,
    /// Its rigid number, or 0.
    pub(crate) rigid: u32,
    /// It simply runs until nothing changes: it is not random, has no `once`, and may run a rule needlessly.
    pub(crate) plain: bool,
}

/// A phase in which loops and calls are jumps, by position in its `Flow`.
#[derive(Clone, Debug)]
pub(crate) struct FlowStep {
    /// A place in `Code::groups`.
    pub(crate) group: usize,
    /// Each line with its rules, if any has a guard, an assignment or a `repeat`.
    pub(crate) script: Vec<(LineId, Range<usize>)>,
    /// The first position from here after which anything but the next group can come, or that has a script.
    pub(crate) straight_to: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum PhaseOp {
    /// Runs the groups that these rules make up.
    Groups(Range<usize>),
    /// Runs a group whose lines have guards, assignments or calls. Each line comes with its rules.
    Script { group: usize, lines: Vec<(LineId, Range<usize>)> },
    /// Goes back to this step if anything has changed.
    Loop(usize),
}

/// A level's instructions.
#[derive(Debug, Default)]
pub(crate) struct Code {
    /// The early and the late steps of the main rules, then of each subroutine.
    pub(crate) routines: Vec<[Vec<PhaseOp>; 2]>,
    /// Early and late, in place of `routines` if the game has `Rules::flows`.
    pub(crate) flows: [Vec<FlowStep>; 2],
    pub(crate) groups: Vec<GroupCode>,
    pub(crate) rules: Vec<RuleCode>,
    pub(crate) segments: Arena<Segment>,
    pub(crate) parts: Arena<Part>,
    pub(crate) has: Arena<Has>,
    pub(crate) any: Arena<Any>,
    pub(crate) lacks: Arena<Lacks>,
    pub(crate) clear: Arena<Clear>,
    pub(crate) set: Arena<Set>,
    pub(crate) draw: Arena<Draw>,
    pub(crate) mark: Arena<Mark>,
    /// By line: one bit to each `Effect` of its commands.
    pub(crate) effects: Vec<u32>,
    /// The highest rigid number that a group has.
    pub(crate) rigid_groups: u32,
    /// Whether a late rule can leave a movement on the board.
    pub(crate) leaks: bool,
    /// Whether a phase is more than `routines` says: it has a flow, a radius, or links to look for.
    pub(crate) is_elaborate: bool,
    /// The links that a rule of this level can follow.
    pub(crate) links: Vec<Link>,
    /// Whether the viewport can be less than the whole level.
    pub(crate) has_camera: bool,
}

#[derive(Debug)]
pub(crate) struct Arena<T>(Vec<T>);

/// Consecutive items of an `Arena`.
#[derive(Debug)]
pub(crate) struct Run<T> {
    start: u32,
    length: u32,
    items: PhantomData<T>,
}

impl<T> Arena<T> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn add(&mut self, items: impl IntoIterator<Item = T>) -> Run<T> {
        let start = self.0.len();
        self.0.extend(items);
        Run { start: start as u32, length: (self.0.len() - start) as u32, items: PhantomData }
    }
}

impl<T> Run<T> {
    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.length == 0
    }

    #[inline(always)]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

impl<T> Index<Run<T>> for Arena<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, run: Run<T>) -> &[T] {
        &self.0[run.range()]
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Default for Run<T> {
    fn default() -> Self {
        Self { start: 0, length: 0, items: PhantomData }
    }
}

impl<T> Clone for Run<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Run<T> {}
