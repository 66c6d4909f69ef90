//! Text as columns. A character that needs two is followed by a space, so that every character takes one.

/// The characters that the classic text screens give one column.
fn is_narrow(character: char) -> bool {
    matches!(u32::from(character),
        0x20..=0x7e | 0xa1..=0xac | 0xae..=0xb1 | 0xb7 | 0xba | 0xbb | 0xbf..=0x17e | 0x192 | 0x2dc | 0x401
        | 0x410..=0x44f | 0x451 | 0x1e9e | 0x2013 | 0x2014 | 0x2018..=0x201a | 0x201c..=0x201e | 0x2020..=0x2022
        | 0x2026 | 0x2030 | 0x2039 | 0x203a | 0x20ac | 0x2122 | 0x263a)
}

/// As a title or a message is measured: two columns for each UTF-16 unit that is not narrow.
pub(super) fn classic_columns(text: &str) -> Vec<char> {
    spaced(text, |character| if is_narrow(character) { 1 } else { 2 * character.len_utf16() })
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
pub(super) fn wrap(mut text: &[char], width: usize) -> Vec<&[char]> {
    let (width, mut lines) = (width.max(1), Vec::new());
    while !text.is_empty() {
        let length = match text.len() <= width {
            true => text.len(),
            false => (1..=width).rfind(|&at| text[at].is_whitespace()).map_or(width, |at| at + 1),
        };
        lines.push(&text[..length]);
        text = &text[length..];
    }
    lines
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
