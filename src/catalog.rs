//! The games that ship inside the binary.

pub(crate) struct BuiltIn {
    /// The file's name in `games/`, less `.pzl`.
    pub(crate) name: &'static str,
    /// What kind of game it is, in a few words.
    pub(crate) blurb: &'static str,
    pub(crate) script: &'static str,
}

pub(crate) const GAMES: &[BuiltIn] = &[];
