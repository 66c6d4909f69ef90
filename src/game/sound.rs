//! What the SOUNDS section declares.

use std::sync::Arc;

use super::{Animation, Moves, ObjectId, Objects};

super::id::id!(
    /// A seed as written: `7` and `07` have different ids, and equal spellings share one.
    SeedId(u32)
);

/// A moment that can have a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    TitleScreen,
    StartGame,
    EndGame,
    StartLevel,
    EndLevel,
    ShowMessage,
    CloseMessage,
    Undo,
    Restart,
    Cancel,
    Sfx(u32),
}

/// Every list is in source order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sounds {
    pub(crate) seeds: Vec<Seed>,
    /// At most one entry to a cue.
    pub(crate) cues: Vec<(Cue, SeedId)>,
    pub(crate) create: Vec<(Objects, SeedId)>,
    pub(crate) destroy: Vec<(Objects, SeedId)>,
    /// `move` and `action` declarations: one entry to a member, repeats included.
    pub(crate) moved: Vec<MoveSound>,
    /// `cantmove` declarations, likewise.
    pub(crate) blocked: Vec<MoveSound>,
}

impl Sounds {
    pub(crate) fn cue(&self, cue: Cue) -> Option<SeedId> {
        self.cues
            .iter()
            .find(|(declared, _)| *declared == cue)
            .map(|&(_, seed)| seed)
            .filter(|&seed| self.is_heard(seed))
    }

    pub(crate) fn is_heard(&self, id: SeedId) -> bool {
        self.written(id).is_some()
    }

    /// Its digits, without any volume. An animation has none.
    pub(crate) fn seed(&self, id: SeedId) -> &str {
        self.written(id).map_or("", |text| text.split_once(':').map_or(text, |(digits, _)| digits))
    }

    /// As the synthesiser takes it, with any volume. `None` for an animation, which is not heard.
    pub(crate) fn written(&self, id: SeedId) -> Option<&str> {
        match &self.seeds[id.index()] {
            Seed::Sound(text) => Some(text),
            Seed::Animation(_) => None,
        }
    }

    pub(crate) fn animation(&self, id: SeedId) -> Option<&Arc<Animation>> {
        match &self.seeds[id.index()] {
            Seed::Sound(_) => None,
            Seed::Animation(animation) => Some(animation),
        }
    }
}

/// What a declaration plays.
#[derive(Clone, Debug)]
pub(crate) enum Seed {
    /// Digits, and perhaps `:` and a volume.
    Sound(String),
    Animation(Arc<Animation>),
}

impl Seed {
    pub(crate) fn parse(text: &str) -> Self {
        match text.split_once(':') {
            Some((word, items)) if word.eq_ignore_ascii_case("afx") => Self::Animation(Animation::parse(items).into()),
            _ => Self::Sound(text.to_owned()),
        }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct MoveSound {
    pub(crate) object: ObjectId,
    pub(crate) moves: Moves,
    pub(crate) seed: SeedId,
}
