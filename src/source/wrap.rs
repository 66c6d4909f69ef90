//! How the title and message screens break a text into lines.

use super::chars;

pub(crate) const COLUMNS: usize = 34;

/// Whether a character, or a UTF-16 unit, takes one column and not two.
pub(crate) fn is_narrow(code: impl Into<u32>) -> bool {
    matches!(code.into(),
        0x20..=0x7e | 0xa1..=0xac | 0xae..=0xb1 | 0xb7 | 0xba | 0xbb | 0xbf..=0x17e | 0x192 | 0x2dc | 0x401
        | 0x410..=0x44f | 0x451 | 0x1e9e | 0x2013 | 0x2014 | 0x2018..=0x201a | 0x201c..=0x201e | 0x2020..=0x2022
        | 0x2026 | 0x2030 | 0x2039 | 0x203a | 0x20ac | 0x2122 | 0x263a)
}

/// Breaks after white space where it can. A line keeps that space, so it may be one longer than `width`.
pub(crate) fn lines<T>(mut text: &[T], width: usize, is_space: impl Fn(&T) -> bool) -> Vec<&[T]> {
    let (width, mut lines) = (width.max(1), Vec::new());
    while text.len() > width {
        let (line, rest) = text.split_at((1..=width).rfind(|&at| is_space(&text[at])).map_or(width, |at| at + 1));
        lines.push(line);
        text = rest;
    }
    lines.extend((!text.is_empty()).then_some(text));
    lines
}

/// With `widen`, a wide character takes two columns.
pub(crate) fn line_count(text: &str, widen: bool) -> usize {
    let mut spaces = Vec::with_capacity(text.len());
    for unit in text.encode_utf16() {
        spaces.push(char::from_u32(unit.into()).is_some_and(chars::is_space));
        spaces.extend((widen && !is_narrow(unit)).then_some(true));
    }
    lines(&spaces, COLUMNS, |&is_space| is_space).len()
}
