//! A game that a command has read.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::Game;
use crate::source::Source;

/// A playable game, and where it came from.
pub(super) struct Loaded {
    pub(super) path: PathBuf,
    pub(super) game: Arc<Game>,
    pub(super) source: Source,
}

impl Loaded {
    /// The script, which every `Span` of the game points into.
    pub(super) fn text(&self) -> &str {
        self.source.text()
    }
}
