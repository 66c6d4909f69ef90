//! Gives a script the standard layout.
//!
//! In PuzzleScript a space or a comment can change what a line means, so no change is trusted: the result is compiled,
//! and only changes that leave the very same game are kept.

mod layout;
mod line;
mod meaning;
#[cfg(test)]
mod tests;

use meaning::Meaning;

use crate::compile::{Compilation, compile};
use crate::source::{Fix, Source, Span, applied};

/// Compilations spent on telling safe changes from unsafe ones, after which the rest are given up.
const TRIALS: usize = 200;
/// Nearly always the first pass does it all, and the second finds nothing.
const PASSES: usize = 4;

/// The script in the standard layout, or `None` if it cannot be played, and so has no meaning to keep.
pub(crate) fn format(compilation: &Compilation) -> Option<String> {
    let meaning = Meaning::of(compilation)?;
    let mut latest = None;
    for _ in 0..PASSES {
        let Compilation { script, diagnostics, .. } = latest.as_ref().unwrap_or(compilation);
        let proposed = layout::edits(script, diagnostics);
        let Some(next) = apply_safely(&script.source, &proposed, &meaning) else { break };
        latest = Some(next);
    }
    Some(latest.as_ref().unwrap_or(compilation).script.source.text().into())
}

/// The same as `format`, as changes to single lines where it can, which let an editor keep its cursor and marks.
pub(crate) fn edits(compilation: &Compilation) -> Option<Vec<Fix>> {
    let (text, formatted) = (compilation.script.source.text(), format(compilation)?);
    let edits = layout::edits(&compilation.script, &compilation.diagnostics);
    Some(match formatted {
        _ if formatted == text => Vec::new(),
        _ if formatted == applied(text, &edits) => edits,
        replacement => vec![Fix { span: Span::new(0..text.len()), replacement }],
    })
}

/// Makes the changes that are safe, if there are any. A run of changes that is not is halved, and each half tried.
fn apply_safely(source: &Source, proposed: &[Fix], meaning: &Meaning) -> Option<Compilation> {
    let (mut accepted, mut result, mut runs) = (Vec::new(), None, vec![proposed]);
    for _ in 0..TRIALS {
        let Some(run) = runs.pop().filter(|run| !run.is_empty()) else { break };
        accepted.extend(run);
        let trial = compile(&source.edited(applied(source.text(), accepted.iter().copied())));
        if Meaning::of(&trial).as_ref() == Some(meaning) {
            result = Some(trial);
            continue;
        }
        accepted.truncate(accepted.len() - run.len());
        if run.len() > 1 {
            let (first, second) = run.split_at(run.len() / 2);
            runs.extend([second, first]);
        }
    }
    result
}
