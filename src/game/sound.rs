//! What the SOUNDS section declares.

use super::{Moves, ObjectId, Objects};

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
    Sfx(u8),
}

/// Every list is in source order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sounds {
    /// The digits of each seed.
    pub(crate) seeds: Vec<String>,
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
        self.cues.iter().find(|(declared, _)| *declared == cue).map(|&(_, seed)| seed)
    }

    pub(crate) fn seed(&self, id: SeedId) -> &str {
        &self.seeds[id.index()]
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct MoveSound {
    pub(crate) object: ObjectId,
    pub(crate) moves: Moves,
    pub(crate) seed: SeedId,
}
