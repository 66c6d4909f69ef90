//! The studio as one web page, with the games and the manual that it offers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::page::{PLAYER, fill, packed};
use crate::catalog;
use crate::game::File;

const TEMPLATE: &str = include_str!("../../web/studio/studio.html");
/// `web/build.sh` writes these three.
const STYLE: &str = include_str!("../../web/built/studio.css");
const CODE: &str = include_str!("../../web/built/studio.js");
const MODULE: &str = include_str!("../../web/built/studio.wasm.txt");

macro_rules! examples {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../examples/", $name, ".pzl")), include_str!(concat!("../../examples/", $name, ".tests")))),*]
    };
}

macro_rules! pages {
    ($($name:literal)*) => {
        &[$((concat!($name, ".md"), include_str!(concat!("../../docs/", $name, ".md")))),*]
    };
}

/// Each with its script and its tests.
const EXAMPLES: &[(&str, &str, &str)] = examples!(
    "again" "beams" "canvas" "clicks" "commands" "counters" "directions" "ellipsis" "first-game" "glyphs" "late" "links"
    "loops" "mappings" "mouse" "properties" "radius" "random" "realtime" "rigid" "settings" "sprites" "subroutines" "tags"
);

/// Each with its path in `docs`.
const MANUAL: &[(&str, &str)] = pages!(
    "studio" "language/tutorial" "language/reference" "language/extensions" "language/worlds" "language/tags"
    "language/drawing" "language/forks" "testing" "diagnostics" "debugging" "authoring" "playing" "games" "publishing"
    "solving" "generating" "importing" "editors" "commands" "formats" "limits"
);

/// What a project can start from.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Template {
    pub(crate) name: String,
    pub(crate) blurb: String,
    pub(crate) script: String,
    pub(crate) tests: String,
    pub(crate) files: BTreeMap<String, File>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Library {
    games: Vec<Template>,
    examples: Vec<Template>,
    manual: Vec<(&'static str, &'static str)>,
}

/// What the page needs before it can show a script.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Opening {
    pub(crate) starter: Template,
    /// The game that it was written for.
    pub(crate) game: Option<Template>,
}

pub(crate) fn template(name: &str, script: &str, tests: &str) -> Template {
    Template { name: name.into(), script: script.into(), tests: tests.into(), ..Template::default() }
}

fn library() -> Library {
    let game = |game: &catalog::BuiltIn| Template {
        blurb: game.blurb.into(),
        files: game.files.iter().map(|&(path, bytes)| (path.into(), File(bytes.into()))).collect(),
        ..template(game.name, game.script, game.tests)
    };
    Library {
        games: catalog::GAMES.iter().map(game).collect(),
        examples: EXAMPLES.iter().map(|&(name, script, tests)| template(name, script, tests)).collect(),
        manual: MANUAL.into(),
    }
}

fn packed_json(value: &impl Serialize) -> String {
    packed(&serde_json::to_string(value).expect("it is plain data"))
}

pub(crate) fn studio(opening: &Opening) -> String {
    fill(TEMPLATE, |name| match name {
        "version" => env!("CARGO_PKG_VERSION").to_owned(),
        "style" => STYLE.to_owned(),
        "code" => CODE.to_owned(),
        "opening" => packed_json(opening),
        "module" => MODULE.to_owned(),
        "library" => packed_json(&library()),
        "player" => PLAYER.to_owned(),
        _ => unreachable!("the template has no blank named {name}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_under_five_megabytes_and_has_every_example() {
        let starter = library().games.swap_remove(0);
        assert!(studio(&Opening { starter, game: None }).len() < 5_000_000);
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
        let scripts = files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|it| it == "pzl"));
        assert_eq!(scripts.count(), EXAMPLES.len());
    }
}
