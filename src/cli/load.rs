//! Reads the `GAME` argument.

#[cfg(test)]
mod fuzz;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, Outcome, import, report};
use crate::catalog;
use crate::compile::{self, Compilation};
use crate::game::Game;
use crate::source::{self, Source, limits, page};

/// A playable game, and where it came from.
pub(super) struct Loaded {
    pub(super) path: PathBuf,
    pub(super) game: Arc<Game>,
    pub(super) source: Source,
}

impl Loaded {
    /// The script, which every `Span` of the game points into.
    pub(super) fn text(&self) -> &str {
        self.source.text()
    }
}

/// Reads and compiles a game, and lists its errors on standard error. Fails if it is not playable.
pub(super) fn game(path: &Path) -> Outcome<Loaded> {
    playable(path, compile::compile(&source(path)?))
}

/// Like `game`, for a script that is already in memory.
pub(super) fn script(name: &Path, text: &str) -> Outcome<Loaded> {
    playable(name, compile::compile(&Source::new(text)))
}

/// Lists a compilation's errors on standard error, and fails if it has no game.
pub(super) fn playable(path: &Path, compilation: Compilation) -> Outcome<Loaded> {
    let source = compilation.script.source.clone();
    report::diagnostics(path, &source, compilation.errors());
    match compilation.game {
        Some(game) => Ok(Loaded { path: path.to_owned(), game, source }),
        None if compilation.errors().next().is_none() => Err(refusal("play", path, "it has messages, but no level")),
        None => Err(Failure::job(format!("{} cannot be played", name(path)))),
    }
}

/// The script of a `GAME`: a script, an exported page, a file of levels, or the name of a built-in game.
pub(super) fn source(path: &Path) -> Outcome<Source> {
    let built_in = catalog::GAMES.iter().find(|game| path == Path::new(game.name));
    if let Some(game) = built_in.filter(|_| !path.exists() || path.is_dir()) {
        return Ok(Source::new(game.script));
    }
    let text = text(path)?;
    if text.chars().all(|c| c.is_whitespace() || source::chars::is_space(c)) {
        return Err(refusal("read", path, "it is empty"));
    }
    // Only a page may be longer than a script. The compiler refuses anything else at once.
    if text.len() <= limits::SCRIPT_BYTES
        && let Some(script) = import::script_for(path, &text)
    {
        return script.map(Source::new);
    }
    if page::is_page(&text) {
        return page::script(&text).map(Source::new).map_err(|why| refusal("read", path, why));
    }
    Ok(Source::new(text))
}

/// Reads a text file in any encoding that a script may have. `-` is standard input.
pub(super) fn text(path: &Path) -> Outcome<String> {
    let bytes = read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => refusal("read", path, "there is no such file"),
        _ if path.is_dir() => refusal("read", path, "it is a folder"),
        _ => refusal("read", path, error),
    })?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(refusal("read", path, format_args!("it is too long: the limit is {} bytes", limits::FILE_BYTES)));
    }
    source::decode(bytes).map_err(|why| refusal("read", path, why))
}

/// Reads no more than shows that a file is too long, since a device may never end.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        io::stdin().lock().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.reserve_exact(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// What to call a file in a message.
pub(super) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

fn refusal(verb: &str, path: &Path, why: impl Display) -> Failure {
    Failure::job(format!("cannot {verb} {}: {why}", name(path)))
}
