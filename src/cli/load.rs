//! Reads the `GAME` argument.
#![allow(unused)]

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, Outcome};
use crate::game::Game;

/// A playable game, and where it came from.
pub(super) struct Loaded {
    pub(super) path: PathBuf,
    pub(super) game: Arc<Game>,
}

impl Loaded {
    /// The script, which every `Span` of the game points into.
    pub(super) fn text(&self) -> &str {
        todo!()
    }
}

/// Reads and compiles a game, and lists its errors on standard error. Fails if it is not playable.
pub(super) fn game(path: &Path) -> Outcome<Loaded> {
    todo!()
}

/// Reads a text file in any encoding that a script may have. `-` is standard input.
pub(super) fn text(path: &Path) -> Outcome<String> {
    todo!()
}
