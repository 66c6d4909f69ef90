//! Plays turns.
#![allow(unused)]

mod input;
mod observer;
pub(crate) mod random;

use std::sync::Arc;

pub use input::{BadMove, Input};
pub(crate) use observer::{Observer, TurnKind};

use crate::game::*;

/// The objects and pending movements of a level. Cells are numbered in reading order.
#[derive(Clone)]
pub(crate) struct Board;

impl Board {
    pub(crate) fn width(&self) -> usize {
        todo!()
    }
    pub(crate) fn height(&self) -> usize {
        todo!()
    }
    pub(crate) fn has(&self, object: ObjectId, cell: usize) -> bool {
        todo!()
    }
    /// In object order.
    pub(crate) fn objects_at(&self, cell: usize) -> impl Iterator<Item = ObjectId> {
        std::iter::empty()
    }
    /// The objects that are somewhere on the board, in object order.
    pub(crate) fn present(&self) -> impl Iterator<Item = ObjectId> {
        std::iter::empty()
    }
    /// In reading order.
    pub(crate) fn cells_with(&self, object: ObjectId) -> impl Iterator<Item = usize> {
        std::iter::empty()
    }
    /// One bit to a cell, in `⌈cells / 64⌉` words.
    pub(crate) fn plane(&self, object: ObjectId) -> &[u64] {
        todo!()
    }
    pub(crate) fn moves_at(&self, layer: LayerId, cell: usize) -> Moves {
        todo!()
    }
    /// The board as a level, to start an engine from or to write out.
    pub(crate) fn to_level(&self) -> Level {
        todo!()
    }
}

/// All that decides later turns, but for the undo stack. Its size follows what has changed since the level began.
/// It fits any engine for the same game, level and seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State;

/// The part of a `State` that is not the board. Cheap to copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Registers {
    /// By `CounterId`.
    pub(crate) counters: smallvec::SmallVec<[i32; 16]>,
    /// How many draws the generator has made.
    pub(crate) draws: usize,
    /// The restart point, if a `checkpoint` has moved it.
    pub(crate) checkpoint: Option<Arc<Snapshot>>,
    /// Movements that a late `randomdir` left on the board.
    pub(crate) leftovers: Vec<u32>,
    /// The camera's top left cell.
    pub(crate) origin: (usize, usize),
    pub(crate) again: bool,
    pub(crate) won: bool,
    /// The line whose `lose` ended the level, or `Some(None)` if a limit did.
    pub(crate) lost: Option<Option<LineId>>,
}

/// A saved board, with what undo and restart bring back with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    /// `play` runs `again` turns until none is pending, messages close at once, and a tick advances the clock.
    #[default]
    Settled,
    /// `play` runs one turn. The caller runs `again`, calls `close_message` and sets the clock.
    Stepwise,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum History {
    /// The engine keeps the undo stack, and `Input::Undo` works.
    #[default]
    Kept,
    /// Each push on the undo stack is an `Event::Saved`, for the caller to keep and give to `Engine::restore`.
    Handed,
    Off,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) pace: Pace,
    pub(crate) history: History,
    /// Reports no sounds or messages, which is faster.
    pub(crate) quiet: bool,
    /// Assumes nothing from the level as drawn and drops no rule: needed for `put_plane` of arbitrary boards,
    /// and for an observer that wants to hear of rules that cannot fire.
    pub(crate) general: bool,
}

/// What the last call did, in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Sound(SeedId),
    /// At `Pace::Stepwise` the `showmessage` sound comes just before it.
    Message(String),
    /// Under `History::Handed`.
    Saved(State),
    Checkpoint,
    /// The board went back to the restart point, by input or by command.
    Restarted,
    /// A group or loop hit its cap and play went on. Reported once for each.
    Warning(Fault),
}

/// Something that went wrong in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    /// The rule lines to blame, the chief one first.
    pub(crate) lines: Vec<LineId>,
    /// The cells that keep changing, as x and y.
    pub(crate) cells: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    GroupCap,
    LoopCap,
    EndlessAgain,
    TooManyMatches,
    TooMuchWork,
    TooManyCalls,
    BadEllipses,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        todo!()
    }
}

/// One level in play.
#[derive(Clone)]
pub(crate) struct Engine;

impl Engine {
    /// Sets the level up as drawn. `start` comes next.
    pub(crate) fn new(game: &Arc<Game>, level: &Level, seed: &str, options: Options) -> Self {
        todo!()
    }
    /// Plays `startlevel` and the opening turn.
    pub(crate) fn start(&mut self) -> Result<(), Fault> {
        todo!()
    }
    /// After a fault the board is as it was before the failed turn. A won level ignores input.
    pub(crate) fn play(&mut self, input: Input) -> Result<(), Fault> {
        todo!()
    }
    /// At `Pace::Stepwise`: runs the pending `again` turn.
    pub(crate) fn again(&mut self) -> Result<(), Fault> {
        todo!()
    }
    pub(crate) fn start_observed(&mut self, observer: &mut dyn Observer) -> Result<(), Fault> {
        todo!()
    }
    pub(crate) fn play_observed(&mut self, input: Input, observer: &mut dyn Observer) -> Result<(), Fault> {
        todo!()
    }
    pub(crate) fn again_observed(&mut self, observer: &mut dyn Observer) -> Result<(), Fault> {
        todo!()
    }
    /// At `Pace::Stepwise`: does the win test that a message put off.
    pub(crate) fn close_message(&mut self) {
        todo!()
    }
    /// At `Pace::Stepwise`: sets `seconds`, which loses the level if it has reached `time_limit`.
    pub(crate) fn set_clock(&mut self, seconds: i32) {
        todo!()
    }

    pub(crate) fn game(&self) -> &Arc<Game> {
        todo!()
    }
    pub(crate) fn level(&self) -> &Level {
        todo!()
    }
    pub(crate) fn seed(&self) -> &str {
        todo!()
    }
    pub(crate) fn board(&self) -> &Board {
        todo!()
    }
    pub(crate) fn events(&self) -> &[Event] {
        todo!()
    }
    /// Whether the last call changed the board or a counter.
    pub(crate) fn changed(&self) -> bool {
        todo!()
    }
    pub(crate) fn won(&self) -> bool {
        todo!()
    }
    /// The words of the loss, if the level is lost.
    pub(crate) fn lost(&self) -> Option<String> {
        todo!()
    }
    pub(crate) fn again_pending(&self) -> bool {
        todo!()
    }
    pub(crate) fn counter(&self, counter: CounterId) -> i32 {
        todo!()
    }
    /// The line under the board, if the game has one.
    pub(crate) fn status(&self) -> Option<String> {
        todo!()
    }
    /// The viewport's top left cell, as if just aimed.
    pub(crate) fn origin(&self) -> (usize, usize) {
        todo!()
    }
    /// The number of cells that have A, and the number of those that have B too.
    pub(crate) fn count(&self, query: &Query) -> (usize, usize) {
        todo!()
    }
    /// Whether the win conditions hold now.
    pub(crate) fn conditions_hold(&mut self) -> bool {
        todo!()
    }

    pub(crate) fn state(&self) -> State {
        todo!()
    }
    /// Takes on the whole of `state`, and empties the undo stack.
    pub(crate) fn load(&mut self, state: &State) {
        todo!()
    }
    /// Takes on the part of `state` that undo brings back. Returns false, and does nothing, if undo would skip it.
    pub(crate) fn restore(&mut self, state: &State) -> bool {
        todo!()
    }
    /// Continues from a saved checkpoint: `board` becomes the board and the restart point. Needs `Options::general`
    /// unless the board came from play of this very level.
    pub(crate) fn resume(&mut self, board: &Level, counters: &[i32], origin: (usize, usize)) {
        todo!()
    }

    // For search, which packs states in its own way.

    pub(crate) fn registers(&self) -> &Registers {
        todo!()
    }
    pub(crate) fn set_registers(&mut self, registers: &Registers) {
        todo!()
    }
    /// Replaces an object's plane, at little cost if it is the same. Without `Options::general` the resulting board
    /// must be one that play of this level could reach, as far as constant and impossible objects go.
    pub(crate) fn put_plane(&mut self, object: ObjectId, words: &[u64]) {
        todo!()
    }
    /// Remembers the present state for `rewind`. Needs `History::Off`.
    pub(crate) fn mark(&mut self) {
        todo!()
    }
    /// Each word of an object's plane that differs from the mark, once: the object, the word's place, old XOR new.
    pub(crate) fn for_each_change(&self, visit: impl FnMut(ObjectId, usize, u64)) {
        todo!()
    }
    /// Goes back to the mark, at a cost that follows what changed. The mark stays.
    pub(crate) fn rewind(&mut self) {
        todo!()
    }

    /// The level's bytecode, with each run of instructions under the source line that it came from.
    pub(crate) fn bytecode(&self, script: &str) -> String {
        todo!()
    }
}
