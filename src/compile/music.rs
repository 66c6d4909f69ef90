//! The pieces of music that a script names.

use rustc_hash::FxHashMap;

use super::Context;
use crate::game::{Music, Piece, PieceId, Resource};
use crate::source::{code, limits, nearest};
use crate::syntax::{Name, Phrase};

impl Context<'_> {
    /// Each piece has its place in the script, even one that is at fault.
    pub(super) fn music(&mut self) -> Music {
        let (script, mut seen) = (self.script, FxHashMap::default());
        if let Some((name, _)) = script.pieces.get(limits::PIECES) {
            self.report.refuse(name.span, "there are too many pieces of music", limits::PIECES);
        }
        let silence = script.pieces.first().map(|_| Piece { name: Music::SILENCE.into(), ..Piece::default() });
        let mut pieces = Vec::from_iter(silence);
        for (name, file) in script.pieces.iter().take(limits::PIECES) {
            let text = script.text(name.symbol);
            if text == Music::SILENCE {
                let error =
                    code::BAD_MUSIC.at(name.span, "`play none` stops the music, so no piece can have this name");
                self.report.add(error.hint("choose another"));
            } else if let Some(first) = seen.insert(name.symbol, name.span) {
                let error = code::DUPLICATE_NAME.at(name.span, format!("the piece `{text}` is declared twice"));
                self.report.add(error.label(first, "first declared here").hint("rename or remove one of them"));
            }
            pieces.push(Piece { name: text.into(), span: file.span, ..self.piece_in(file) });
        }
        Music { pieces, changes: Vec::new() }
    }

    fn piece_in(&mut self, file: &Phrase) -> Piece {
        let text = file.text.trim_matches('"');
        let fault = match Resource::from_url(text) {
            Resource::Data(data) => return Piece { data: Some(data), ..Piece::default() },
            Resource::Unreadable => code::MISSING_MUSIC.at(file.span, "this `data:` URL is damaged"),
            Resource::Remote if text.contains("://") && !text.to_lowercase().starts_with("file:") => {
                code::MISSING_MUSIC.at(file.span, "music is never fetched from the web")
            }
            Resource::Remote => match inside_folder(text) {
                Some(path) => return Piece { path: Some(path), ..Piece::default() },
                None => code::BAD_MUSIC.at(file.span, "this path leads out of the script's folder").fatal(),
            },
        };
        self.report.add(fault.hint("put the file beside the script, and give its name"));
        Piece::default()
    }

    /// The piece that a `play` names.
    pub(super) fn piece(&mut self, name: Name) -> Option<PieceId> {
        let (script, text) = (self.script, self.script.text(name.symbol));
        let names = || script.pieces.iter().take(limits::PIECES).map(|(name, _)| script.text(name.symbol));
        if let Some(place) = [Music::SILENCE].into_iter().chain(names()).position(|known| known == text) {
            return Some(PieceId::new(place)).filter(|_| !script.pieces.is_empty());
        }
        let error =
            code::BAD_MUSIC.at(name.span, format!("there is no piece of music called `{}`", script.written(name)));
        let meant = self.report.wants_suggestions().then(|| nearest(text, names())).flatten();
        self.report
            .add(error.suggest(meant, format!("declare it at the top of the script: `music {text} {text}.ogg`")));
        None
    }
}

/// The path in its plainest form, unless it starts elsewhere or climbs out. It means the same on every system.
fn inside_folder(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!path.starts_with(['/', '\\', '~']) && !path.contains(':')).then(|| parts.join("/"))
}
