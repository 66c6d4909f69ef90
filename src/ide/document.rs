//! A script's text, and what is known of it.

use std::cell::OnceCell;

use crate::compile::{Compilation, Listing, compile, compile_with_listing};
use crate::source::{Diagnostic, Source, Span};
use crate::syntax::{Keyword, Script};
use crate::tools::index::Index;
use crate::tools::lint::lint;
use crate::tools::solutions;

/// Everything that follows from the text is worked out when it is first asked for.
pub(crate) struct Document {
    pub(crate) source: Source,
    compilation: OnceCell<Compilation>,
    index: OnceCell<Index>,
    lints: OnceCell<Vec<Diagnostic>>,
    listing: OnceCell<Listing>,
    /// The end of each character that is not ASCII, with how many more bytes than UTF-16 units the text has up to there.
    surplus: OnceCell<Vec<(u32, u32)>>,
}

impl Document {
    pub(crate) fn new(source: Source) -> Self {
        let (compilation, index, lints, listing, surplus) = Default::default();
        Self { source, compilation, index, lints, listing, surplus }
    }

    pub(crate) fn compilation(&self) -> &Compilation {
        self.compilation.get_or_init(|| compile(&self.source))
    }

    pub(crate) fn script(&self) -> &Script {
        &self.compilation().script
    }

    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.script()))
    }

    /// None while there are errors, since a rule that is half typed makes much else look unused.
    pub(crate) fn lints(&self) -> &[Diagnostic] {
        let compilation = self.compilation();
        self.lints.get_or_init(|| {
            if compilation.errors().next().is_none() {
                [lint(compilation), solutions::check(compilation)].concat()
            } else {
                Vec::new()
            }
        })
    }

    pub(crate) fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| compile_with_listing(&self.source).1)
    }

    fn surplus(&self) -> &[(u32, u32)] {
        self.surplus.get_or_init(|| {
            let wide = self.source.text().char_indices().filter(|(_, c)| !c.is_ascii());
            let totals = wide.scan(0, |total, (at, c)| {
                *total += (c.len_utf8() - c.len_utf16()) as u32;
                Some(((at + c.len_utf8()) as u32, *total))
            });
            totals.collect()
        })
    }

    /// Editors count in UTF-16 units.
    pub(crate) fn units_before(&self, offset: u32) -> u32 {
        let passed = self.surplus().partition_point(|&(end, _)| end <= offset);
        offset - passed.checked_sub(1).map_or(0, |last| self.surplus()[last].1)
    }

    /// The offset of the character that so many UTF-16 units come before, or else of the end.
    pub(crate) fn offset_after(&self, units: u32) -> u32 {
        let passed = self.surplus().partition_point(|&(end, surplus)| end - surplus <= units);
        let offset = units.saturating_add(passed.checked_sub(1).map_or(0, |last| self.surplus()[last].1));
        self.source.text().floor_char_boundary(offset as usize) as u32
    }

    /// The heading that `offset` lies under. `None` is the prelude.
    pub(crate) fn section_at(&self, offset: u32) -> Option<Keyword> {
        self.script().headings.iter().rfind(|heading| heading.span.start <= offset).map(|heading| heading.keyword)
    }

    pub(crate) fn line_at(&self, offset: u32) -> Span {
        self.source.line_span(self.source.line_of(offset))
    }

    pub(crate) fn is_in_comment(&self, offset: u32) -> bool {
        let comments = &self.script().comments;
        // A `//` comment has no closing sign, so the end of its line is still in it.
        let is_open = |comment: &Span| self.source.slice(*comment).starts_with("//");
        let next =
            comments.partition_point(|comment| comment.end < offset || comment.end == offset && !is_open(comment));
        comments.get(next).is_some_and(|comment| comment.start < offset)
    }
}
