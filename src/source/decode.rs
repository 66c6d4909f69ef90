//! From the bytes that an editor saved to text.

use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Bytes that are not text. It holds what they seem to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undecodable(&'static str);

impl fmt::Display for Undecodable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "it is {}, not plain text", self.0)
    }
}

impl std::error::Error for Undecodable {}

const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"PK\x03\x04", "a ZIP archive or a word processor's document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x7fELF", "a program"),
    (b"\xd0\xcf\x11\xe0", "a word processor's document"),
];

/// How much of a file is looked at to tell what it is.
const SAMPLE: usize = 1024;
/// A text has at most one control character, other than white space, in this many bytes.
const BYTES_PER_CONTROL: usize = 25;

/// Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else Windows-1252. The mark is dropped.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, Undecodable> {
    if let Some(&(_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Undecodable(kind));
    }
    let mut text = match (utf32(&bytes), Encoding::for_bom(&bytes).or_else(|| unmarked_utf16(&bytes))) {
        (Some(text), _) => text,
        (None, Some((encoding, mark))) => encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned(),
        (None, None) => String::from_utf8(bytes).unwrap_or_else(|not_utf8| eight_bit(not_utf8.as_bytes())),
    };
    // DOS editors end a file with Ctrl-Z.
    if text.ends_with('\x1a') {
        text.pop();
    }
    if is_binary(&text) { Err(Undecodable("binary data")) } else { Ok(text) }
}

fn utf32(bytes: &[u8]) -> Option<String> {
    let (units, _) = bytes.as_chunks::<4>();
    let read = match units.first()? {
        [0xff, 0xfe, 0, 0] | [1..=127, 0, 0, 0] => u32::from_le_bytes,
        [0, 0, 0xfe, 0xff] | [0, 0, 0, 1..=127] => u32::from_be_bytes,
        _ => return None,
    };
    let chars = units.iter().map(|&unit| char::from_u32(read(unit)).unwrap_or(char::REPLACEMENT_CHARACTER));
    Some(chars.skip_while(|&c| c == '\u{feff}').collect())
}

/// Scripts are mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let mostly =
        |high: usize| 2 * units.iter().filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count() > units.len();
    [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find(|&(_, high)| mostly(high)).map(|(encoding, _)| (encoding, 0))
}

/// A UTF-8 file with a stray byte or a cut end is still UTF-8: reading it as Windows-1252 would garble the rest.
fn eight_bit(bytes: &[u8]) -> String {
    let (mut wide, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    let encoding = if wide > broken { UTF_8 } else { WINDOWS_1252 };
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let controls = sample.iter().filter(|byte| **byte < b' ' && !(b'\t'..=b'\r').contains(byte)).count();
    controls * BYTES_PER_CONTROL > sample.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "title Café\r\n";

    #[test]
    fn every_spelling_of_a_text_reads_the_same() {
        let marked = format!("\u{feff}{TEXT}");
        let mut spellings = vec![b"title Caf\xe9\r\n".to_vec()];
        for text in [TEXT, &marked] {
            spellings.push(text.into());
            spellings.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            spellings.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            spellings.push(text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect());
            spellings.push(text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect());
        }
        for bytes in spellings {
            assert_eq!(decode(bytes.clone()).as_deref(), Ok(TEXT), "{bytes:?}");
        }
    }

    #[test]
    fn one_bad_byte_does_not_garble_utf8() {
        assert_eq!(decode(["é é ".as_bytes(), b"\xff"].concat()).unwrap(), "é é \u{fffd}");
    }

    #[test]
    fn pictures_and_binary_data_are_named() {
        assert_eq!(decode(b"\x89PNG\r\n".to_vec()), Err(Undecodable("a PNG picture")));
        assert_eq!(decode((0..=255).collect()), Err(Undecodable("binary data")));
        assert_eq!(decode(vec![0; 64]), Err(Undecodable("binary data")));
    }
}
