//! Which language a script is in.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    Classic,
    /// The extended language, played in pzl's own way.
    Extended,
    /// The extended language, played as PuzzleScript Next plays it.
    Fork,
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::Classic, Self::Extended, Self::Fork];

    /// As in `(pzl: fork)` and `--language fork`.
    pub(crate) fn name(self) -> &'static str {
        ["classic", "extended", "fork"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.name() == name)
    }

    /// Both kinds of the extended language are read alike, so this is all that reading asks.
    #[inline]
    pub(crate) fn is_extended(self) -> bool {
        self != Self::Classic
    }
}
