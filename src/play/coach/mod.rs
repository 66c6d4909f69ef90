//! What the solver does for a player: hints, warnings of a dead end, and par.

mod advice;
mod gesture;
mod hints;
mod known;
mod lesson;
mod par;
#[cfg(test)]
mod tests;

pub(crate) use advice::{Advice, Offer};
pub(crate) use gesture::Hand;
pub(crate) use hints::{Asker, Coach};
pub(crate) use par::Par;
