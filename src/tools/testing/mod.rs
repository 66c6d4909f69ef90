//! The tests that a designer keeps beside a game.

mod coverage;
mod drawing;
mod read;
pub(crate) mod record;
mod run;
mod solver;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use read::keywords;
pub(crate) use read::read;
pub(crate) use run::Runner;
pub(crate) use solver::Solver;

use crate::engine::Input;
use crate::game::{Comparison, CounterId, Level, Objects, Selector};

/// The first line of a file of tests, but for the version.
const HEADER: &str = "pzl tests";
const VERSION: u32 = 1;
const DEFAULT_SEED: &str = "1";

const COMPARISONS: [(&str, Comparison); 6] = [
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
    line: usize,
    start: Start,
    settings: Settings,
    steps: Vec<Step>,
}

impl Test {
    /// What it runs on: a place in `Game::levels` each time, or `None` for a board of its own.
    pub(crate) fn cases(&self) -> Vec<Option<usize>> {
        match &self.start {
            Start::Levels(levels) => levels.clone().map(Some).collect(),
            Start::Board(_) => vec![None],
        }
    }

    /// Whether it wins by moves of its own, from a level as the game sets it up.
    pub(crate) fn plays_to_a_win(&self) -> bool {
        self.settings.counters.is_empty()
            && self.steps.iter().any(|step| matches!(step.action, Action::Check(Check::Wins)))
    }
}

#[derive(Clone, Debug)]
enum Start {
    Levels(std::ops::Range<usize>),
    Board(Box<Level>),
}

#[derive(Clone, Debug, Default)]
struct Settings {
    seed: Option<String>,
    counters: Vec<(CounterId, i32)>,
    /// Later keys hide earlier ones, and the game's glyphs.
    keys: Vec<(char, Tile)>,
    ignored: Objects,
}

/// What a character of a test's board stands for. `None` matches anything.
type Tile = Option<Objects>;

#[derive(Clone, Debug)]
struct Picture {
    width: usize,
    /// In reading order, each with the character that was written for it.
    cells: Vec<(char, Tile)>,
}

#[derive(Clone, Debug)]
struct Step {
    line: usize,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Moves(Vec<Input>),
    Check(Check),
}

#[derive(Clone, Debug)]
enum Check {
    Wins,
    Loses(Option<String>),
    GoesOn,
    Gives(Picture),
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
struct Named {
    name: String,
    selector: Selector,
}
