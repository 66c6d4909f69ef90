//! The games that ship inside the binary.

use std::ffi::OsStr;

pub(crate) struct BuiltIn {
    /// The file's name in `games/`, less `.pzl`.
    pub(crate) name: &'static str,
    /// What kind of game it is, in a few words.
    pub(crate) blurb: &'static str,
    pub(crate) script: &'static str,
    /// The file that `pzl test` reads beside the script.
    pub(crate) tests: &'static str,
    /// Its music, each with its path.
    pub(crate) files: &'static [(&'static str, &'static [u8])],
}

macro_rules! built_in {
    ($name:literal, $blurb:literal $(, $file:literal)*) => {
        BuiltIn {
            name: $name,
            blurb: $blurb,
            script: include_str!(concat!("../games/", $name, ".pzl")),
            tests: include_str!(concat!("../games/", $name, ".tests")),
            files: &[$(($file, include_bytes!(concat!("../games/", $file)))),*],
        }
    };
}

/// In the order of the menu.
pub(crate) const GAMES: &[BuiltIn] = &[
    built_in!("tidekeeper", "a world of islets, and a conch that turns the tide", "tidekeeper.ogg"),
    built_in!("lantern-lake", "push lanterns, and walk on their light"),
    built_in!("sokoban", "Sokoban, with pars and stars"),
    built_in!("sliding", "sliding tiles"),
    built_in!("nonogram", "nonograms: find the picture from its numbers"),
    built_in!("match3", "match three: swaps, cascades and special gems"),
    built_in!("blocks", "block placing: fill rows and columns"),
    built_in!("physics", "falling, rolling and rigid things"),
];

pub(crate) fn named(name: impl AsRef<OsStr>) -> Option<&'static BuiltIn> {
    GAMES.iter().find(|game| name.as_ref() == game.name)
}
