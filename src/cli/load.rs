//! Reads the `GAME` argument.

mod attachments;
mod file;
#[cfg(test)]
mod fuzz_tests;
mod given;
mod language;
mod level_file;

use std::path::Path;

pub(super) use attachments::{Origin, attach};
use file::refusal;
pub(super) use file::{bytes, decoded, in_file, text};
pub(super) use language::language;
pub(super) use level_file::LevelFile;

pub(super) use super::loaded::Loaded;
pub(super) use super::output::name;
use super::{Failure, Outcome, report};
use crate::compile::{self, Compilation};
use crate::export;
pub(super) use crate::files::built_in;
use crate::source::{self, Source, code, limits, page};

/// The help of a `GAME` argument, and of several.
pub(super) const GAME: &str = "A script, an exported page, a level file or a built-in game's name; - is standard input";
pub(super) const GAMES: &str = "Scripts, exported pages, level files or built-in games' names; - is standard input";

/// Reads and compiles a game, and lists its errors on standard error. Fails if it is not playable.
pub(super) fn game(path: &Path) -> Outcome<Loaded> {
    playable(path, &compile::compile(&source(path)?))
}

/// The flags that say how a game is loaded, on each command that takes them.
pub(super) fn with_flags(pzl: clap::Command) -> clap::Command {
    given::with_flag(language::with_language_flag(pzl))
}

pub(super) fn read_flags(matches: &clap::ArgMatches) {
    language::choose_language(matches);
    given::read_flag(matches);
}

pub(super) fn origin(path: &Path) -> Origin<'_> {
    built_in(path).map_or(Origin::File(path), Origin::BuiltIn)
}

/// Like `game`, with its music and its known wins.
pub(super) fn whole_game(path: &Path) -> Outcome<Loaded> {
    with_attachments(path, &source(path)?, origin(path))
}

/// Likewise, for a script that is already in memory.
pub(super) fn script(name: &Path, text: &str, origin: Origin<'_>) -> Outcome<Loaded> {
    with_attachments(name, &Source::in_language(text, language()), origin)
}

fn with_attachments(path: &Path, source: &Source, origin: Origin<'_>) -> Outcome<Loaded> {
    let mut compilation = compile::compile(source);
    attach(origin, &mut compilation);
    report::diagnostics(path, source, compilation.diagnostics.iter().filter(|it| it.code == code::MISSING_MUSIC));
    playable(path, &compilation)
}

/// Lists a compilation's errors on standard error, and fails if it has no game.
pub(super) fn playable(path: &Path, compilation: &Compilation) -> Outcome<Loaded> {
    let source = compilation.script.source.clone();
    report::diagnostics(path, &source, compilation.errors());
    match compilation.game.clone() {
        Some(mut game) => given::give(&mut game).map(|()| Loaded { path: path.to_owned(), game, source }),
        None if compilation.errors().next().is_none() => Err(refusal("play", path, "it has messages, but no level")),
        None => Err(Failure::job(format!("{} cannot be played", name(path)))),
    }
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
