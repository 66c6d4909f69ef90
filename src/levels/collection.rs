//! What every level format is read into and written from.

use super::grid::{Grid, Kind, MOST_CELLS, folded};
use crate::game::find_level;
use crate::source::chars;

/// What a file says about a level. Texts are trimmed and not empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Details {
    pub id: Option<String>,
    pub name: Option<String>,
    pub author: Option<String>,
    pub par: Option<u32>,
    pub best_known_moves: Option<u32>,
    pub move_limit: Option<u32>,
    pub difficulty: Option<String>,
    pub tags: Vec<String>,
    pub hint: Option<String>,
    pub solution: Option<String>,
    pub comments: Vec<String>,
}

impl Details {
    /// Everything but the name, as keys and values, for formats that hold lines of text.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let number = |value: Option<u32>| value.map(|value| value.to_string());
        let single = [
            ("Id", self.id.clone()),
            ("Author", self.author.clone()),
            ("Par", number(self.par)),
            ("Best known moves", number(self.best_known_moves)),
            ("Move limit", number(self.move_limit)),
            ("Difficulty", self.difficulty.clone()),
            ("Tags", given(&self.tags.join(", "))),
            ("Hint", self.hint.clone()),
        ];
        let comments = self.comments.iter().map(|comment| ("Comment", Some(comment.clone())));
        let all = single.into_iter().chain(comments).chain([("Solution", self.solution.clone())]);
        all.filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// Takes one of `fields`, or a `Title`. Returns false if it is not one, or has a value already.
    pub fn set_field(&mut self, key: &str, value: &str) -> bool {
        fn fill<T>(slot: &mut Option<T>, value: Option<T>) -> bool {
            let fits = slot.is_none() && value.is_some();
            *slot = slot.take().or(value);
            fits
        }
        let number = value.trim().parse().ok();
        match folded(key).as_str() {
            "title" | "name" => fill(&mut self.name, given(value)),
            "id" => fill(&mut self.id, given(value)),
            "author" | "authors" => fill(&mut self.author, given(value)),
            "par" => fill(&mut self.par, number),
            "bestknownmoves" => fill(&mut self.best_known_moves, number),
            "movelimit" => fill(&mut self.move_limit, number),
            "difficulty" => fill(&mut self.difficulty, given(value)),
            "hint" => fill(&mut self.hint, given(value)),
            "solution" => fill(&mut self.solution, given(value)),
            "tags" => {
                self.tags.extend(value.split(',').filter_map(given));
                true
            }
            "comment" => {
                self.comments.extend(given(value));
                true
            }
            _ => false,
        }
    }
}

/// The text, trimmed, unless that leaves nothing.
pub(super) fn given(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The text with each run of white space and control characters as one space.
pub(super) fn one_line(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || chars::is_unprintable(c) || c == '\u{feff}';
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Puzzle {
    pub kind: Kind,
    pub grid: Grid,
    pub details: Details,
    /// Its place in `Collection::packs`.
    pub pack: Option<usize>,
    /// Its place in its file, from 1, counting the levels that were left out.
    pub number: usize,
    /// What to call it in a message: `level 3 "Cellar" (line 40)`.
    pub label: String,
}

/// A named run of levels: a pack of a manifest, or a section of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pack {
    pub id: Option<String>,
    pub name: String,
    pub description: Option<String>,
    pub icon: Option<String>,
    /// The stars that open it.
    pub unlock: u32,
}

/// The levels of one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collection {
    pub(super) title: Option<String>,
    pub(super) author: Option<String>,
    pub(super) comments: Vec<String>,
    pub(super) packs: Vec<Pack>,
    pub(super) puzzles: Vec<Puzzle>,
    /// Each level that was left out, with the cause.
    pub(crate) faults: Vec<String>,
    pub(crate) warnings: Vec<String>,
    cells: usize,
}

impl Collection {
    pub(crate) fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// How many levels the file has, with those that were left out.
    pub(crate) fn len_with_faults(&self) -> usize {
        self.puzzles.len() + self.faults.len()
    }

    /// Fails once the file has too many cells. A reader asks before it does the work of reading another board.
    pub(super) fn check_room(&self) -> Result<(), String> {
        match self.cells {
            ..=MOST_CELLS => Ok(()),
            _ => Err(format!("the levels so far have more than {MOST_CELLS} cells between them")),
        }
    }

    /// Adds the file's next level to the latest pack, or notes why it cannot be played.
    pub(super) fn add(&mut self, place: Option<String>, details: Details, board: Result<(Kind, Grid), String>) {
        let number = self.len_with_faults() + 1;
        let mut label = format!("level {number}");
        label.extend(details.name.as_ref().or(details.id.as_ref()).map(|name| format!(" \"{}\"", one_line(name))));
        label.extend(place.map(|place| format!(" ({place})")));
        self.cells += board.as_ref().map_or(0, |(_, grid)| grid.cells.len());
        let checked = board.and_then(|(kind, grid)| {
            self.check_room()?;
            Ok((super::check::playable(kind, &grid)?, kind, grid))
        });
        match checked {
            Ok((warning, kind, grid)) => {
                self.warnings.extend(warning.map(|warning| format!("{label}: {warning}")));
                self.puzzles.push(Puzzle { kind, grid, details, pack: self.packs.len().checked_sub(1), number, label });
            }
            Err(cause) => self.faults.push(format!("{label}: {cause}")),
        }
    }

    /// Keeps the levels of one kind.
    pub(crate) fn keep_kind(&mut self, kind: Kind) -> Result<(), String> {
        self.puzzles.retain(|puzzle| puzzle.kind == kind);
        if self.puzzles.is_empty() { Err(format!("there is no {kind} level")) } else { Ok(()) }
    }

    /// Keeps the level with that number or name, or else its fault.
    pub(crate) fn keep_level(&mut self, wanted: &str) -> Result<(), String> {
        let mut names = vec![None; self.len_with_faults()];
        self.puzzles.iter().for_each(|puzzle| names[puzzle.number - 1] = puzzle.details.name.as_deref());
        let number = find_level(wanted, names.into_iter())? + 1;
        let sound_before = self.puzzles.partition_point(|puzzle| puzzle.number < number);
        self.puzzles.retain(|puzzle| puzzle.number == number);
        self.faults =
            if self.puzzles.is_empty() { vec![self.faults.remove(number - 1 - sound_before)] } else { Vec::new() };
        self.warnings.clear();
        Ok(())
    }

    /// The levels, in runs that share a pack.
    pub(super) fn by_pack(&self) -> impl Iterator<Item = (Option<&Pack>, &[Puzzle])> {
        let runs = self.puzzles.chunk_by(|one, next| one.pack == next.pack);
        runs.map(|run| (run[0].pack.map(|pack| &self.packs[pack]), run))
    }
}
