//! The engine's shortcuts, by name, so that tests can switch each off and see that each is reached.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    /// Objects and movements that cannot arise get no plane, and the rules that need them are dropped.
    DropRules,
    /// Tests on objects that never change are worked out beforehand.
    FoldConstants,
    /// A layer that never holds two things in a cell proves more from each test.
    ExclusiveLayers,
    /// Effects leave out what their tests already prove.
    LeanEffects,
    /// Matches that cannot disturb each other are rewritten together.
    AtOnce,
    /// The matches of a single row are rewritten without being listed and sorted.
    InTurn,
    /// Rows that cannot disturb each other are rewritten each by itself, if only one has several matches.
    RowsApart,
    /// On a board of one block, the anchors that have a partner across an ellipsis are found as whole masks.
    WholeGaps,
    /// A rule of one cell makes all its draws first, and then writes whole masks.
    DrawsAtOnce,
    /// A rule is not looked at until something that it reads or writes has changed.
    Sleep,
    /// On a large board, a woken rule looks only near what has changed.
    LocalScans,
    /// A layer that moves one way moves as a whole.
    WholeMoves,
    /// The trial turn of `again` serves as the real one.
    ReuseTrial,
    /// A board of one block does without summaries.
    NarrowBoards,
    /// The processor's vector instructions.
    Vectors,
    /// A narrow level's rules run as machine code.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    NativeCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortcuts(u32);

impl Shortcuts {
    pub(crate) const ALL: Self = Self(u32::MAX);
    /// Those that assume nothing about the boards that will be played.
    pub(crate) const GENERAL: Self =
        Self::ALL.without(Shortcut::DropRules).without(Shortcut::FoldConstants).without(Shortcut::ExclusiveLayers);

    pub(crate) const fn without(self, shortcut: Shortcut) -> Self {
        Self(self.0 & !(1 << shortcut as u32))
    }

    #[inline(always)]
    pub(crate) fn allow(self, shortcut: Shortcut) -> bool {
        self.0 >> shortcut as u32 & 1 != 0
    }
}

impl Shortcut {
    /// Notes, in tests, that the shortcut has made a difference.
    #[inline(always)]
    pub(crate) fn taken(self) {
        #[cfg(test)]
        TAKEN.set(TAKEN.get() | 1 << self as u32);
    }
}

#[cfg(test)]
thread_local!(static TAKEN: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

#[cfg(test)]
impl Shortcut {
    pub(crate) const ALL: [Self; 16] = [
        Self::DropRules,
        Self::FoldConstants,
        Self::ExclusiveLayers,
        Self::LeanEffects,
        Self::AtOnce,
        Self::InTurn,
        Self::RowsApart,
        Self::WholeGaps,
        Self::DrawsAtOnce,
        Self::Sleep,
        Self::LocalScans,
        Self::WholeMoves,
        Self::ReuseTrial,
        Self::NarrowBoards,
        Self::Vectors,
        Self::NativeCode,
    ];
}

#[cfg(test)]
impl Shortcuts {
    /// Those that this thread has taken since it last asked.
    pub(crate) fn taken() -> Self {
        Self(TAKEN.take())
    }
}
