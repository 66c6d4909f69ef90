//! A script's decoded text, and its lines.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Language, Span};

/// A script's text. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    text: String,
    /// Chosen from outside the script, and so beyond doubt.
    language: Option<Language>,
    /// A script with nothing to report never needs these.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self::in_language(text, None)
    }

    /// With `None`, the text decides.
    pub(crate) fn in_language(text: impl Into<String>, language: Option<Language>) -> Self {
        Self(Arc::new(Shared { text: text.into(), language, line_starts: OnceLock::new() }))
    }

    /// Another version of this script, to be read as this one is.
    pub(crate) fn edited(&self, text: impl Into<String>) -> Self {
        Self::in_language(text, self.language())
    }

    pub(crate) fn language(&self) -> Option<Language> {
        self.0.language
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.0.text[span.range()]
    }

    /// The line that holds a byte, from 1.
    pub(crate) fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// A line, counted from 1, without its line end. Past the last line it is empty.
    pub(crate) fn line_span(&self, line: u32) -> Span {
        let text = self.text();
        let start = self.line_starts().get(line.saturating_sub(1) as usize).map_or(text.len(), |&at| at as usize);
        let length = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..]).unwrap_or(text.len() - start);
        Span::new(start..start + length)
    }

    fn line_starts(&self) -> &[u32] {
        self.0.line_starts.get_or_init(|| line_ranges(self.text()).map(|line| line.start as u32).collect())
    }
}

/// The lines of a text, which end at LF, CR LF or CR. What follows the last line end is a line, even if empty.
pub(crate) fn line_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|length| start + length);
        next = end.map(|end| end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 });
        Some(start..end.unwrap_or(bytes.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_at_lf_crlf_and_cr_only() {
        let source = Source::new("a\r\nb\rc\u{2028}d\ne");
        let lines: Vec<_> = (1..=5).map(|line| source.slice(source.line_span(line))).collect();
        assert_eq!(lines, ["a", "b", "c\u{2028}d", "e", ""]);
        assert_eq!([0, 2, 3, 5].map(|offset| source.line_of(offset)), [1, 1, 2, 3]);
    }
}
