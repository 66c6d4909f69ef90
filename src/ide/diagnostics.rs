//! Diagnostics and their quick fixes.

use super::document::Document;
use crate::source::{Diagnostic, Fix, Span, code};

pub(crate) fn all(document: &Document, lint: bool) -> impl Iterator<Item = &Diagnostic> {
    document.compilation().diagnostics.iter().chain(if lint { document.lints() } else { &[] })
}

/// Whether it is about something that could be left out, which an editor dims.
pub(crate) fn is_needless(diagnostic: &Diagnostic) -> bool {
    [code::UNUSED_OBJECT, code::UNUSED_NAME, code::UNUSED_SOUND, code::NEVER_FIRES].contains(&diagnostic.code)
}

/// All that it says, as one text.
pub(crate) fn message(diagnostic: &Diagnostic) -> String {
    let headline =
        diagnostic.caption.iter().fold(diagnostic.message.clone(), |message, caption| message + ": " + caption);
    diagnostic.hints.iter().fold(headline, |message, hint| message + "\n" + hint)
}

/// The diagnostics on the lines of `asked` that have a fix.
pub(crate) fn fixes(document: &Document, asked: Span, lint: bool) -> impl Iterator<Item = (&Diagnostic, &Fix)> {
    let lines = document.line_at(asked.start).to(document.line_at(asked.end));
    let is_here = move |span: Span| span.start <= lines.end && lines.start <= span.end;
    all(document, lint)
        .filter(move |found| found.span.is_some_and(is_here))
        .filter_map(|found| Some((found, found.fix.as_ref()?)))
}

pub(crate) fn title(document: &Document, fix: &Fix) -> String {
    match (document.source.slice(fix.span).trim(), fix.replacement.trim()) {
        ("", "") if fix.replacement.is_empty() => "Remove the space".into(),
        ("", "") => "Add a space".into(),
        ("", new) => format!("Add `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (old, new) => format!("Change `{old}` to `{new}`"),
    }
}
