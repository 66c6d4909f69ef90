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
