//! A player's progress in one game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::steps::Steps;
use super::versioned::{self, Versioned};
use crate::journey::{Checkpoint, Room, Visit, World};

/// Levels go by a key made from their contents, so that they can be told when the script changes.
/// Every time is in milliseconds since 1970, or later if that is needed to put it after the times before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) location: String,
    /// The `FileInfo::id` of what was at that location, if it has one.
    #[serde(default)]
    pub(crate) file: String,
    /// A fingerprint of the rules.
    pub(crate) rules: String,
    /// When it was last written.
    pub(crate) played: u64,
    /// The keys of the game's levels, in order.
    pub(crate) levels: Vec<String>,
    /// Where `continue` leads.
    pub(crate) place: Option<Place>,
    /// When play came to that place.
    pub(crate) placed: u64,
    pub(crate) records: BTreeMap<String, Record>,
    pub(crate) attempts: BTreeMap<String, Vec<Attempt>>,
    /// The names of the saves that this one holds a copy of, each with its `played` at the time.
    pub(crate) copied: BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "Sections::is_empty")]
    pub(crate) sections: Sections,
    /// What goes with `place`.
    #[serde(default, skip_serializing_if = "Carried::is_empty")]
    pub(crate) carried: Carried,
    /// The remembered boards of all its worlds, by `Room::id`. It is filled only in a file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) boards: BTreeMap<String, Arc<Checkpoint>>,
}

/// What play has brought to a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Carried {
    pub(crate) world: World,
    /// The levels that wait for a return, the earliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) links: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) level: String,
    pub(crate) attempt: Attempt,
}

impl Carried {
    fn is_empty(&self) -> bool {
        self.world.is_empty() && self.links.is_empty()
    }
}

/// How play last came to a level, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entered {
    pub(crate) time: u64,
    pub(crate) world: World,
}

/// The sections that have been solved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sections {
    /// By name, when each was last solved.
    pub(crate) solved: BTreeMap<String, u64>,
    /// When `new game` last unsolved them all.
    pub(crate) cleared: u64,
}

impl Sections {
    fn is_empty(&self) -> bool {
        self.solved.is_empty()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.solved.get(name).is_some_and(|&time| time > self.cleared)
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (name, &time) in &other.solved {
            self.solved.entry(name.clone()).and_modify(|own| *own = time.max(*own)).or_insert(time);
        }
        self.cleared = self.cleared.max(other.cleared);
    }
}

impl Versioned for Save {
    const FORMAT: &str = "pzl save";
    const VERSION: u64 = 3;
}

impl Save {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        versioned::write(&self.clone().packed())
    }

    fn rooms(&mut self) -> impl Iterator<Item = &mut Room> {
        let links = self.carried.links.iter_mut().map(|link| &mut link.attempt);
        let visits = self.attempts.values_mut().flatten().chain(links).flat_map(|attempt| &mut attempt.worlds.0);
        let entered = self.records.values_mut().filter_map(|record| Some(&mut record.entered.as_mut()?.world));
        visits.chain(entered).chain([&mut self.carried.world]).flat_map(|world| world.rooms.values_mut())
    }

    /// As it is written.
    pub(super) fn packed(mut self) -> Self {
        self.boards = self.rooms().filter_map(|room| Some((room.id.clone(), room.board.clone()?))).collect();
        self
    }

    /// As it is used.
    pub(super) fn unpacked(mut self) -> Self {
        let boards = std::mem::take(&mut self.boards);
        self.rooms().for_each(|room| room.board = boards.get(&room.id).cloned());
        self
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
    /// When it was last won, or left by `goto` or `quit`. No earlier attempt is taken up unasked.
    pub(crate) won: u64,
    /// The level itself, by which an edited copy of it is known.
    pub(crate) drawing: Option<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) entered: Option<Entered>,
}

impl Record {
    pub(crate) const NONE: &Self = &Self {
        reached: false,
        solved: false,
        stars: 0,
        score: None,
        millis: None,
        best: None,
        par: None,
        won: 0,
        drawing: None,
        entered: None,
    };

    /// Keeps the better of each figure.
    pub(crate) fn merge(&mut self, other: Self) {
        self.reached |= other.reached;
        self.solved |= other.solved;
        self.stars = self.stars.max(other.stars);
        self.score = self.score.max(other.score);
        self.millis = self.millis.into_iter().chain(other.millis).min();
        let cost = |best: &Best| (Reverse(best.era), best.moves, best.hints, best.undos, Reverse(best.won));
        self.best = self.best.take().into_iter().chain(other.best).min_by_key(cost);
        self.won = self.won.max(other.won);
        self.drawing = other.drawing.or(self.drawing.take());
        self.par = other.par.or(self.par.take());
        self.entered = self.entered.take().into_iter().chain(other.entered).max_by_key(|entered| entered.time);
    }
}

/// A level as drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drawing {
    pub(crate) width: usize,
    /// As in a `Checkpoint`.
    pub(crate) tiles: Vec<String>,
    /// The cells in reading order, with spaces between: each a place in `tiles`, and after `x` how many there are.
    pub(crate) cells: String,
}

/// The win in the fewest moves, and of equal wins the latest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub(crate) moves: u32,
    pub(crate) hints: u32,
    pub(crate) undos: u32,
    /// The name of its file in the folder of replays.
    pub(crate) replay: String,
    #[serde(default)]
    pub(crate) won: u64,
    /// How often a best win has had to give way, because a change to the rules left it winning no more.
    #[serde(default)]
    pub(crate) era: u32,
    /// As in a `Par`.
    #[serde(default)]
    pub(crate) rules: String,
}

/// A par that the solver proved, and a fingerprint of all that decided it.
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
    /// The level had been entered before, so its own `input` was not played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) revisit: bool,
    #[serde(default, skip_serializing_if = "Visit::is_empty")]
    pub(crate) worlds: Visit,
    pub(crate) moves: Steps,
    /// A fingerprint of the board that the moves led to.
    pub(crate) board: String,
    /// What to fall back on if they now lead elsewhere.
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) millis: u64,
    pub(crate) undos: u32,
    pub(crate) hints: u32,
    /// When its last move was made.
    #[serde(default)]
    pub(crate) played: u64,
    /// As in a `Par`.
    #[serde(default)]
    pub(crate) rules: String,
    /// The time that restarts at a checkpoint have taken off `millis`.
    #[serde(default)]
    pub(crate) carried: u64,
    /// Each time that the clock was zeroed: after how many moves, and its milliseconds then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) resets: Vec<(usize, u64)>,
    /// A fingerprint of each hint that has been counted.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) hinted: BTreeSet<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) snapshot: Option<Snapshot>,
}

/// Where a long attempt has got to, as texts of the engine's. If they do not fit, the moves are played again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) state: String,
    /// What the next few undos restore, each with the number of moves after which it was last played.
    pub(crate) undos: Vec<(String, usize)>,
}
