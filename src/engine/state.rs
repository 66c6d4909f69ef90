//! What decides later turns, as plain values.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::game::{CounterId, LineId, ObjectId};

/// All that decides later turns, but for the undo stack. Its size follows what has changed since the level began.
/// It fits any engine for the same game, level and seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(super) board: Vec<Change>,
    pub(super) registers: Registers,
}

/// One word of an object's plane, XOR the same word of the level as drawn. Lists of them are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Change {
    pub(crate) object: ObjectId,
    pub(crate) word: u32,
    pub(crate) bits: u64,
}

/// The part of a `State` that is not the board. Cheap to copy.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Registers {
    /// By `CounterId`.
    pub(crate) counters: SmallVec<[i32; 16]>,
    /// How many draws the generator has made.
    pub(crate) draws: usize,
    /// The restart point, if a `checkpoint` has moved it.
    pub(crate) checkpoint: Option<Arc<Snapshot>>,
    /// Movements that a late `randomdir` left on the board, each as `(5 × layer + movement) × cells + cell`.
    pub(crate) leftovers: Vec<u32>,
    /// The camera's top left cell.
    pub(crate) origin: (usize, usize),
    pub(crate) again: bool,
    pub(crate) won: bool,
    /// The line whose `lose` ended the level, or `Some(None)` if a limit did.
    pub(crate) lost: Option<Option<LineId>>,
    /// The line whose `status` is on show.
    pub(crate) status: Option<LineId>,
    /// The ticks since the last restart, which are the clock of an extended script that has no window.
    pub(crate) ticks: u32,
}

impl Registers {
    #[inline(always)]
    pub(super) fn counter(&mut self, counter: CounterId) -> &mut i32 {
        &mut self.counters[counter.index()]
    }

    /// Copies what undo, `cancel` and restart bring back. The generator is among it only under `undo_random`.
    #[inline(always)]
    pub(super) fn save(&self, extras: &mut Extras) {
        extras.moves = self.counters[CounterId::MOVES.index()];
        extras.origin = self.origin;
        extras.draws = self.draws;
        extras.lost = self.lost;
        if !extras.counters.is_empty() {
            extras.counters.copy_from_slice(self.writable());
        }
    }

    pub(super) fn bring_back(&mut self, extras: &Extras, undo_random: bool) {
        *self.counter(CounterId::MOVES) = extras.moves;
        self.origin = extras.origin;
        self.lost = extras.lost;
        if undo_random {
            self.draws = extras.draws;
        }
        self.counters[CounterId::SCORE.index()..][..extras.counters.len()].copy_from_slice(&extras.counters);
    }

    #[inline(always)]
    pub(super) fn writable(&self) -> &[i32] {
        &self.counters[CounterId::SCORE.index()..]
    }

    /// Whether a counter that a script can write differs from `extras`.
    #[inline(always)]
    pub(super) fn counters_differ(&self, extras: &Extras) -> bool {
        !extras.counters.is_empty() && self.writable() != &extras.counters[..]
    }
}

impl Clone for Registers {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Search does this for every move that it tries, so it must not allocate.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let Self { counters, draws, checkpoint, leftovers, origin, again, won, lost, status, ticks } = source;
        if self.counters.len() == counters.len() {
            self.counters.copy_from_slice(counters);
        } else {
            self.counters = SmallVec::from_slice(counters);
        }
        if self.checkpoint.as_ref().map(Arc::as_ptr) != checkpoint.as_ref().map(Arc::as_ptr) {
            self.checkpoint.clone_from(checkpoint);
        }
        if !(self.leftovers.is_empty() && leftovers.is_empty()) {
            self.leftovers.clone_from(leftovers);
        }
        (self.draws, self.origin, self.again, self.won) = (*draws, *origin, *again, *won);
        (self.lost, self.status, self.ticks) = (*lost, *status, *ticks);
    }
}

/// A saved board, with what undo and restart bring back with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot {
    pub(crate) changes: Vec<Change>,
    pub(crate) extras: Extras,
}

/// What is saved along with a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extras {
    pub(crate) moves: i32,
    pub(crate) origin: (usize, usize),
    pub(crate) draws: usize,
    pub(crate) lost: Option<Option<LineId>>,
    /// The writable counters. Empty in a classic script, where they never change.
    pub(crate) counters: Vec<i32>,
}

impl Extras {
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.counters.clone_from(&source.counters);
        (self.moves, self.origin, self.draws, self.lost) = (source.moves, source.origin, source.draws, source.lost);
    }
}
