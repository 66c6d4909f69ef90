//! A player's progress in one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Steps, Unreadable, Versioned};

/// Levels go by a key made from their contents, so that they can be told when the script changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) location: String,
    /// A fingerprint of the rules.
    pub(crate) rules: String,
    /// When it was last written, in seconds since 1970.
    pub(crate) played: u64,
    /// The keys of the game's levels, in order.
    pub(crate) levels: Vec<String>,
    /// Where `continue` leads.
    pub(crate) place: Option<Place>,
    pub(crate) records: BTreeMap<String, Record>,
    pub(crate) attempts: BTreeMap<String, Attempt>,
}

impl Versioned for Save {
    const FORMAT: &str = "pzl save";
    const VERSION: u64 = 1;
}

impl Save {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        super::read(bytes)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        super::write(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    /// A place in `Save::levels`, or its length for the closing messages.
    pub(crate) level: usize,
    /// How many messages are still to come before that level.
    pub(crate) messages: usize,
}

/// The best that has been done in a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) reached: bool,
    pub(crate) solved: bool,
    pub(crate) stars: u8,
    pub(crate) score: Option<i32>,
    pub(crate) millis: Option<u64>,
    pub(crate) best: Option<Best>,
    pub(crate) par: Option<Par>,
}

impl Record {
    /// Keeps the better of each figure.
    pub(crate) fn merge(&mut self, other: Self) {
        self.reached |= other.reached;
        self.solved |= other.solved;
        self.stars = self.stars.max(other.stars);
        self.score = self.score.max(other.score);
        self.millis = self.millis.into_iter().chain(other.millis).min();
        self.best =
            self.best.take().into_iter().chain(other.best).min_by_key(|best| (best.moves, best.hints, best.undos));
        self.par = other.par.or(self.par.take());
    }
}

/// The win in the fewest moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub(crate) moves: u32,
    pub(crate) hints: u32,
    pub(crate) undos: u32,
    /// The name of its file in the folder of replays.
    pub(crate) replay: String,
}

/// A par that the solver proved, and under which rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Par {
    pub(crate) moves: u32,
    pub(crate) rules: String,
}

/// A level left unfinished. Playing its moves again rebuilds the position and its whole history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) seed: String,
    /// Where the moves start, if not at the start of the level.
    pub(crate) from: Option<Checkpoint>,
    pub(crate) moves: Steps,
    /// A fingerprint of the board that the moves led to.
    pub(crate) board: String,
    /// What to fall back on if they now lead elsewhere.
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) millis: u64,
    pub(crate) undos: u32,
    pub(crate) hints: u32,
}

/// A board by the names of its objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// The different contents of cells, each as names with spaces between.
    pub(crate) tiles: Vec<String>,
    /// For each row, its cells' places in `tiles`, with spaces between.
    pub(crate) rows: Vec<String>,
    pub(crate) counters: BTreeMap<String, i32>,
    pub(crate) origin: (usize, usize),
}
