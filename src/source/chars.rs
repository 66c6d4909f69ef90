//! The language's own classes of characters, which differ from Rust's.

use std::borrow::Cow;

use unicode_general_category::{GeneralCategory, get_general_category};

/// White space within a line. It includes the byte order mark, and leaves out U+0085.
pub(crate) fn is_space(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | '\x0b' | '\x0c' | '\u{a0}' | '\u{1680}' | '\u{2000}'
            ..='\u{200a}' | '\u{2028}' | '\u{2029}' | '\u{202f}' | '\u{205f}' | '\u{3000}' | '\u{feff}'
    )
}

/// A letter, a digit or `_`. Combining marks are not part of a word.
pub(crate) fn is_word(c: char) -> bool {
    use GeneralCategory::*;
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || c == '_';
    }
    matches!(
        get_general_category(c),
        UppercaseLetter
            | LowercaseLetter
            | TitlecaseLetter
            | ModifierLetter
            | OtherLetter
            | DecimalNumber
            | LetterNumber
            | OtherNumber
    )
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// A glyph as the game knows it.
pub(crate) fn fold(glyph: char) -> char {
    glyph.to_lowercase().next().unwrap_or(glyph)
}

/// The cells of a level's row in the extended language, each with its offset. An emoji is one, however many
/// characters spell it, and white space is none.
pub(crate) fn cells(row: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_flag = |c: char| matches!(c, '\u{1f1e6}'..='\u{1f1ff}');
    let modifies = |c: char| matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{200d}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}');
    let mut rest = row.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = rest.find(|&(_, c)| !is_space(c))?;
        let mut last = rest.next_if(|&(_, c)| is_flag(first) && is_flag(c)).map_or(first, |(_, c)| c);
        while let Some((_, c)) = rest.next_if(|&(_, c)| modifies(c) || last == '\u{200d}' && !is_space(c)) {
            last = c;
        }
        Some((start, &row[start..rest.peek().map_or(row.len(), |&(end, _)| end)]))
    })
}

/// An accent that is stored after its letter, as some programs save `é`. It ends a word, though it looks like part of one.
pub(crate) fn is_mark(c: char) -> bool {
    !c.is_ascii() && get_general_category(c) == GeneralCategory::NonspacingMark
}

/// What to do about such a mark.
pub(crate) const COMPOSE: &str =
    "type the accented letter again as one character, or save the file in Unicode's NFC form";

/// A character that could drive a terminal, break a line or reorder the text round it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with a mark in place of each such character, but for tabs and line feeds.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| is_unprintable(c) && c != '\n' && c != '\t';
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}
