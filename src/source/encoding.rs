//! Writes text back the way that it was saved.

use encoding_rs::WINDOWS_1252;

use super::{Fix, applied, decode};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Units {
    Utf8,
    Windows1252,
    Utf16Le,
    Utf16Be,
    Utf32Le,
    Utf32Be,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Encoding {
    units: Units,
    /// A byte order mark, or nothing.
    prefix: &'static str,
    /// The Ctrl-Z of a DOS editor, or nothing.
    suffix: &'static str,
}

impl Encoding {
    pub(crate) const PLAIN: Self = Self { units: Units::Utf8, prefix: "", suffix: "" };

    /// The encoding in which `text` is exactly `bytes`. There is none if decoding had to replace a damaged byte.
    pub(crate) fn of(bytes: &[u8], text: &str) -> Option<Self> {
        use Units::*;
        let ends = [("", ""), ("\u{feff}", ""), ("", "\x1a"), ("\u{feff}", "\x1a")];
        [Utf8, Windows1252, Utf16Le, Utf16Be, Utf32Le, Utf32Be]
            .into_iter()
            .flat_map(|units| ends.map(|(prefix, suffix)| Self { units, prefix, suffix }))
            .find(|encoding| encoding.bytes_of(text).is_some_and(|encoded| encoded == bytes))
    }

    /// `None` if the encoding lacks one of the characters, or the bytes would be read as another text.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        self.bytes_of(text).filter(|bytes| reads_as(bytes, text))
    }

    fn bytes_of(self, text: &str) -> Option<Vec<u8>> {
        let text = [self.prefix, text, self.suffix].concat();
        Some(match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Windows1252 => {
                let (bytes, _, lacking) = WINDOWS_1252.encode(&text);
                (!lacking).then_some(bytes)?.into_owned()
            }
            Units::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Units::Utf32Le => text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
            Units::Utf32Be => text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
        })
    }
}

/// The encoding of a file with no mark is a guess, which a change to the file can turn.
fn reads_as(bytes: &[u8], text: &str) -> bool {
    decode(bytes.to_vec()).is_ok_and(|read| read == text)
}

/// Makes the edits without touching any other byte of a file. `text` is what `bytes` decode to.
/// `None` if the file's encoding cannot hold them.
pub(crate) fn edit_bytes(bytes: &[u8], text: &str, edits: &[Fix]) -> Option<Vec<u8>> {
    let wanted = applied(text, edits);
    match Encoding::of(bytes, text) {
        Some(encoding) => encoding.encode(&wanted),
        None => edit_damaged_utf8(bytes, text, edits).filter(|edited| reads_as(edited, &wanted)),
    }
}

/// Keeps the stray bytes, each run of which was read as one replacement character.
fn edit_damaged_utf8(bytes: &[u8], text: &str, edits: &[Fix]) -> Option<Vec<u8>> {
    let marks = usize::from(bytes.starts_with("\u{feff}".as_bytes()));
    let offset = |at: u32| -> usize {
        let widths = bytes.utf8_chunks().flat_map(|chunk| {
            let stray = Some(chunk.invalid().len()).filter(|&length| length > 0);
            chunk.valid().chars().map(char::len_utf8).chain(stray)
        });
        widths.take(marks + text[..at as usize].chars().count()).sum()
    };
    let (mut edited, mut at) = (Vec::new(), 0);
    for edit in edits {
        edited.extend(bytes.get(at..offset(edit.span.start))?);
        edited.extend(edit.replacement.as_bytes());
        at = offset(edit.span.end);
    }
    edited.extend(bytes.get(at..)?);
    Some(edited)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_encoding_is_found_only_if_it_gives_back_every_byte() {
        let wide: Vec<u8> = "\u{feff}é ".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for (before, after) in [
            (&b"\xe9 \x1a"[..], &b"\xe9\x1a"[..]),
            ("\u{feff}é ".as_bytes(), "\u{feff}é".as_bytes()),
            (&wide, &wide[..4]),
        ] {
            assert_eq!(Encoding::of(before, "é ").unwrap().encode("é").unwrap(), after);
        }
        assert_eq!(Encoding::of(b"\xc3\xa9\xff", "é\u{fffd}"), None);
    }

    #[test]
    fn bytes_that_would_pass_for_another_encoding_are_refused() {
        assert_eq!(Encoding::of(b"\xe9", "é").unwrap().encode("Ã©"), None);
    }
}
