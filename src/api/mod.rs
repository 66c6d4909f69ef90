//! The public interface. Whatever is here must keep working in every later release, so it is small.

#[cfg(feature = "authoring")]
mod batch;
mod error;
mod game;
#[cfg(feature = "authoring")]
mod generate;
mod level;
#[cfg(feature = "files")]
mod load;
mod play;
#[cfg(feature = "authoring")]
pub(crate) mod script;
mod solver;
mod state;
mod state_text;

#[cfg(feature = "authoring")]
pub use batch::{Batch, BatchOptions};
pub use error::{Error, Problem};
pub use game::Game;
#[cfg(feature = "authoring")]
pub use generate::NewLevel;
pub use level::Level;
pub use play::{Picture, Play};
pub use solver::{Answer, Solver};
pub use state::State;

pub use crate::engine::{BadMove, Fault, Input};
pub use crate::game::{Label, Mouse};

/// The sound of a seed, as 16-bit mono samples at 22,050 to the second. `None` unless the seed is a run of digits.
pub fn sound(seed: &str) -> Option<Vec<i16>> {
    (!seed.is_empty() && seed.bytes().all(|byte| byte.is_ascii_digit())).then(|| crate::sound::samples(seed))
}
