//! The tests that a designer keeps beside a game.

mod case;
mod drawing;
mod read;
pub(crate) mod record;
mod run;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use case::Test;
#[cfg(test)]
pub(crate) use read::keywords;
pub(crate) use read::read;
pub(crate) use run::Runner;
pub(crate) use solver::Solver;

/// The wins that a file of tests holds, for `Attachments`. A file with mistakes has none.
pub(crate) fn wins(text: &str, compilation: &crate::compile::Compilation) -> Vec<(usize, String)> {
    let tests =
        compilation.game.as_ref().filter(|game| game.extras.hints).and_then(|game| read(text, game, compilation).ok());
    tests.iter().flatten().filter_map(Test::first_win).collect()
}
