//! What decides later turns, as plain values.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::game::{CounterId, ObjectId, PieceId, TextId, Values};

/// All that decides later turns, but for the undo stack. Its size follows what has changed since the level began.
/// It fits any engine for the same game, level and seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) board: Vec<Change>,
    pub(super) registers: Registers,
}

impl State {
    pub(crate) fn board(&self) -> &[Change] {
        &self.board
    }

    /// The same however many moves and seconds have led to it.
    pub(crate) fn without_effort(mut self) -> Self {
        *self.registers.counter(CounterId::SECONDS) = 0;
        *self.registers.counter(CounterId::MOVES) = 0;
        self
    }
}

/// One word of an object's plane, XOR the same word of the level as drawn. Lists of them are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) object: ObjectId,
    pub(crate) word: u32,
    pub(crate) bits: u64,
}

/// The part of a `State` that is not the board. Cheap to copy.
#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Registers {
    /// By `CounterId`.
    #[serde(serialize_with = "write_counters", deserialize_with = "read_counters")]
    pub(crate) counters: SmallVec<[i32; 16]>,
    /// How many draws the generator has made.
    pub(crate) draws: usize,
    /// The restart point, if a `checkpoint` has moved it.
    pub(crate) checkpoint: Option<Arc<Snapshot>>,
    /// Movements that a late `randomdir` left on the board, each as `(Moves::COUNT × layer + movement) × cells + cell`.
    pub(crate) leftovers: Vec<u32>,
    pub(crate) in_force: InForce,
    pub(crate) again: bool,
    pub(crate) won: bool,
    /// The words of the `status` that is on show.
    pub(crate) status: Option<TextId>,
    /// The ticks since the last restart, which are the clock where there is no window.
    pub(crate) ticks: u32,
}

fn write_counters<S: serde::Serializer>(counters: &[i32], out: S) -> Result<S::Ok, S::Error> {
    counters.serialize(out)
}

fn read_counters<'a, D: serde::Deserializer<'a>>(input: D) -> Result<SmallVec<[i32; 16]>, D::Error> {
    Vec::deserialize(input).map(SmallVec::from_vec)
}

impl Registers {
    #[inline(always)]
    pub(super) fn counter(&mut self, counter: CounterId) -> &mut i32 {
        &mut self.counters[counter.index()]
    }

    /// Copies what undo, `cancel` and restart bring back. The generator is among it only under `undo_random`.
    #[inline(always)]
    pub(super) fn save(&self, saved: &mut Restorable) {
        saved.moves = self.counters[CounterId::MOVES.index()];
        saved.in_force = self.in_force;
        saved.draws = self.draws;
        if !saved.counters.is_empty() {
            let length = saved.counters.len();
            saved.counters.copy_from_slice(self.writable(length));
        }
    }

    pub(super) fn bring_back(&mut self, saved: &Restorable, undo_random: bool) {
        *self.counter(CounterId::MOVES) = saved.moves;
        self.in_force = saved.in_force;
        if undo_random {
            self.draws = saved.draws;
        }
        self.counters[CounterId::SCORE.index()..][..saved.counters.len()].copy_from_slice(&saved.counters);
    }

    #[inline(always)]
    pub(super) fn writable(&self, length: usize) -> &[i32] {
        &self.counters[CounterId::SCORE.index()..][..length]
    }

    /// Whether a counter that a script can write differs from `saved`.
    #[inline(always)]
    pub(super) fn counters_differ(&self, saved: &Restorable) -> bool {
        !saved.counters.is_empty() && self.writable(saved.counters.len()) != &saved.counters[..]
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
        let Self { counters, draws, checkpoint, leftovers, in_force, again, won, status, ticks } = source;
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
        (self.draws, self.in_force, self.again, self.won) = (*draws, *in_force, *again, *won);
        (self.status, self.ticks) = (*status, *ticks);
    }
}

/// A saved board, with what undo and restart bring back with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) changes: Vec<Change>,
    pub(crate) restorable: Restorable,
}

/// All that undo, `cancel` and restart bring back with a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Restorable {
    pub(crate) moves: i32,
    /// The writable counters. Empty in a game where they never change.
    pub(crate) counters: Vec<i32>,
    pub(crate) in_force: InForce,
    /// Brought back only under `undo_random`.
    pub(crate) draws: usize,
}

impl Restorable {
    pub(super) fn copy_from(&mut self, source: &Self) {
        let mut counters = std::mem::take(&mut self.counters);
        counters.clone_from(&source.counters);
        *self = Self { counters, ..*source };
    }
}

/// What rules change besides the board and the counters. It is only ever copied whole, so a field that is added here is
/// undone, restarted and stored with no more code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct InForce {
    /// The viewport's top left cell; under `smoothscreen`, the one that it glides towards.
    pub(crate) origin: (u16, u16),
    pub(crate) lost: Option<Loss>,
    pub(crate) settings: Values,
    /// What a rule has said to `play`.
    #[serde(default)]
    pub(crate) music: Option<PieceId>,
    /// Which return from a link came last, counted from 1, so that what it brought goes when it is undone.
    #[serde(default)]
    pub(crate) returns: u32,
}

/// What has lost a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Loss {
    /// A `lose` with these words.
    Rule(TextId),
    /// The moves or the time have run out.
    Limit,
}

/// How a level stands after a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    On,
    Won,
    /// Only undo and restart do anything.
    Lost,
    /// The turn has ended with the board as the rules left it, and the rest is up to the caller.
    Left(Exit),
}

/// What a turn asks for that takes more than its own level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// A place in `Game::sections`.
    Goto(usize),
    /// A place in `Game::entries`.
    Link(usize),
    Quit,
    /// The engine has no board to go back to, but the caller may. It answers with `Engine::finish_undo`.
    Undo(Undo),
}

/// What has asked for an undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undo {
    Input,
    Command,
    /// The command, in the trial turn of `again`. An `again` turn follows.
    Trial,
}
