//! The game's tests, run and recorded.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::project::Project;
use crate::engine::Input;
use crate::tools::testing::record::{self, Win};
use crate::tools::testing::{self, Runner, Solver, Test};

/// For each search.
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TestResult {
    name: String,
    /// Of the tests' text, from 1.
    line: usize,
    failure: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TestReport {
    results: Vec<TestResult>,
    /// Each rule that no test fires, with its line of the script.
    unfired: Vec<(u32, String)>,
}

/// A win of the designer's own.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OwnWin {
    pub(super) level: usize,
    pub(super) seed: String,
    pub(super) moves: String,
}

impl Project {
    fn tests_text(&self) -> String {
        if self.beside.tests.trim().is_empty() { record::empty_file() } else { self.beside.tests.clone() }
    }

    fn solver(&self) -> Solver<'_> {
        Solver { clock: &self.clock, timeout: TIMEOUT }
    }

    /// Or else the mistakes in their text.
    fn tests(&self) -> Result<Result<Vec<Test>, Vec<TestResult>>, String> {
        let tests = testing::read(&self.tests_text(), self.game()?, self.document.compilation());
        Ok(tests.map_err(|problems| {
            let result =
                |line, message| TestResult { name: "a mistake in the tests".into(), line, failure: Some(message) };
            problems.into_iter().map(|problem| result(problem.line, problem.message)).collect()
        }))
    }

    fn sound_tests(&self) -> Result<Vec<Test>, String> {
        self.tests()?.map_err(|mistakes| format!("mend line {} of the tests first", mistakes[0].line))
    }

    pub(super) fn run_tests(&self) -> Result<TestReport, String> {
        let tests = match self.tests()? {
            Ok(tests) => tests,
            Err(results) => return Ok(TestReport { results, unfired: Vec::new() }),
        };
        let (game, solver, mut results) = (self.game()?, self.solver(), Vec::new());
        let mut runner = Runner::new(game, &solver);
        for test in &tests {
            let cases = test.cases();
            for &case in &cases {
                let level =
                    case.filter(|_| cases.len() > 1 || test.has_moved).map(|level| format!(" (level {})", level + 1));
                let failure = runner.run(test, case).err();
                results.push(TestResult {
                    name: test.name.clone() + &level.unwrap_or_default(),
                    line: failure.as_ref().map_or(test.line, |problem| problem.line),
                    failure: failure.map(|problem| problem.message),
                });
            }
        }
        let unfired = runner.unfired().filter(|_| !tests.is_empty()).map(|line| game.rules.line(line));
        Ok(TestReport {
            results,
            unfired: unfired.map(|line| (line.number, self.document.source.slice(line.span).into())).collect(),
        })
    }

    pub(super) fn levels_not_won(&self) -> Result<Vec<usize>, String> {
        Ok(record::levels_not_won(self.game()?, &self.sound_tests()?, &self.solver()))
    }

    /// The tests with one more, and whether that is the designer's own win rather than the solver's.
    pub(super) fn record_test(&self, level: usize, own: Option<OwnWin>) -> Result<(String, bool), String> {
        let (game, mut text) = (self.subject(&[level])?.game, self.tests_text());
        self.sound_tests()?;
        let own = own
            .and_then(|own| Win { level, seed: own.seed, inputs: Input::parse_all(&own.moves).ok()? }.confirmed(&game));
        let is_own = own.is_some();
        record::append(&mut text, &game, &own.map_or_else(|| Win::solved(&game, level, &self.solver()), Ok)?);
        Ok((text, is_own))
    }
}
