//! Rates levels.
