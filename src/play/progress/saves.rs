//! The folder of saves.

use std::io;

use super::storage::{Storage, set_aside};
use crate::play::session::MOST_STARS;
use crate::stored::{Save, Unreadable, parse_save};

const SAVES: &str = "saves";

pub(super) fn file(id: &str) -> String {
    format!("{SAVES}/{id}.json")
}

/// Each save's name, without folder or extension, and what it holds.
pub(super) fn all(storage: &dyn Storage) -> Vec<(String, Result<Save, Unreadable>)> {
    let read = |file: String| {
        let id = file.strip_prefix(SAVES)?.strip_prefix('/')?.strip_suffix(".json")?.to_owned();
        Some((id, parse_save(&storage.read(&file).ok()??)))
    };
    storage.list(SAVES).unwrap_or_default().into_iter().filter_map(read).collect()
}

/// The saves that can be read, the latest first.
pub(crate) fn recent(storage: &dyn Storage) -> Vec<Save> {
    let mut saves: Vec<Save> = all(storage).into_iter().filter_map(|(_, save)| save.ok()).collect();
    saves.sort_by_cached_key(|save| u64::MAX - save.played);
    saves
}

/// Reads a save. A damaged one is moved out of the way, with a warning. Needs the lock.
pub(super) fn read_or_set_aside(
    storage: &dyn Storage,
    id: &str,
    warnings: &mut Vec<String>,
) -> io::Result<Option<Save>> {
    let Some(bytes) = storage.read(&file(id))? else { return Ok(None) };
    match parse_save(&bytes) {
        Ok(save) => Ok(Some(save)),
        Err(Unreadable::Newer) => Err(io::Error::other("a newer pzl has just written it")),
        Err(damage) => {
            let aside = set_aside(storage, &file(id), &bytes)?;
            warnings.push(format!("The saved progress {damage}. It is kept aside as {aside}"));
            Ok(None)
        }
    }
}

/// How many levels are solved, and the stars won.
pub(crate) fn totals(save: &Save) -> (usize, u32) {
    let records = || save.levels.iter().filter_map(|key| save.records.get(key));
    let stars = records().map(|record| u32::from(record.stars.min(MOST_STARS))).sum();
    (records().filter(|record| record.solved).count(), stars)
}
