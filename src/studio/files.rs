//! Files in and out.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::project::Project;
use crate::api::script::script_in;
use crate::compile::compile;
use crate::engine::Input;
use crate::export::{self, page};
use crate::game::File;
use crate::source::{self, Decoded, Encoding, Source, limits};
use crate::stored::Replay;
use crate::syntax::is_music_file;
use crate::tools::testing::record::{self, Win};

/// What a file turns out to be.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Opened {
    Game {
        script: String,
        /// From the wins that a page holds.
        tests: String,
        files: BTreeMap<String, File>,
        /// Whether the file is the script and no more, and so can be saved back to.
        is_script: bool,
        notes: Vec<String>,
    },
    Tests {
        text: String,
    },
    Music,
    Replay {
        text: String,
    },
}

/// The page's editor has only line feeds.
fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The wins that a page holds, as tests.
fn tests_of(script: &str, wins: Vec<(usize, String)>) -> String {
    let Some(game) = (!wins.is_empty()).then(|| compile(&Source::new(script)).game).flatten() else {
        return String::new();
    };
    let win = |(level, moves): (usize, String)| {
        Win { level, seed: "1".into(), inputs: Input::parse_all(&moves).ok()? }.confirmed(&game)
    };
    wins.into_iter().filter_map(win).fold(record::empty_file(), |mut text, win| {
        record::append(&mut text, &game, &win);
        text
    })
}

impl Project {
    /// `all` are the files that came together, among which a manifest finds its packs.
    pub(super) fn open(&self, name: String, all: BTreeMap<String, File>) -> Result<Opened, String> {
        let bytes = |name: &str| all.get(name).map(|file| &*file.0).ok_or(format!("{name} must be opened with it"));
        let ending = Path::new(&name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if is_music_file(&name) {
            let is_small = bytes(&name)?.len() <= limits::MUSIC_BYTES;
            return is_small
                .then_some(Opened::Music)
                .ok_or(format!("a game's music is at most {} bytes", limits::MUSIC_BYTES));
        }
        let Decoded { text, encoding } = Decoded::new(bytes(&name)?)?;
        match text.trim() {
            "" => return Err("it is empty".into()),
            _ if ending == "tests" => return Ok(Opened::Tests { text: with_line_feeds(&text) }),
            json if json.starts_with('{') && json.contains("\"pzl replay\"") => {
                return Replay::parse(json.as_bytes()).map(|_| Opened::Replay { text });
            }
            _ => {}
        }
        let mut notes = Vec::from_iter(encoding.doubt());
        let script =
            script_in(Path::new(&name), text.clone(), &|name| Ok(Decoded::new(bytes(name)?)?.text), &mut notes)?;
        if script.len() > limits::SCRIPT_BYTES {
            return Err(format!("it is too long: the limit is {} bytes", limits::SCRIPT_BYTES));
        }
        let held = if source::page::is_page(&text) { page::attachments(&text) } else { Default::default() };
        let (tests, is_script) = (tests_of(&script, held.wins), script == text);
        Ok(Opened::Game { script: with_line_feeds(&script), tests, files: held.files, is_script, notes })
    }

    /// The script in the encoding and the line ends of `old`, the file that it is to replace, or else in UTF-8.
    pub(super) fn save(&self, old: File) -> File {
        let old = Decoded::new(&old.0).unwrap_or(Decoded { text: String::new(), encoding: Encoding::PLAIN });
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| old.text.contains(ending)).unwrap_or("\n");
        let text = self.document.source.text().replace('\n', ending);
        File(old.encoding.encode(&text).unwrap_or_else(|| text.into_bytes()).into())
    }

    /// What `pzl export` writes. `player` is `page::PLAYER`.
    pub(super) fn export_page(&self, player: String, is_plain: bool) -> Result<String, String> {
        let mut game = self.game()?.clone();
        self.beside.attachments(self.document.compilation()).attach_to(&mut game);
        let (game, source) = export::published(game, self.document.source.clone(), is_plain);
        Ok(page::page(&game, source.text(), &player))
    }
}
