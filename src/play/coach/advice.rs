//! What a hint shows.

use crate::game::Direction;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Advice {
    pub(crate) words: String,
    /// Which of the three steps it is, or 0.
    pub(crate) step: u8,
    pub(crate) is_bad_news: bool,
    /// The cells to point at, as x and y, in the order that they are played.
    pub(crate) marks: Vec<(usize, usize)>,
    /// A cell to go from, and the way to go.
    pub(crate) arrow: Option<((usize, usize), Direction)>,
    /// What asking again will do.
    pub(crate) offer: Option<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    More,
    /// To look for a position that can be won.
    Rescue,
    /// To a node of the history, so many moves back.
    GoBack(usize, u32),
    Restart,
    /// For a checkpoint from an older version of the game, which is all that a restart leads back to.
    CleanStart,
}

impl Offer {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::More => "tell me more",
            Self::Rescue => "find a way back",
            Self::GoBack(..) => "go back there",
            Self::Restart => "restart",
            Self::CleanStart => "start clean",
        }
    }
}

impl Advice {
    pub(crate) const STEPS: u8 = 3;

    pub(crate) fn plain(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    pub(crate) fn lost(words: impl Into<String>, offer: Option<Offer>) -> Self {
        Self { is_bad_news: true, offer, ..Self::plain(words) }
    }

    pub(crate) fn step(step: u8, words: String) -> Self {
        Self { step, offer: (step < Self::STEPS).then_some(Offer::More), ..Self::plain(words) }
    }
}
