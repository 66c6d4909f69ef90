//! Reads the `GAME` argument.

mod file;
#[cfg(test)]
mod fuzz_tests;
mod language;
mod level_file;

use std::path::Path;

use file::refusal;
pub(super) use file::{bytes, decoded, in_file, text};
pub(super) use language::{choose_language, language, with_language_flag};
pub(super) use level_file::LevelFile;

pub(super) use super::loaded::Loaded;
pub(super) use super::output::name;
use super::{Failure, Outcome, report};
use crate::catalog::{self, BuiltIn};
use crate::compile::{self, Compilation};
use crate::export;
use crate::source::{self, Source, limits, page};

/// The help of a `GAME` argument, and of several.
pub(super) const GAME: &str = "A script, an exported page, a level file or a built-in game's name; - is standard input";
pub(super) const GAMES: &str = "Scripts, exported pages, level files or built-in games' names; - is standard input";

/// Reads and compiles a game, and lists its errors on standard error. Fails if it is not playable.
pub(super) fn game(path: &Path) -> Outcome<Loaded> {
    playable(path, &compile::compile(&source(path)?))
}

/// Like `game`, for a script that is already in memory.
pub(super) fn script(name: &Path, text: &str) -> Outcome<Loaded> {
    playable(name, &compile::compile(&Source::in_language(text, language())))
}

/// Lists a compilation's errors on standard error, and fails if it has no game.
pub(super) fn playable(path: &Path, compilation: &Compilation) -> Outcome<Loaded> {
    let source = compilation.script.source.clone();
    report::diagnostics(path, &source, compilation.errors());
    match compilation.game.clone() {
        Some(game) => Ok(Loaded { path: path.to_owned(), game, source }),
        None if compilation.errors().next().is_none() => Err(refusal("play", path, "it has messages, but no level")),
        None => Err(Failure::job(format!("{} cannot be played", name(path)))),
    }
}

/// The built-in game of that name, unless there is such a file.
pub(super) fn built_in(path: &Path) -> Option<&'static BuiltIn> {
    catalog::named(path).filter(|_| !path.exists() || path.is_dir())
}

/// The script of a `GAME`.
pub(super) fn source(path: &Path) -> Outcome<Source> {
    built_in(path).map_or_else(|| source_in(path, text(path)?), |game| Ok(Source::in_language(game.script, language())))
}

/// The script that the `text` of a `GAME` is, holds or stands for.
pub(super) fn source_in(path: &Path, text: String) -> Outcome<Source> {
    if text.chars().all(|c| c.is_whitespace() || source::chars::is_space(c)) {
        return Err(refusal("read", path, "it is empty"));
    }
    // Only a page may be longer than a script. The compiler refuses anything else at once.
    if text.len() <= limits::SCRIPT_BYTES
        && let Some(file) = LevelFile::read(path, &text)
    {
        let mut file = file?;
        file.report_faults(true)?;
        file.collection.hold_places();
        return file.script(None).map(Source::new);
    }
    if page::is_page(&text) {
        return export::page::script(&text)
            .map(|text| Source::in_language(text, language()))
            .map_err(|why| refusal("read", path, why));
    }
    Ok(Source::in_language(text, language()))
}
