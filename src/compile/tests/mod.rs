//! Tests of the whole way from text to game. Most are a few lines, added to one small script.

mod explanations;
mod extensions;
mod limits;
mod rules;
mod source;

use super::*;
use crate::source::explanation::Explanation;
use crate::syntax::Keyword;

const BASE: &str = include_str!("base.pzl");
/// Scripts without a fault that use all of the classic language, and all of the extensions.
pub(crate) const CLASSIC: &str = include_str!("classic.pzl");
pub(crate) const EXTENDED: &str = include_str!("extended.pzl");

/// The prelude and the seven sections, without their headings.
fn sections(script: &str) -> [Option<String>; 8] {
    let mut sections: [Option<String>; 8] = Default::default();
    let mut current = 0;
    for line in script.lines() {
        match Keyword::texts(Keyword::is_heading).position(|heading| heading.to_uppercase() == line) {
            Some(heading) => (current, sections[heading + 1]) = (heading + 1, Some(String::new())),
            None => sections[current].get_or_insert_default().extend([line, "\n"]),
        }
    }
    sections
}

/// The base script with more lines in its sections. Layers replace the base's; without any, new objects share one.
pub(crate) fn with(additions: &str) -> String {
    const OBJECTS: usize = 1;
    const LAYERS: usize = 4;
    let (mut base, added) = (sections(BASE).map(Option::unwrap_or_default), sections(additions));
    match (&added[LAYERS], &added[OBJECTS]) {
        (Some(_), _) => base[LAYERS].clear(),
        (None, Some(objects)) => base[LAYERS] += objects.split_whitespace().next().unwrap_or_default(),
        (None, None) => {}
    }
    let headings = std::iter::once(String::new())
        .chain(Keyword::texts(Keyword::is_heading).map(|text| text.to_uppercase() + "\n"));
    if added[0].as_ref().is_some_and(|prelude| prelude.starts_with("title")) {
        base[0].clear();
    }
    headings
        .zip(base)
        .zip(added)
        .map(|((heading, base), added)| format!("{heading}{base}\n{}", added.unwrap_or_default()))
        .collect()
}

/// An example is a whole script, or a change to lines of the base, or else additions to it.
pub(crate) fn example(text: &str, explanation: &Explanation) -> String {
    let repeated = text
        .strip_suffix("(and 30 more such lines)")
        .map(|start| format!("{start}{}", format!("{}\n", start.lines().last().unwrap_or_default()).repeat(30)));
    match repeated.as_deref().unwrap_or(text) {
        whole if whole.starts_with("OBJECTS") && whole.contains("SOUNDS") => whole.to_owned(),
        changed if BASE.contains(explanation.right) => BASE.replacen(explanation.right, changed, 1),
        added => with(added),
    }
}

pub(crate) fn wrong_example(explanation: &Explanation) -> String {
    example(explanation.wrong, explanation)
}

fn compiled(script: &str) -> Compilation {
    compile(&Source::new(script))
}

fn codes(script: &str) -> Vec<&'static str> {
    compiled(script).diagnostics.iter().map(|diagnostic| diagnostic.code.name).collect()
}

/// The game of the base script with additions, which may have errors.
fn survivor(additions: &str) -> Arc<Game> {
    let compilation = compiled(&with(additions));
    compilation.game.unwrap_or_else(|| panic!("{:?}", compilation.diagnostics))
}

/// The concrete rules of the base script with additions, from after their line numbers.
fn assembly(additions: &str) -> Vec<String> {
    let (_, listing) = compile_with_listing(&Source::new(with(additions)));
    listing.rules().map(|rule| rule.text.split_once(") ").unwrap().1.to_owned()).collect()
}
