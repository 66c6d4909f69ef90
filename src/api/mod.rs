//! The public interface. Whatever is here must keep working in every later release, so it is small.

mod error;
mod game;
mod play;
mod solver;

pub use error::{Error, Problem};
pub use game::Game;
pub use play::{Picture, Play, State};
pub use solver::{Answer, Solver};

pub use crate::engine::{BadMove, Fault, Input};
pub use crate::game::{Label, Mouse};

/// The sound of a seed, as 16-bit mono samples at 22,050 to the second. `None` unless the seed is a run of digits.
pub fn sound(seed: &str) -> Option<Vec<i16>> {
    (!seed.is_empty() && seed.bytes().all(|byte| byte.is_ascii_digit())).then(|| crate::sound::samples(seed))
}
