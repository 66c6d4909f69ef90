//! One game's progress as a single file, for a player to carry between browsers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::replay::Replay;
use super::save::Save;
use super::versioned::{self, Unreadable, Versioned};

#[derive(Serialize, Deserialize)]
pub(crate) struct Backup {
    pub(crate) save: Save,
    /// The best wins, by the names that the save gives them.
    pub(crate) replays: BTreeMap<String, Replay>,
}

impl Versioned for Backup {
    const FORMAT: &str = "pzl progress";
    const VERSION: u64 = 2;
}

impl Backup {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::read(bytes).map(|Self { save, replays }| Self { save: save.unpacked(), replays })
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        versioned::write(&Self { save: self.save.packed(), ..self })
    }
}
