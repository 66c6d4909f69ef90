//! Finds what goes with a script: the wins in its tests, and its music.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use super::file;
use crate::catalog::BuiltIn;
use crate::cli::output::{folder_of, is_stream};
use crate::compile::Compilation;
use crate::export;
use crate::game::{Attachments, Piece};
use crate::source::{Diagnostic, code, limits, page};
use crate::tools::testing;

/// Where a script came from.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Origin<'a> {
    File(&'a Path),
    BuiltIn(&'a BuiltIn),
    Export(&'a Attachments),
}

/// Attaches them to the game. What is wrong with them joins its diagnostics, and an error leaves no game.
pub(in crate::cli) fn attach(origin: Origin<'_>, compilation: &mut Compilation) {
    let Some(game) = compilation.game.clone() else { return };
    let (mut found, mut folder) = (Attachments::default(), None);
    match origin {
        Origin::Export(attachments) => found = attachments.clone(),
        Origin::BuiltIn(game) => found = built_in(game, compilation),
        Origin::File(path) if is_stream(path) => {}
        Origin::File(path) => {
            let read = |path: &Path| path.is_file().then(|| file::text(path).ok()).flatten();
            match read(path).filter(|text| page::is_page(text)) {
                Some(page) => found = export::page::attachments(&page),
                None => folder = Some(folder_of(path)),
            }
            found.wins.extend(read(&path.with_extension("tests")).iter().flat_map(|it| testing::wins(it, compilation)));
        }
    }
    let (mut room, mut faults) = (limits::MUSIC_BYTES, Vec::new());
    for piece in &game.music.pieces {
        let data = match (&piece.data, &piece.path) {
            (Some(data), _) => Ok(data.clone()),
            (_, Some(path)) => found.file(path).cloned().map_or_else(|| read_piece(piece, path, folder, room), Ok),
            (None, None) => continue,
        };
        match (data.and_then(|data| playable(piece, data)), &piece.path) {
            (Ok(data), Some(path)) => {
                room = room.saturating_sub(data.len());
                found.add_file(path, data);
            }
            (Ok(_), None) => {}
            (Err(fault), _) => faults.push(*fault),
        }
    }
    drop(game);
    compilation.game.take_if(|_| faults.iter().any(Diagnostic::is_error));
    compilation.game.iter_mut().for_each(|game| found.attach_to(game));
    compilation.diagnostics.extend(faults);
}

fn built_in(game: &BuiltIn, compilation: &Compilation) -> Attachments {
    let mut found = Attachments { wins: testing::wins(game.tests, compilation), ..Attachments::default() };
    game.files.iter().for_each(|&(path, bytes)| found.add_file(path, bytes));
    found
}

fn missing(piece: &Piece, why: impl std::fmt::Display) -> Box<Diagnostic> {
    let warning = code::MISSING_MUSIC.at(piece.span, format!("the music `{}` cannot be played: {why}", piece.name));
    Box::new(warning.hint("the game plays without it"))
}

fn read_piece(piece: &Piece, path: &str, folder: Option<&Path>, room: usize) -> Result<Arc<[u8]>, Box<Diagnostic>> {
    let folder = folder
        .and_then(|folder| folder.canonicalize().ok())
        .ok_or_else(|| missing(piece, "the script is in no folder"))?;
    let file = folder.join(path).canonicalize().map_err(|_| missing(piece, "there is no such file"))?;
    if !file.starts_with(&folder) {
        let error = code::BAD_MUSIC.at(piece.span, "this path leads out of the script's folder, by a link");
        return Err(Box::new(error.hint("put the file itself beside the script")));
    }
    match file.metadata().map_err(|error| missing(piece, error))? {
        found if !found.is_file() => Err(missing(piece, "it is not a plain file")),
        found if found.len() > room as u64 => {
            Err(missing(piece, format_args!("a game's music is at most {} bytes", limits::MUSIC_BYTES)))
        }
        _ => std::fs::read(file).map(Arc::from).map_err(|error| missing(piece, error)),
    }
}

/// No other kind of file gets into an export.
fn playable(piece: &Piece, data: Arc<[u8]>) -> Result<Arc<[u8]>, Box<Diagnostic>> {
    let has_sound = rodio::Decoder::new(Cursor::new(data.clone())).is_ok_and(|mut decoder| decoder.next().is_some());
    if has_sound { Ok(data) } else { Err(missing(piece, "it is not Ogg Vorbis, MP3 or WAV")) }
}
