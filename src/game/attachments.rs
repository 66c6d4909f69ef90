//! What goes with a game and is not in its script. An export carries it as JSON.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Game, Solution};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Attachments {
    /// From the game's tests: a place in `Game::levels`, and the moves.
    pub(crate) wins: Vec<(usize, String)>,
    /// The files of music, by `Piece::path`.
    pub(crate) files: BTreeMap<String, File>,
}

/// Written as base64.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Base64", type = "string"))]
pub(crate) struct File(pub(crate) Arc<[u8]>);

impl Attachments {
    /// Those that have been attached to a game.
    pub(crate) fn of(game: &Game) -> Self {
        let wins = game.solutions.iter().filter(|it| it.comment.is_none() && game.extras.hints);
        let files = game.music.pieces.iter().filter_map(|piece| Some((piece.path.clone()?, File(piece.data.clone()?))));
        Self { wins: wins.map(|win| (win.level, win.moves.clone())).collect(), files: files.collect() }
    }

    pub(crate) fn add_file(&mut self, path: &str, bytes: impl Into<Arc<[u8]>>) {
        self.files.insert(path.to_owned(), File(bytes.into()));
    }

    pub(crate) fn file(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path).map(|file| &file.0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.wins.is_empty() && self.files.is_empty()
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    pub(crate) fn attach_to(&self, game: &mut Arc<Game>) {
        if self.is_empty() {
            return;
        }
        let game = Arc::make_mut(game);
        let wins = self.wins.iter().filter(|(level, _)| *level < game.levels.len());
        game.solutions.extend(wins.map(|(level, moves)| Solution {
            level: *level,
            moves: moves.clone(),
            comment: None,
        }));
        for piece in game.music.pieces.iter_mut().filter(|piece| piece.data.is_none()) {
            piece.data = piece.path.as_ref().and_then(|path| self.file(path)).cloned();
        }
    }
}

impl TryFrom<String> for File {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(|bytes| Self(bytes.into()))
    }
}

impl From<File> for String {
    fn from(file: File) -> Self {
        BASE64_STANDARD.encode(file.0)
    }
}
