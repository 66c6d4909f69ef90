//! An open script: its text, what is known of it, and the protocol's way of counting places in it.

use std::cell::OnceCell;

use lsp_types::{Location, Position, Range, TextDocumentContentChangeEvent, Uri};

use crate::compile::{Compilation, Listing, compile, compile_with_listing};
use crate::source::{Diagnostic, Source, Span};
use crate::syntax::{Keyword, Script};
use crate::tools::index::Index;
use crate::tools::lint::lint;

/// Everything that follows from the text is worked out when it is first asked for.
pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) source: Source,
    compilation: OnceCell<Compilation>,
    index: OnceCell<Index>,
    lints: OnceCell<Vec<Diagnostic>>,
    listing: OnceCell<Listing>,
    /// The end of each character that is not ASCII, with how many more bytes than UTF-16 units the text has up to there.
    surplus: OnceCell<Vec<(u32, u32)>>,
}

impl Document {
    pub(super) fn new(uri: Uri, version: i32, text: String) -> Self {
        let (compilation, index, lints, listing, surplus) = Default::default();
        Self { uri, version, source: Source::new(text), compilation, index, lints, listing, surplus }
    }

    pub(super) fn change(&mut self, version: i32, change: TextDocumentContentChangeEvent) {
        let text = match change.range.map(|range| self.span(range)) {
            Some(span) => {
                let old = self.source.text();
                [&old[..span.start as usize], &change.text, &old[span.end as usize..]].concat()
            }
            None => change.text,
        };
        *self = Self::new(self.uri.clone(), version, text);
    }

    pub(super) fn compilation(&self) -> &Compilation {
        self.compilation.get_or_init(|| compile(&self.source))
    }

    pub(super) fn script(&self) -> &Script {
        &self.compilation().script
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.script()))
    }

    /// None while there are errors, since a rule that is half typed makes much else look unused.
    pub(super) fn lints(&self) -> &[Diagnostic] {
        let compilation = self.compilation();
        self.lints.get_or_init(|| if compilation.errors().next().is_none() { lint(compilation) } else { Vec::new() })
    }

    pub(super) fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| compile_with_listing(&self.source).1)
    }

    /// The heading that `offset` lies under. `None` is the prelude.
    pub(super) fn section_at(&self, offset: u32) -> Option<Keyword> {
        self.script().headings.iter().rfind(|heading| heading.span.start <= offset).map(|heading| heading.keyword)
    }

    pub(super) fn line_at(&self, offset: u32) -> Span {
        self.source.line_span(self.source.line_of(offset))
    }

    pub(super) fn is_in_comment(&self, offset: u32) -> bool {
        let comments = &self.script().comments;
        let next = comments.partition_point(|comment| comment.end <= offset);
        comments.get(next).is_some_and(|comment| comment.start < offset)
    }

    /// A place past the end of its line or of the text is taken to be that end.
    pub(super) fn offset(&self, position: Position) -> u32 {
        let line = self.source.line_span(position.line.saturating_add(1));
        let mut units = 0;
        let mut characters = self.source.slice(line).char_indices();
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
        let line = self.source.line_of(offset);
        Position::new(line - 1, self.units_before(offset) - self.units_before(self.source.line_span(line).start))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(super) fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    fn units_before(&self, offset: u32) -> u32 {
        let surplus = self.surplus.get_or_init(|| {
            let wide = self.source.text().char_indices().filter(|(_, c)| !c.is_ascii());
            let totals = wide.scan(0, |total, (at, c)| {
                *total += (c.len_utf8() - c.len_utf16()) as u32;
                Some(((at + c.len_utf8()) as u32, *total))
            });
            totals.collect()
        });
        let passed = surplus.partition_point(|&(end, _)| end <= offset);
        offset - passed.checked_sub(1).map_or(0, |last| surplus[last].1)
    }
}
