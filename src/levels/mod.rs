//! Levels from elsewhere: Sokoban collections and JSON packs.
//!
//! A file is read into a `Collection`. That becomes a script, by taking the place of the levels of some game, or is
//! written out in another format. A game's own levels can become a `Collection` too.

mod check;
mod collection;
mod from_game;
mod glyphs;
mod grid;
mod json;
mod nonogram;
mod run_length;
mod script;
mod slc;
mod sok;
mod solution;
#[cfg(test)]
mod tests;

pub(crate) use collection::Collection;
pub(crate) use from_game::from_game;
pub(crate) use grid::Kind;
pub(crate) use json::Beside;
pub(crate) use json::manifest as write_manifest;
pub(crate) use script::to_script;

use crate::source::page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Sok,
    Slc,
    Json,
}

impl Format {
    /// The format of a level file, or `None` for a script, a web page or anything else. The text decides; the
    /// extension only chooses who explains what is wrong with a file that looks like nothing.
    pub(crate) fn recognise(extension: &str, text: &str) -> Option<Self> {
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let opening = start[..start.floor_char_boundary(4096)].to_ascii_lowercase();
        let inside = start.trim_start_matches(|c: char| c.is_whitespace() || c == '[');
        if inside.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}'])) {
            (!page::is_page(text)).then_some(Self::Json)
        } else if start.starts_with('<') {
            let is_slc = ["sokobanlevels", "<levelcollection"].iter().any(|tag| opening.contains(tag));
            (is_slc && !opening.contains("<html") || extension.eq_ignore_ascii_case("slc")).then_some(Self::Slc)
        } else if extension.eq_ignore_ascii_case("pzl") || has_script_headings(text) {
            None
        } else if sok::has_board(text) {
            Some(Self::Sok)
        } else {
            let known = [("sok", Self::Sok), ("xsb", Self::Sok), ("slc", Self::Slc), ("json", Self::Json)];
            known.into_iter().find_map(|(ending, format)| extension.eq_ignore_ascii_case(ending).then_some(format))
        }
    }
}

/// Two, because a collection's remarks may well have a line that says `Legend` or `Levels`.
fn has_script_headings(text: &str) -> bool {
    let headings = ["objects", "sounds", "collisionlayers", "winconditions"];
    headings.iter().filter(|heading| page::has_line(text, heading)).nth(1).is_some()
}

/// Reads a level file. A level that cannot be played is left out, and named in `Collection::faults`.
pub(crate) fn read(format: Format, text: &str, beside: Beside) -> Result<Collection, String> {
    let collection = match format {
        Format::Sok => sok::read(text),
        Format::Slc => slc::read(text),
        Format::Json => json::read(text, beside),
    }?;
    if collection.puzzles.is_empty() && collection.faults.is_empty() {
        return Err("there is no level in it".into());
    }
    Ok(collection)
}

/// Writes every level to one file. In JSON that is a pack, or with `alone` the first level by itself.
pub(crate) fn write(collection: &Collection, format: Format, alone: bool) -> Result<String, String> {
    let other = collection.puzzles.iter().find(|puzzle| puzzle.kind != Kind::Sokoban);
    match (format, other) {
        (Format::Json, _) if alone => Ok(json::level(collection)),
        (Format::Json, _) => Ok(json::pack(collection)),
        (_, Some(other)) => Err(format!("{} is a {} puzzle, which only JSON can hold", other.label, other.kind)),
        (Format::Sok, None) => Ok(sok::write(collection)),
        (Format::Slc, None) => Ok(slc::write(collection)),
    }
}
