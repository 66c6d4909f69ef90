//! The record of a win.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::steps::Steps;
use super::versioned::{self, Unreadable, Versioned};
use crate::game::Game;
use crate::journey::{Checkpoint, Room, Visit, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Replay {
    #[serde(default)]
    pub(crate) title: String,
    /// From 1.
    pub(crate) level: usize,
    /// Finds the level again if it has moved.
    #[serde(default)]
    pub(crate) level_key: String,
    pub(crate) seed: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) from: Option<Box<Checkpoint>>,
    /// As in an `Attempt`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) revisit: bool,
    /// The lasting counters as the level was entered, and then after each return from a link.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) lasting: Vec<BTreeMap<String, i32>>,
    /// The board that the level had remembered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) room: Option<Arc<Checkpoint>>,
    pub(crate) moves: Steps,
    /// Three hex digits for the start and for each move, which sum up what it changed.
    #[serde(default)]
    pub(crate) checks: String,
    #[serde(default)]
    pub(crate) millis: u64,
}

impl Versioned for Replay {
    const FORMAT: &str = "pzl replay";
    const VERSION: u64 = 2;
}

impl Replay {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        match versioned::read::<Self>(bytes) {
            Ok(replay) if replay.seed.is_empty() => Err("the replay's seed is empty".into()),
            Ok(replay) => Ok(replay),
            Err(Unreadable::Damaged(cause)) => Err(format!("not a replay, or a damaged one: {cause}")),
            Err(newer) => Err(format!("the replay {newer}")),
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        versioned::write(self)
    }

    /// As much of them as a level can tell. `level` is a place in `Game::levels`.
    pub(crate) fn worlds(&self, game: &Game, level: usize) -> Visit {
        let mut worlds: Vec<World> =
            self.lasting.iter().map(|it| World { lasting: it.clone(), ..World::default() }).collect();
        if self.room.is_some() {
            worlds.resize(worlds.len().max(1), World::default());
            worlds[0]
                .rooms
                .insert(game.level_keys()[level].clone(), Room { id: String::new(), board: self.room.clone() });
        }
        Visit(worlds)
    }

    /// What move `number` changed when it was recorded. Move 0 is the start of the level.
    pub(crate) fn check(&self, number: usize) -> Option<u16> {
        u16::from_str_radix(self.checks.get(3 * number..3 * number + 3)?, 16).ok()
    }

    pub(crate) fn spell_checks(checks: &[u16]) -> String {
        checks.iter().map(|check| format!("{check:03x}")).collect()
    }
}
