//! The way through a game: where the player is among its levels and messages, what is solved, and what that opens.

mod playthrough;
mod route;
#[cfg(test)]
mod tests;

#[allow(unused_imports)]
pub(crate) use playthrough::{Playthrough, preview};
#[allow(unused_imports)]
pub(crate) use route::{Journey, Lock, Standing, Stop};

pub(crate) use crate::engine::Outcome;
