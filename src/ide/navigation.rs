//! Definitions, references and renaming.

use rustc_hash::FxHashSet;

use super::document::Document;
use crate::compile::compile;
use crate::game::PREDEFINED_COUNTERS;
use crate::source::{Diagnostic, Fix, applied, chars};
use crate::syntax::Keyword;
use crate::tools::index::{Kind, Occurrence, Role};

/// Every place that names the same thing as the one at `offset`.
pub(crate) fn occurrences(document: &Document, offset: u32) -> impl Iterator<Item = Occurrence> {
    document.index().at(offset).into_iter().flat_map(|found| document.index().like(found))
}

/// A stem leads to what defines its whole name, or else the name's results.
pub(crate) fn definitions(document: &Document, offset: u32) -> Vec<Occurrence> {
    let mut all: Vec<_> = occurrences(document, offset).filter(|found| found.role == Role::Definition).collect();
    if let Some(stem) = document.index().at(offset).filter(|found| found.kind == Kind::Stem) {
        let script = document.script();
        let names = script.references.get(&stem.name).map_or(std::slice::from_ref(&stem.name), |results| results);
        let names: FxHashSet<_> = names.iter().collect();
        let starts = script.definitions().filter(|name| names.contains(&name.symbol)).map(|name| name.span.start);
        let starts: FxHashSet<u32> = starts.collect();
        all.retain(|found| names.contains(&found.name) || starts.contains(&found.span.start));
    }
    all
}

/// The name at `offset`, or why it cannot be renamed.
pub(crate) fn renamable(document: &Document, offset: u32) -> Result<Occurrence, String> {
    let found = document.index().at(offset).ok_or("there is no name here")?;
    let written = document.source.slice(found.span);
    let is_fixed = match found.kind {
        Kind::Object => {
            [Keyword::Player, Keyword::Background].iter().any(|name| written.eq_ignore_ascii_case(name.text()))
        }
        Kind::Value => found.symbol.is(|word| word.is_modifier() || word == Keyword::Directions),
        Kind::Counter => PREDEFINED_COUNTERS.contains(&document.script().text(found.symbol)),
        Kind::Subroutine | Kind::Sound | Kind::Tag | Kind::Stem | Kind::Place => false,
    };
    match definitions(document, offset).len() {
        _ if is_fixed => Err(format!("`{written}` is a name that the language itself gives a meaning to")),
        // These are renamed in every name that has them.
        _ if matches!(found.kind, Kind::Stem | Kind::Value) => Ok(found),
        0 => Err(format!("`{written}` is not defined")),
        1 => Ok(found),
        _ => Err(format!("`{written}` is defined more than once, so it is not clear which uses to rename")),
    }
}

pub(crate) fn rename(document: &Document, offset: u32, new_name: &str) -> Result<Vec<Fix>, String> {
    let (old, new_name) = (renamable(document, offset)?, chars::trim(new_name));
    check_new_name(document, old, new_name)?;
    let fixes: Vec<_> =
        document.index().like(old).map(|found| Fix { span: found.span, replacement: new_name.into() }).collect();

    // No name is reserved, and the place decides what a word means, so only a compilation can tell if it fits everywhere.
    let (before, after) =
        (document.compilation(), compile(&document.source.edited(applied(document.source.text(), &fixes))));
    let is_new = |code| {
        let count = |all: &[Diagnostic]| all.iter().filter(|fault| fault.code == code).count();
        count(&after.diagnostics) > count(&before.diagnostics)
    };
    match after.diagnostics.iter().find(|fault| is_new(fault.code)) {
        Some(fault) => Err(format!("`{new_name}` does not fit everywhere: {}", fault.message)),
        None if after.script.lines != before.script.lines => {
            Err(format!("`{new_name}` would change how a line is read"))
        }
        None => Ok(fixes),
    }
}

fn check_new_name(document: &Document, old: Occurrence, name: &str) -> Result<(), String> {
    let (script, index) = (document.script(), document.index());
    let keeps_case = matches!(old.kind, Kind::Object | Kind::Tag | Kind::Stem | Kind::Value);
    let symbol = script.symbols.find(&if keeps_case { script.fold(name) } else { name.to_lowercase() });
    // A part that is spelt like a tag is that tag.
    let is_rival =
        |kind| kind == old.kind || keeps_case && [kind, old.kind].contains(&Kind::Tag) && kind != Kind::Counter;
    let is_taken =
        |found: &Occurrence| is_rival(found.kind) && Some(found.symbol) == symbol && found.symbol != old.symbol;
    let is_extended = script.language.is_extended();
    let is_glyph = old.kind == Kind::Object
        && if is_extended { chars::cells(name).count() == 1 } else { name.to_lowercase().encode_utf16().count() == 1 };
    let is_phrase = old.kind == Kind::Place;
    let breaks_name = |c: char| c.is_control() || !is_phrase && (chars::is_space(c) || "()=".contains(c));
    let fault = if name.is_empty() || name.contains(breaks_name) {
        "cannot be a name, which has no spaces, round brackets or `=`"
    } else if index.all().iter().any(is_taken) {
        "is in use already"
    } else if old.kind == Kind::Counter && PREDEFINED_COUNTERS.contains(&&*name.to_lowercase()) {
        "is a counter that every game has"
    } else if old.kind == Kind::Sound
        && !is_extended
        && !symbol.is_some_and(|symbol| symbol.is(|word| word.sfx().is_some()))
    {
        "is not one of `sfx0` to `sfx10`"
    } else if !is_glyph && index.like(old).any(|found| found.role == Role::Glyph) {
        "is more than one character, and levels are drawn with this name"
    } else if !is_glyph && !is_phrase && !name.chars().all(|c| chars::is_word(c) || is_extended && c == '$') {
        "must be a single character, or else letters, digits and `_`"
    } else {
        return Ok(());
    };
    Err(format!("`{name}` {fault}"))
}
