//! The way through a game: where the player is among its levels and messages, what is solved, and what that opens.

mod playthrough;
mod route;
#[cfg(test)]
mod tests;
mod trace;
mod trail;

pub(crate) use playthrough::{Playthrough, preview};
pub(crate) use route::{Journey, Lock, Standing, Stop};
pub(crate) use trace::{Summary, Tracer, names};
pub(crate) use trail::Trail;

pub(crate) use crate::engine::Outcome;
