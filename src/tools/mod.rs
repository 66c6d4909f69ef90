//! The formatter, lints and game tests.
