//! Text as columns. A character that needs two is followed by a space, so that every character takes one.

use crate::source::chars;
use crate::source::wrap::{is_narrow, lines};

/// As a title or a message is measured: two columns for each UTF-16 unit that is not narrow.
pub(super) fn classic_columns(text: &str) -> Vec<char> {
    spaced(text, classic_width)
}

fn classic_width(character: char) -> usize {
    if is_narrow(character) { 1 } else { 2 * character.len_utf16() }
}

/// The text that `classic_columns` was given.
pub(super) fn uncolumned(columns: &[char]) -> String {
    let starts = std::iter::successors(Some(0), |&at: &usize| Some(at + classic_width(*columns.get(at)?)));
    starts.filter_map(|at| columns.get(at)).collect()
}

/// As the player's own screens measure it: two columns only where a font is likely to need them.
pub(super) fn columns(text: &str) -> Vec<char> {
    spaced(text, |character| if matches!(u32::from(character), ..0x900 | 0x1e00..0x2200) { 1 } else { 2 })
}

fn spaced(text: &str, width: impl Fn(char) -> usize) -> Vec<char> {
    text.chars()
        .flat_map(|character| std::iter::once(character).chain(std::iter::repeat_n(' ', width(character) - 1)))
        .collect()
}

/// Breaks after white space where it can. A line keeps that space, so it may be one longer than `width`.
pub(super) fn wrap(text: &[char], width: usize) -> Vec<&[char]> {
    lines(text, width.max(1), |&character| chars::is_space(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(text: &str) -> Vec<usize> {
        wrap(&classic_columns(text), 34).iter().map(|line| line.len()).collect()
    }

    #[test]
    fn a_line_keeps_the_space_that_it_breaks_at() {
        assert_eq!(lengths(&format!("{} b", "a".repeat(34))), [35, 1]);
        assert_eq!(lengths(&"a".repeat(70)), [34, 34, 2]);
        assert!(lengths("").is_empty());
    }

    #[test]
    fn wide_characters_take_two_columns_and_can_be_broken_after() {
        assert_eq!(lengths(&"あ".repeat(20)), [34, 6]);
        assert_eq!(lengths("é😀"), [5]);
    }
}
