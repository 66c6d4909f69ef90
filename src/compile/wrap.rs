//! How many lines a text takes on the title and message screens.

use crate::source::chars;

const COLUMNS: usize = 34;

/// Whether a UTF-16 unit takes one column, not two.
fn is_narrow(unit: u16) -> bool {
    matches!(unit,
        0x20..=0x7e | 0xa1..=0xac | 0xae..=0xb1 | 0xb7 | 0xba | 0xbb | 0xbf..=0x17e | 0x192 | 0x2dc | 0x401
        | 0x410..=0x44f | 0x451 | 0x1e9e | 0x2013 | 0x2014 | 0x2018..=0x201a | 0x201c..=0x201e | 0x2020..=0x2022
        | 0x2026 | 0x2030 | 0x2039 | 0x203a | 0x20ac | 0x2122 | 0x263a)
}

/// With `widen`, a wide character takes two columns.
pub(super) fn line_count(text: &str, widen: bool) -> usize {
    let mut spaces = Vec::with_capacity(text.len());
    for unit in text.encode_utf16() {
        spaces.push(char::from_u32(unit.into()).is_some_and(chars::is_space));
        spaces.extend((widen && !is_narrow(unit)).then_some(true));
    }
    let mut rest = &spaces[..];
    let mut lines = 0;
    while rest.len() > COLUMNS {
        rest = &rest[(1..=COLUMNS).rfind(|&at| rest[at]).map_or(COLUMNS, |at| at + 1)..];
        lines += 1;
    }
    lines + usize::from(!rest.is_empty())
}
