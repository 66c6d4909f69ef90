//! Reads a save of any version. The first had one attempt to a level, and counted in seconds. The second had no worlds.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::save::{Attempt, Place, Record, Save};
use super::versioned::{self, Unreadable};

#[derive(Deserialize)]
struct SaveV1 {
    title: String,
    author: String,
    location: String,
    rules: String,
    played: u64,
    levels: Vec<String>,
    place: Option<Place>,
    records: BTreeMap<String, Record>,
    attempts: BTreeMap<String, Attempt>,
}

pub(crate) fn parse_save(bytes: &[u8]) -> Result<Save, Unreadable> {
    if versioned::version::<Save>(bytes)? > 1 {
        return versioned::json(bytes).map(Save::unpacked);
    }
    let SaveV1 { title, author, location, rules, played, levels, place, records, attempts } = versioned::json(bytes)?;
    let played = played.saturating_mul(1000).max(1);
    let attempts = attempts.into_iter().map(|(key, attempt)| (key, vec![Attempt { played, ..attempt }])).collect();
    let (file, copied, sections, carried, boards) = Default::default();
    Ok(Save {
        title,
        author,
        location,
        file,
        rules,
        played,
        levels,
        place,
        placed: played,
        records,
        attempts,
        copied,
        sections,
        carried,
        boards,
    })
}
