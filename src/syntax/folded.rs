//! A script in lower case, which is how it is read.

use std::ops::Range;

use crate::source::{Source, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Folded {
    source: Source,
    text: String,
    /// The offsets here and in the source after each letter whose lower case has another length, such as `İ`.
    shifts: Vec<[usize; 2]>,
}

const HERE: usize = 0;
const SOURCE: usize = 1;

/// The latest letters beyond ASCII, each with its lower case. Levels repeat a few glyphs thousands of times.
#[derive(Default)]
struct Letters([(char, char); 32]);

impl Letters {
    /// `None` if the lower case has another length, or depends on the neighbours as that of `Σ` does. ASCII is left alone.
    #[inline]
    fn lower(&mut self, c: char) -> Option<char> {
        if c.is_ascii() {
            return Some(c);
        }
        let place = c as usize % self.0.len();
        let known = &mut self.0[place];
        if known.0 != c {
            let mut lower = c.to_lowercase();
            *known =
                (c, lower.next().filter(|first| lower.len() == 0 && first.len_utf8() == c.len_utf8() && c != 'Σ')?);
        }
        Some(known.1)
    }
}

impl Folded {
    pub(super) fn new(source: &Source) -> Self {
        let raw = source.text();
        let mut folded = Self { source: source.clone(), text: String::with_capacity(raw.len()), shifts: Vec::new() };
        let (mut start, mut letters) = (0, Letters::default());
        // Few lines are more than ASCII, and only those need the slow rules of Unicode.
        let line_ends = (!raw.is_ascii()).then(|| memchr::memchr_iter(b'\n', raw.as_bytes()));
        for end in line_ends.into_iter().flatten().chain([raw.len()]) {
            match &raw[start..end] {
                line if line.is_ascii() => folded.text.push_str(line),
                line if line.chars().all(|c| letters.lower(c).is_some()) => {
                    folded.text.extend(line.chars().filter_map(|c| letters.lower(c)));
                }
                line => folded.add_unicode(line, start),
            }
            start = end;
        }
        folded.text.make_ascii_lowercase();
        folded
    }

    fn add_unicode(&mut self, line: &str, start: usize) {
        let mut last = [self.text.len(), start];
        for (at, c) in line.char_indices().filter(|(_, c)| !c.is_ascii()) {
            let length: usize = c.to_lowercase().map(char::len_utf8).sum();
            if length != c.len_utf8() {
                last = [last[HERE] + (start + at - last[SOURCE]) + length, start + at + c.len_utf8()];
                self.shifts.push(last);
            }
        }
        self.text.push_str(&line.to_lowercase());
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The lower case of a stretch of the source.
    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[self.range(span)]
    }

    /// Where a stretch of this text is in the source.
    #[inline]
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        if self.shifts.is_empty() { Span::new(range) } else { Span::new(self.shift(range, HERE, self.source.text())) }
    }

    pub(crate) fn range(&self, span: Span) -> Range<usize> {
        if self.shifts.is_empty() { span.range() } else { self.shift(span.range(), SOURCE, &self.text) }
    }

    #[cold]
    fn shift(&self, range: Range<usize>, from: usize, target: &str) -> Range<usize> {
        let moved = |offset: usize| {
            let earlier = &self.shifts[..self.shifts.partition_point(|shift| shift[from] <= offset)];
            let base = earlier.last().unwrap_or(&[0, 0]);
            target.floor_char_boundary(base[1 - from] + (offset - base[from]))
        };
        moved(range.start)..moved(range.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_folds_as_the_standard_library_has_it() {
        let text: String = ('\u{80}'..'\u{1f000}').map(|c| format!("A{c}é {c}B\n")).collect();
        let source = Source::new(text);
        assert!(Folded::new(&source).text() == source.text().to_lowercase());
    }
}
