//! Definitions, references and renaming.

use super::document::Document;
use crate::compile::compile;
use crate::game::PREDEFINED_COUNTERS;
use crate::source::{Diagnostic, Fix, Source, applied, chars};
use crate::syntax::Keyword;
use crate::tools::index::{Kind, Occurrence, Role};

/// Every place that names the same thing as the one at `offset`.
pub(crate) fn occurrences(document: &Document, offset: u32) -> impl Iterator<Item = Occurrence> {
    document.index().at(offset).into_iter().flat_map(|found| document.index().like(found))
}

pub(crate) fn definitions(document: &Document, offset: u32) -> impl Iterator<Item = Occurrence> {
    occurrences(document, offset).filter(|found| found.role == Role::Definition)
}

/// The name at `offset`, or why it cannot be renamed.
pub(crate) fn renamable(document: &Document, offset: u32) -> Result<Occurrence, String> {
    let found = document.index().at(offset).ok_or("there is no name here")?;
    let written = document.source.slice(found.span);
    let is_fixed = match found.kind {
        Kind::Object => found.symbol == Keyword::Player || found.symbol == Keyword::Background,
        Kind::Counter => PREDEFINED_COUNTERS.contains(&document.script().text(found.symbol)),
        Kind::Subroutine | Kind::Sound => false,
    };
    match definitions(document, offset).count() {
        _ if is_fixed => Err(format!("`{written}` is a name that the language itself gives a meaning to")),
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
    let (before, after) = (document.compilation(), compile(&Source::new(applied(document.source.text(), &fixes))));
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
    let symbol = script.symbols.find(&name.to_lowercase());
    let is_taken =
        |found: &Occurrence| found.kind == old.kind && Some(found.symbol) == symbol && found.symbol != old.symbol;
    let is_glyph = name.to_lowercase().encode_utf16().count() == 1;
    let fault = if name.is_empty() || name.contains(|c: char| chars::is_space(c) || c.is_control() || "()=".contains(c))
    {
        "cannot be a name, which has no spaces, round brackets or `=`"
    } else if index.all().iter().any(is_taken) {
        "is in use already"
    } else if old.kind == Kind::Counter && PREDEFINED_COUNTERS.contains(&&*name.to_lowercase()) {
        "is a counter that every game has"
    } else if old.kind == Kind::Sound && !symbol.is_some_and(|symbol| symbol.is(|word| word.sfx().is_some())) {
        "is not one of `sfx0` to `sfx10`"
    } else if !is_glyph && index.like(old).any(|found| found.role == Role::Glyph) {
        "is more than one character, and levels are drawn with this name"
    } else if !is_glyph && !name.chars().all(chars::is_word) {
        "must be a single character, or else letters, digits and `_`"
    } else {
        return Ok(());
    };
    Err(format!("`{name}` {fault}"))
}
