//! The folder of replays.

use std::collections::HashSet;
use std::io;

use super::saves;
use super::storage::Storage;
use crate::stored::{Replay, Save};

const REPLAYS: &str = "replays";
/// How many of a level's latest wins are kept, besides the best.
pub(super) const LATEST_KEPT: usize = 10;

/// `level` counts from 1.
pub(super) fn name(id: &str, level: usize, time: u64) -> String {
    format!("{id}-level-{level}-{time}.json")
}

/// `None` if a damaged save has given it a name that could lead elsewhere.
pub(super) fn file(name: &str) -> Option<String> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.');
    (is_plain && name.ends_with(".json")).then(|| format!("{REPLAYS}/{name}"))
}

pub(super) fn read(storage: &dyn Storage, name: &str) -> Option<Replay> {
    Replay::parse(&storage.read(&file(name)?).ok()??).ok()
}

/// The replays that were recorded for the save, by level and then the latest first: each level's number, and the name.
pub(super) fn own(storage: &dyn Storage, id: &str) -> Vec<(usize, String)> {
    let parse = |file: &String| {
        let name = file.strip_prefix(REPLAYS)?.strip_prefix('/')?;
        let (level, time) = name.strip_prefix(id)?.strip_prefix("-level-")?.strip_suffix(".json")?.split_once('-')?;
        Some((level.parse().ok()?, std::cmp::Reverse(time.parse::<u64>().ok()?), name.to_owned()))
    };
    let mut found: Vec<_> = storage.list(REPLAYS).unwrap_or_default().iter().filter_map(parse).collect();
    found.sort_unstable();
    found.into_iter().map(|(level, _, name)| (level, name)).collect()
}

/// Removes all but so many of the latest wins of each level, unless they are the best in some save. Needs the lock.
pub(super) fn prune(storage: &dyn Storage, id: &str, save: &Save, kept: usize) -> io::Result<()> {
    let own = own(storage, id);
    let old: Vec<_> = own.chunk_by(|a, b| a.0 == b.0).flat_map(|wins| wins.iter().skip(kept)).collect();
    if old.is_empty() {
        return Ok(());
    }
    let saves = saves::recent(storage);
    let records = saves.iter().chain([save]).flat_map(|save| save.records.values());
    let bests: HashSet<&String> = records.filter_map(|record| Some(&record.best.as_ref()?.replay)).collect();
    let spare = old.into_iter().filter(|(_, name)| !bests.contains(name));
    spare.filter_map(|(_, name)| file(name)).try_for_each(|file| storage.remove(&file))
}
