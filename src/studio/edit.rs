//! Places in the text and changes to it, as the page's editor takes them.

use serde::Serialize;

use crate::ide::Document;
use crate::source::{Fix, Span};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Range {
    pub(super) from: u32,
    pub(super) to: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Edit {
    from: u32,
    to: u32,
    insert: String,
}

pub(super) fn range(document: &Document, span: Span) -> Range {
    Range { from: document.units_before(span.start), to: document.units_before(span.end) }
}

pub(super) fn edits<'a>(document: &Document, fixes: impl IntoIterator<Item = &'a Fix>) -> Vec<Edit> {
    let edit = |fix: &Fix| {
        let Range { from, to } = range(document, fix.span);
        Edit { from, to, insert: fix.replacement.clone() }
    };
    fixes.into_iter().map(edit).collect()
}
