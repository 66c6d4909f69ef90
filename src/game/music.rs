//! A game's music, and where in the game each piece plays.

use std::sync::Arc;

use crate::source::Span;

super::id::id!(
    /// A place in `Music::pieces`.
    #[derive(serde::Serialize, serde::Deserialize)]
    PieceId(u16)
);

#[derive(Clone, Debug, Default)]
pub(crate) struct Music {
    /// Silence, which is called `none`, and then the script's pieces. Empty if there are none of those.
    pub(crate) pieces: Vec<Piece>,
    /// Each `play` line of LEVELS: the place in `Game::entries` from which it holds, and its piece.
    pub(crate) changes: Vec<(usize, PieceId)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub(crate) name: String,
    /// From the script's folder, with `/` between its parts, none of which leads upwards.
    pub(crate) path: Option<String>,
    /// Of the path or the URL.
    pub(crate) span: Span,
    /// An Ogg Vorbis, MP3 or WAV file, once it has been found.
    pub(crate) data: Option<Arc<[u8]>>,
}

impl Music {
    pub(crate) const SILENCE: &str = "none";

    pub(crate) fn find(&self, name: &str) -> Option<PieceId> {
        self.pieces.iter().position(|piece| piece.name == name).map(PieceId::new)
    }

    /// How many `play` lines stand above an entry.
    pub(crate) fn stretch(&self, entry: usize) -> usize {
        self.changes.partition_point(|&(from, _)| from <= entry)
    }

    /// What plays in a stretch unless a rule says otherwise. The title screen is in the first.
    pub(crate) fn usual(&self, stretch: usize) -> PieceId {
        stretch.checked_sub(1).map_or(PieceId::new(1), |change| self.changes[change].1)
    }
}
