//! Writes tests from wins.

use std::fmt::Write;
use std::sync::Arc;

use super::case::{DEFAULT_SEED, HEADER, VERSION, level_mark};
use super::{Runner, Solver, Test};
use crate::engine::{Engine, Input, Options, Outcome};
use crate::game::Game;
use crate::solve::Goal;

/// The length at which a list of moves goes on in a new line.
const MOVES_WIDTH: usize = 100;

/// Moves that are believed to win a level.
pub(crate) struct Win {
    /// A place in `Game::levels`.
    pub(crate) level: usize,
    pub(crate) seed: String,
    pub(crate) inputs: Vec<Input>,
}

impl Win {
    pub(crate) fn solved(game: &Arc<Game>, level: usize, solver: &Solver) -> Result<Self, String> {
        let mut engine = Engine::new(game, &game.levels[level], DEFAULT_SEED, Options::default());
        engine.start().map_err(|fault| fault.to_string())?;
        let inputs = solver.win(&engine, Goal::Any, None)?.ok_or("the solver proved that it cannot be won")?;
        Ok(Self { level, seed: DEFAULT_SEED.into(), inputs })
    }

    /// The win up to the move that ends it, if it holds in today's game and a test can spell it.
    pub(crate) fn confirmed(mut self, game: &Arc<Game>) -> Option<Self> {
        if self.seed.is_empty() || self.seed.trim() != self.seed || self.seed.contains(['\n', '\r']) {
            return None;
        }
        let mut engine = Engine::new(game, game.levels.get(self.level)?, &self.seed, Options::default());
        engine.start().ok()?;
        let mut played = 0;
        while !engine.won() {
            engine.play(*self.inputs.get(played)?).ok()?;
            played += 1;
            if let Outcome::Left(_) = engine.outcome() {
                return None;
            }
        }
        self.inputs.truncate(played);
        Some(self)
    }
}

/// The places in `Game::levels` of those that no test plays to a win.
pub(crate) fn levels_not_won(game: &Arc<Game>, tests: &[Test], solver: &Solver) -> Vec<usize> {
    let mut runner = Runner::new(game, solver);
    let mut wins = |test: &Test, level| {
        test.plays_to_a_win() && test.cases().contains(&Some(level)) && runner.run(test, Some(level)).is_ok()
    };
    let playable = (0..game.levels.len()).filter(|&level| game.levels[level].left_out().is_none());
    playable.filter(|&level| !tests.iter().any(|test| wins(test, level))).collect()
}

/// A file with no tests yet.
pub(crate) fn empty_file() -> String {
    format!("{HEADER} {VERSION}\n")
}

/// Adds a test of `win` to the end of `file`, in the file's own line ends.
pub(crate) fn append(file: &mut String, game: &Game, win: &Win) {
    let level = &game.levels[win.level];
    let name =
        level.name.clone().filter(|name| game.find_level(name) == Ok(win.level) && name.parse::<usize>().is_err());
    let (name, mark) = (name.unwrap_or((win.level + 1).to_string()), level_mark(game, level));
    // The first version has no marks.
    let mut lines = file.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    if let Some(header) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) {
        let start = header.as_ptr().addr() - file.as_ptr().addr();
        file.replace_range(start..start + header.len(), &format!("{HEADER} {VERSION}"));
    }
    let mut test = String::from(if file.ends_with(['\n', '\r']) { "\n" } else { "\n\n" });
    let _ = writeln!(test, "test level {name} can be won\nlevel {name} @{mark}");
    if game.facts().is_random {
        let _ = writeln!(test, "seed {}", win.seed);
    }
    let mut line = String::new();
    for (at, input) in win.inputs.iter().enumerate() {
        let _ = write!(line, "{input}");
        if line.len() >= MOVES_WIDTH || at + 1 == win.inputs.len() {
            let _ = writeln!(test, "moves {}", std::mem::take(&mut line));
        }
    }
    test.push_str("wins\n");
    let line_end = if file.contains("\r\n") { "\r\n" } else { "\n" };
    file.push_str(&test.replace('\n', line_end));
}
