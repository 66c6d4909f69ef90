//! The searches that take turns at finding a solution in one model: a sweep, and on some levels one for pieces.

use std::sync::Arc;

use super::halt::Halt;
use super::model::Model;
use super::pieces::Pieces;
use super::shard::Gait;
use super::sweep::{Ending, Sweep};

/// A level that is solved in fewer turns than this is not worth probing for pieces.
const TURNS_BEFORE_PROBING: u64 = 1500;
/// For each turn of the sweep, the search for pieces gets so many.
const SHARE_OF_PIECES: u64 = 24;
/// The sweep's spells are at least this long, and grow with the search.
const SHORTEST_SPELL: u64 = 256;

pub(super) struct Finder {
    pub(super) sweep: Sweep,
    pieces: Option<Pieces>,
    memory: usize,
    threads: usize,
    spell: Spell,
    /// The turns and states of the searches that are over, and the most bytes that they took.
    spent: (u64, u64, usize),
}

/// Whose turn it is, until `Finder::turns` reaches some count.
#[derive(Clone, Copy)]
enum Spell {
    BeforeProbing,
    Sweep(u64),
    Pieces(u64),
}

impl Finder {
    pub(super) fn new(model: Arc<Model>, gait: Gait, memory: usize, threads: usize) -> Self {
        let spell = if matches!(gait, Gait::Deeds { .. }) { Spell::BeforeProbing } else { Spell::Sweep(u64::MAX) };
        Self { sweep: Sweep::new(model, gait, memory, threads), pieces: None, memory, threads, spell, spent: (0, 0, 0) }
    }

    pub(super) fn turns(&self) -> u64 {
        self.spent.0 + self.sweep.turns() + self.pieces.as_ref().map_or(0, Pieces::turns)
    }

    pub(super) fn states(&self) -> u64 {
        self.spent.1 + self.sweep.states() + self.pieces.as_ref().map_or(0, Pieces::states)
    }

    pub(super) fn bytes(&self) -> usize {
        self.spent.2.max(self.sweep.bytes() + self.pieces.as_ref().map_or(0, Pieces::bytes))
    }

    /// Like `Sweep::advance`.
    pub(super) fn advance(&mut self, turns: u64, most_states: u64, halt: Halt<'_>) -> Option<Ending> {
        let end = self.turns().saturating_add(turns);
        // A round on several threads stops a little short, and the rest is not worth another.
        let enough = if self.threads > 1 { end - turns / 4 } else { end };
        while self.turns() < enough {
            let until = match self.spell {
                Spell::BeforeProbing => TURNS_BEFORE_PROBING,
                Spell::Sweep(until) | Spell::Pieces(until) => until,
            };
            let (turns, more_states) =
                (until.min(end).saturating_sub(self.turns()), most_states.saturating_sub(self.states()));
            match (&mut self.pieces, self.spell) {
                _ if more_states == 0 => return Some(Ending::OutOfStates),
                _ if turns == 0 => self.begin_spell(halt)?,
                (Some(pieces), Spell::Pieces(_)) => match pieces.advance(turns, more_states) {
                    Some(Ending::Won(moves)) => return Some(Ending::Won(moves)),
                    Some(_) => self.drop_pieces(),
                    None => {}
                },
                _ => match self.sweep.advance(turns, self.sweep.states().saturating_add(more_states)) {
                    Some(Ending::Misled) => self.restart_sweep(Gait::Deeds { may_guess: false }),
                    Some(Ending::Full) if self.pieces.is_some() => self.spell = Spell::Pieces(u64::MAX),
                    None => {}
                    ending => return ending,
                },
            }
        }
        None
    }

    /// `None` if it was halted.
    fn begin_spell(&mut self, halt: Halt<'_>) -> Option<()> {
        if let Spell::BeforeProbing = self.spell {
            self.pieces = Pieces::new(&self.sweep.model, self.memory - self.memory / 4, self.threads, halt);
            match self.pieces {
                Some(_) => self.restart_sweep(self.sweep.gait),
                None if halt() => return None,
                None => {}
            }
        }
        let (now, length) = (self.turns(), SHORTEST_SPELL.max(self.sweep.turns() / 16));
        self.spell = match self.spell {
            _ if self.pieces.is_none() => Spell::Sweep(u64::MAX),
            Spell::Pieces(_) => Spell::Sweep(now + length),
            Spell::BeforeProbing | Spell::Sweep(_) => Spell::Pieces(now + SHARE_OF_PIECES * length),
        };
        Some(())
    }

    fn restart_sweep(&mut self, gait: Gait) {
        self.spent = (self.spent.0 + self.sweep.turns(), self.spent.1 + self.sweep.states(), self.bytes());
        let memory = if self.pieces.is_some() { self.memory / 4 } else { self.memory };
        self.sweep = Sweep::new(Arc::clone(&self.sweep.model), gait, memory, self.threads);
    }

    fn drop_pieces(&mut self) {
        let bytes = self.bytes();
        if let Some(pieces) = self.pieces.take() {
            (self.spent, self.spell) =
                ((self.spent.0 + pieces.turns(), self.spent.1 + pieces.states(), bytes), Spell::Sweep(u64::MAX));
            self.restart_sweep(self.sweep.gait);
        }
    }
}
