//! An open file, and the protocol's way of counting places in it.

use serde::{Deserialize, Serialize};

use crate::ide::Document;
use crate::source::{Fix, Source, Span, applied};

/// From 0, and in UTF-16 units.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Position {
    pub(super) line: u32,
    pub(super) character: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Range {
    pub(super) start: Position,
    pub(super) end: Position,
}

#[derive(Deserialize)]
pub(super) struct Change {
    range: Option<Range>,
    text: String,
}

pub(super) struct OpenFile {
    /// As the editor spells it. Editors differ over what to escape, and nothing here needs to read it.
    pub(super) uri: String,
    pub(super) version: Option<i64>,
    pub(super) document: Document,
}

impl OpenFile {
    pub(super) fn new(uri: String, version: Option<i64>, text: String) -> Self {
        Self { uri, version, document: Document::new(Source::new(text)) }
    }

    pub(super) fn change(&mut self, version: Option<i64>, Change { range, text }: Change) {
        let text = match range {
            Some(range) => applied(self.document.source.text(), [&Fix { span: self.span(range), replacement: text }]),
            None => text,
        };
        *self = Self::new(self.uri.clone(), version, text);
    }

    /// A place past the end of its line or of the text is taken to be that end.
    pub(super) fn offset(&self, position: Position) -> u32 {
        let line = self.document.source.line_span(position.line.saturating_add(1));
        let mut units = 0;
        let mut characters = self.document.source.slice(line).char_indices();
        let found = characters.find(|(_, c)| {
            units += c.len_utf16();
            units > position.character as usize
        });
        found.map_or(line.end, |(at, _)| line.start + at as u32)
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span { start: start.min(end), end: start.max(end) }
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        let line = self.document.source.line_of(offset);
        Position {
            line: line - 1,
            character: self.document.units_before(offset)
                - self.document.units_before(self.document.source.line_span(line).start),
        }
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }
}
