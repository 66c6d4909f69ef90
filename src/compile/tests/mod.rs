//! Tests of the whole way from text to game. Most are a few lines, added to one small script.

mod base;
mod explanations;
mod extensions;
mod forks;
mod rules;
mod source;
mod worlds;

use super::*;
use crate::source::explanation::Explanation;
use base::BASE;
pub(crate) use base::with;

/// Scripts without a fault that use all of the classic language, all of pzl's extensions, and all of the forks'.
pub(crate) const CLASSIC: &str = include_str!("classic.pzl");
pub(crate) const EXTENDED: &str = include_str!("extended.pzl");
pub(crate) const FORK: &str = include_str!("fork.pzl");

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
