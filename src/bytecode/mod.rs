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
mod program;
mod shortcuts;
mod wake;
mod way;

pub(crate) use instruction::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use layout::LayerPlanes;
pub(crate) use layout::{EMPTY_PLANE, Layout, Meaning};
pub(crate) use program::Program;
pub(crate) use shortcuts::{Shortcut, Shortcuts};
pub(crate) use wake::Wakes;
