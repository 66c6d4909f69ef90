//! A test, as it is read from its file.

use crate::engine::Input;
use crate::game::{Comparison, CounterId, Game, Level, Objects, PREDEFINED_COUNTERS, Selector, digest};

/// The first line of a file of tests, but for the version.
pub(super) const HEADER: &str = "pzl tests";
pub(super) const VERSION: u32 = 2;
pub(super) const DEFAULT_SEED: &str = "1";

pub(super) const COMPARISONS: [(&str, Comparison); 6] = [
    ("=", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
];

/// Something wrong with a line of the file, or a check on it that failed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    /// From 1.
    pub(crate) line: usize,
    pub(crate) message: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) name: String,
    pub(crate) line: usize,
    pub(super) start: Start,
    /// Whether its level has been found under another number than the file gives.
    pub(crate) has_moved: bool,
    pub(super) settings: Settings,
    pub(super) steps: Vec<TestLine>,
}

impl Test {
    /// What it runs on: a place in `Game::levels` each time, or `None` for a board of its own.
    pub(crate) fn cases(&self) -> Vec<Option<usize>> {
        match &self.start {
            Start::Levels(levels) => levels.clone().map(Some).collect(),
            Start::Board(_) => vec![None],
        }
    }

    /// The level that it starts on, and its moves up to its first win.
    pub(crate) fn first_win(&self) -> Option<(usize, String)> {
        let Start::Levels(levels) = &self.start else { return None };
        let end = self.steps.iter().position(|step| matches!(step.action, Action::Check(Check::Wins)))?;
        let moves = self.steps[..end]
            .iter()
            .map(|step| if let Action::Moves(inputs) = &step.action { Input::spell(inputs) } else { String::new() });
        Some((levels.start, moves.collect()))
    }

    /// Whether it wins by moves of its own, from a level as the game sets it up.
    pub(crate) fn plays_to_a_win(&self) -> bool {
        self.settings.counters.is_empty()
            && self.steps.iter().any(|step| matches!(step.action, Action::Check(Check::Wins)))
    }
}

#[derive(Clone, Debug)]
pub(super) enum Start {
    Levels(std::ops::Range<usize>),
    Board(Box<Level>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) seed: Option<String>,
    pub(super) counters: Vec<(CounterId, i32)>,
    /// Later keys hide earlier ones, and the game's glyphs.
    pub(super) keys: Vec<(char, Tile)>,
    pub(super) ignored: Objects,
}

/// What a character of a test's board stands for. `None` matches anything.
pub(super) type Tile = Option<Objects>;

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub(super) width: usize,
    /// In reading order, each with the character that was written for it.
    pub(super) cells: Vec<(char, Tile)>,
}

#[derive(Clone, Debug)]
pub(super) struct TestLine {
    pub(super) line: usize,
    pub(super) action: Action,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Moves(Vec<Input>),
    /// After a win, on to the next level.
    Continue,
    Check(Check),
}

#[derive(Clone, Debug)]
pub(super) enum Check {
    Wins,
    Loses(Option<String>),
    GoesOn,
    /// Play has left for a menu.
    Ends,
    /// A place in `Game::levels`.
    InLevel(usize),
    Gives(Drawing),
    /// Each name must be there if its flag is set, and must not otherwise.
    Cell {
        x: usize,
        y: usize,
        terms: Vec<(bool, Named)>,
    },
    Count(Named, Comparison, i32),
    Counter(CounterId, Comparison, i32),
    Message(Option<String>),
    Sound(Option<String>),
    Status(String),
    Solvable,
    Unsolvable,
    Takes(Comparison, i32),
}

#[derive(Clone, Debug)]
pub(super) struct Named {
    pub(super) name: String,
    pub(super) selector: Selector,
}

/// Eight hex digits that sum up a level as drawn, by which a test finds it under any number. Files hold them.
pub(super) fn level_mark(game: &Game, level: &Level) -> String {
    let of_name = |name: &str| name.bytes().fold(0, |sum: u64, byte| digest((sum, u64::from(byte))));
    let of_tile =
        |tile: &Objects| tile.iter().map(|&object| of_name(&game.object(object).name)).fold(0, u64::wrapping_add);
    let tiles: Vec<u64> = level.tiles.iter().map(of_tile).collect();
    let own = level.counters.iter().filter(|(counter, _)| counter.index() >= PREDEFINED_COUNTERS.len());
    let counters = own.map(|&(counter, value)| of_name(&game.counters[counter.index()].name) ^ value as u64);
    let parts = level.cells.iter().map(|&tile| tiles[usize::from(tile)]).chain(counters);
    format!("{:08x}", parts.fold(level.width as u64, |sum, part| digest((sum, part))) >> 32)
}
