//! Lowers a game's concrete rules, for one level, to instructions on bit-planes.
//!
//! `game::facts` says what can exist on the level. `layout` gives those things planes, `cell` turns
//! each rule cell into sets of planes, `way` picks how a rule may run, and `lower` writes the instructions.

mod cell;
mod fit;
mod instruction;
mod layout;
mod listing;
mod lower;
mod shortcuts;
mod wake;
mod way;

pub(crate) use instruction::*;
pub(crate) use layout::{EMPTY_PLANE, Layout, Meaning};
pub(crate) use shortcuts::{Shortcut, Shortcuts};
pub(crate) use wake::Wakes;

use std::sync::Arc;

use crate::bits::Chunk;
use crate::game::{Game, Level};

/// Everything about one level that does not change in play.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) layout: Arc<Layout>,
    /// Every plane as the level starts, the constant ones included, and a spare one for windows to run into.
    pub(crate) start: Vec<Chunk>,
    pub(crate) code: Code,
    pub(crate) wakes: Wakes,
    pub(crate) shortcuts: Shortcuts,
}

impl Program {
    pub(crate) fn new(game: &Game, level: &Level, shortcuts: Shortcuts) -> Self {
        lower::lower(game, level, shortcuts)
    }
}
