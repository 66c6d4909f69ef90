//! Changes to a script's text.

use super::Span;

/// Puts new text in place of a stretch of a script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fix {
    pub(crate) span: Span,
    pub(crate) replacement: String,
}

/// `edits` are in order, and do not overlap.
pub(crate) fn applied<'a>(text: &str, edits: impl IntoIterator<Item = &'a Fix>) -> String {
    let (mut result, mut at) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result.extend([&text[at..edit.span.start as usize], &edit.replacement]);
        at = edit.span.end as usize;
    }
    result + &text[at..]
}
