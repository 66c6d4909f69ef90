//! Goes through a script's lines without parsing them, and gives the text that is outside comments.

use crate::source::{chars, line_ranges};

/// What is left of one line, and how deep in comments that is.
pub(super) struct Skim<'t> {
    pub(super) rest: &'t str,
    depth: u32,
    slashes: bool,
}

impl<'t> Skim<'t> {
    /// With `slashes`, `//` opens a comment too.
    pub(super) fn new(slashes: bool) -> Self {
        Self { rest: "", depth: 0, slashes }
    }

    pub(super) fn slashes(&self) -> bool {
        self.slashes
    }

    pub(super) fn in_comment(&self) -> bool {
        self.depth > 0
    }

    /// Passes white space and comments, and returns whether the line has more.
    #[inline]
    pub(super) fn reach_text(&mut self) -> bool {
        loop {
            if self.depth > 0 {
                self.pass_comment();
            }
            match self.rest.as_bytes() {
                [] => return false,
                [b'(', ..] => (self.rest, self.depth) = (&self.rest[1..], 1),
                [b'/', b'/', ..] if self.slashes => self.rest = "",
                [b'!'..=b'~', ..] => return true,
                _ if self.rest.starts_with(chars::is_space) => {
                    self.rest = self.rest.trim_start_matches(chars::is_space)
                }
                _ => return true,
            }
        }
    }

    fn pass_comment(&mut self) {
        let bytes = self.rest.as_bytes();
        let end = memchr::memchr2_iter(b'(', b')', bytes).find(|&at| {
            self.depth = if bytes[at] == b'(' { self.depth + 1 } else { self.depth - 1 };
            self.depth == 0
        });
        self.rest = end.map_or("", |at| &self.rest[at + 1..]);
    }

    /// The text from here to the next comment.
    #[inline]
    pub(super) fn ahead(&self) -> &'t str {
        &self.rest[..until_comment(self.rest, self.slashes)]
    }

    /// Takes the next stretch of text between comments.
    #[inline]
    pub(super) fn stretch(&mut self) -> Option<&'t str> {
        self.reach_text().then(|| {
            let stretch = self.ahead();
            self.rest = &self.rest[stretch.len()..];
            stretch
        })
    }
}

/// Where the first comment of `text` opens, or its length.
#[inline]
pub(super) fn until_comment(text: &str, slashes: bool) -> usize {
    let end = memchr::memchr(b'(', text.as_bytes()).unwrap_or(text.len());
    if slashes { text[..end].find("//").unwrap_or(end) } else { end }
}

/// Likewise in the prelude and in a level, where only a `//` that starts a word opens one.
pub(super) fn until_spaced_comment(text: &str, slashes: bool) -> usize {
    let end = until_comment(text, false);
    let starts_word = |&at: &usize| at == 0 || text[..at].ends_with(chars::is_space);
    if slashes { text[..end].match_indices("//").map(|(at, _)| at).find(starts_word).unwrap_or(end) } else { end }
}

/// What follows a word that may be the heading TAGS or MAPPINGS. If nothing else is on its line, this is the start of
/// the next line that has any text.
pub(super) fn line_after_lone_word(after: &str, slashes: bool) -> Option<&str> {
    let mut skim = Skim::new(slashes);
    line_ranges(after).enumerate().find_map(|(index, line)| {
        skim.rest = &after[line];
        skim.stretch().map(|text| (index > 0).then_some(text))
    })?
}
