//! The way through a game: where the player is among its levels and messages, what is solved, and what that opens.

pub(crate) mod checkpoint;
mod playthrough;
mod route;
#[cfg(test)]
mod tests;
mod trace;
mod trail;
mod world;

pub(crate) use checkpoint::{Checkpoint, names};
pub(crate) use playthrough::{Playthrough, preview};
pub(crate) use route::{Journey, Lock, Standing, Stop};
pub(crate) use trace::{Summary, Tracer};
pub(crate) use trail::Trail;
pub(crate) use world::{Room, Visit, World};

pub(crate) use crate::engine::Outcome;
