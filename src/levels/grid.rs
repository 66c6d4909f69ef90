//! The cells of a puzzle, and the kinds of puzzle.

use std::fmt;

/// The cells of a Sokoban puzzle, numbered as in JSON.
pub(super) mod sokoban {
    pub const FLOOR: u8 = 0;
    pub const WALL: u8 = 1;
    pub const BOX: u8 = 2;
    pub const GOAL: u8 = 3;
    pub const BOX_ON_GOAL: u8 = 4;
    pub const PLAYER: u8 = 5;
    pub const PLAYER_ON_GOAL: u8 = 6;
}

/// The cells of a nonogram, numbered as in JSON.
pub(super) mod logic {
    pub const UNKNOWN: u8 = 0;
    pub const FILLED: u8 = 1;
    pub const CROSSED: u8 = 2;
}

/// The cells along one side of a level. A few run-length characters could otherwise ask for any amount of memory.
pub(super) const LONGEST_SIDE: usize = 500;
/// The cells of all the levels of one file, for the same reason.
pub(super) const MOST_CELLS: usize = 10_000_000;

/// A kind of puzzle: JSON's `puzzleType`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Sokoban,
    Match3,
    Sliding,
    Logic,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Sokoban, Self::Match3, Self::Sliding, Self::Logic];

    pub(super) fn name(self) -> &'static str {
        ["sokoban", "match3", "sliding", "logic"][self as usize]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl std::str::FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match folded(text).as_str() {
            "sokoban" => Ok(Self::Sokoban),
            "match3" | "matchthree" => Ok(Self::Match3),
            "sliding" | "slidingtile" | "slidingtiles" | "slidingpuzzle" => Ok(Self::Sliding),
            "logic" | "logicgrid" | "nonogram" => Ok(Self::Logic),
            _ => Err(format!("`{text}` is not a puzzle type: use sokoban, match3, sliding or logic")),
        }
    }
}

/// A name without its case, spaces and punctuation, so that `Puzzle_Type` is `puzzleType`.
pub(super) fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    /// In reading order.
    pub cells: Vec<u8>,
}

impl Grid {
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.width)
    }

    pub fn columns(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.width).map(|x| self.rows().map(|row| row[x]).collect())
    }

    pub fn count(&self, wanted: &[u8]) -> usize {
        self.cells.iter().filter(|cell| wanted.contains(cell)).count()
    }

    pub fn is_edge(&self, cell: usize) -> bool {
        let (x, y) = (cell % self.width, cell / self.width);
        x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height
    }

    /// The same cells with `border` round them, as thick as `[left, top, right, bottom]` says.
    pub fn padded(&self, border: u8, [left, top, right, bottom]: [usize; 4]) -> Self {
        let (width, height) = (left + self.width + right, top + self.height + bottom);
        let mut cells = vec![border; width * height];
        for (y, row) in self.rows().enumerate() {
            cells[(top + y) * width + left..][..self.width].copy_from_slice(row);
        }
        Self { width, height, cells }
    }

    /// The cells that a Sokoban player could walk to if there were no boxes.
    pub fn walkable(&self) -> Vec<bool> {
        let mut reached = vec![false; self.cells.len()];
        let is_player = |&cell: &usize| self.cells[cell] >= sokoban::PLAYER;
        let mut open: Vec<usize> = (0..self.cells.len()).filter(is_player).collect();
        while let Some(cell) = open.pop() {
            if self.cells[cell] == sokoban::WALL || std::mem::replace(&mut reached[cell], true) {
                continue;
            }
            let (x, y) = (cell % self.width, cell / self.width);
            open.extend((x > 0).then(|| cell - 1));
            open.extend((x + 1 < self.width).then(|| cell + 1));
            open.extend((y > 0).then(|| cell - self.width));
            open.extend((y + 1 < self.height).then(|| cell + self.width));
        }
        reached
    }
}
