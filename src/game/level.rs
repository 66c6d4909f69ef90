//! Levels as drawn, and their order.

use std::sync::Arc;

use super::{CounterId, ObjectId, Objects};
use crate::source::{Span, nearest, prose};

/// A level as drawn, background fill included. Cells are numbered in reading order: `y × width + x`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Level {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The different contents that its cells have.
    pub(crate) tiles: Vec<Objects>,
    /// For each cell, its place in `tiles`.
    pub(crate) cells: Vec<u16>,
    /// Each row's characters in the script, from the top. Empty for a level that no script holds.
    pub(crate) rows: Vec<Span>,
    /// From `level NAME`.
    pub(crate) name: Option<String>,
    /// From `hint TEXT`.
    pub(crate) hint: Option<String>,
    /// From `set COUNTER N`.
    pub(crate) counters: Vec<(CounterId, i32)>,
    /// Its place in `Game::sections`.
    pub(crate) section: Option<usize>,
    /// How many of `Game::links` stand above it, and so hold for it.
    pub(crate) links: usize,
    /// From `input LIST`: the letters of the moves that are played as it starts.
    pub(crate) inputs: Option<Arc<str>>,
    /// From 1, or 0 for a board that is none of the game's levels.
    pub(crate) number: usize,
    /// From `remember`.
    pub(crate) is_remembered: bool,
}

/// Starts the name of a level that only holds the place of one that could not be imported.
pub(crate) const LEFT_OUT: &str = "(left out) ";

impl Level {
    pub(crate) fn of_cell(objects: Objects) -> Self {
        Self { width: 1, height: 1, tiles: vec![objects], cells: vec![0], ..Self::default() }
    }

    /// Why there is nothing to play here, if the level only holds a place.
    pub(crate) fn left_out(&self) -> Option<&str> {
        self.name.as_deref()?.strip_prefix(LEFT_OUT)
    }

    pub(crate) fn is_on_edge(&self, cell: usize) -> bool {
        [0, self.width - 1].contains(&(cell % self.width)) || [0, self.height - 1].contains(&(cell / self.width))
    }

    pub(crate) fn objects_at(&self, cell: usize) -> &[ObjectId] {
        &self.tiles[usize::from(self.cells[cell])]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Message(String),
    /// A place in `Game::levels`.
    Level(usize),
    /// `goto NAME`, with a place in `Game::sections` and the number of its line.
    Goto {
        section: usize,
        line: u32,
    },
}

/// From `link OBJECT NAME`.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Link {
    pub(crate) object: ObjectId,
    /// A place in `Game::entries`.
    pub(crate) entry: usize,
}

/// From `section NAME`.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub(crate) name: String,
    /// The stars that open it.
    pub(crate) unlock: u32,
    /// Its first place in `Game::entries`.
    pub(crate) first_entry: usize,
}

impl Section {
    /// The ending is entered once all the other sections are solved, and is not counted among them.
    pub(crate) fn is_ending(&self) -> bool {
        self.name == "__WIN__"
    }
}

/// The place of the level that `wanted` names, by its number from 1 or else by its name in any case.
pub(crate) fn find_level<'a>(wanted: &str, names: impl Iterator<Item = Option<&'a str>>) -> Result<usize, String> {
    let names: Vec<Option<String>> = names.map(|name| name.map(|name| name.trim().to_lowercase())).collect();
    let (wanted, folded) = (wanted.trim(), wanted.trim().to_lowercase());
    let named: Vec<usize> = (0..names.len()).filter(|&level| names[level].as_ref() == Some(&folded)).collect();
    let all = if names.len() == 1 { "only level 1".into() } else { format!("levels 1 to {}", names.len()) };
    match (wanted.parse::<usize>(), &named[..]) {
        (Ok(number), _) if (1..=names.len()).contains(&number) => Ok(number - 1),
        (_, &[level]) => Ok(level),
        (Ok(number), []) => Err(format!("there is no level {number}: the game has {all}")),
        (Err(_), []) => Err(match nearest(&folded, names.iter().flatten().map(String::as_str)) {
            Some(meant) => format!("no level is called `{wanted}`: did you mean `{meant}`?"),
            None => format!("no level is called `{wanted}`: the game has {all}"),
        }),
        (_, several) => {
            let numbers = prose::listed(several.iter().map(|level| (level + 1).to_string()));
            Err(format!("levels {numbers} have the name `{wanted}`: give a number"))
        }
    }
}
