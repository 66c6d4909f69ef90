//! The formatter, lints and game tests.

#[cfg(test)]
mod editor_grammar_tests;
#[cfg(test)]
pub(crate) mod fixtures;
pub(crate) mod format;
pub(crate) mod index;
pub(crate) mod lint;
pub(crate) mod solutions;
pub(crate) mod starter;
pub(crate) mod testing;
