//! Draws diagnostics.
#![allow(unused)]

use super::load::Loaded;
use crate::engine::Fault;

/// Prints a fault of play on standard error, with the rule lines that it blames.
pub(super) fn fault(loaded: &Loaded, fault: &Fault) {
    todo!()
}
