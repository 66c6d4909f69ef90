//! From the bytes that an editor saved to text, and back.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// DOS editors end a file with it.
const CTRL_Z: char = '\x1a';
/// A text has at most one control character, other than white space, in this many of its first bytes.
const BYTES_PER_CONTROL: usize = 25;
const SAMPLE: usize = 1024;

pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
}

/// How a file was saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Encoding {
    kind: &'static encoding_rs::Encoding,
    has_mark: bool,
    has_ctrl_z: bool,
    /// Some bytes were not valid, and are not in the text.
    is_damaged: bool,
}

impl Decoded {
    /// Reads what a byte order mark names, else UTF-8 if the bytes are that, else Windows-1252.
    pub(crate) fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        let (text, kind, is_damaged) = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
        let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        let encoding = Encoding { kind, has_mark, has_ctrl_z: text.ends_with(CTRL_Z), is_damaged };
        let text = text.strip_suffix(CTRL_Z).unwrap_or(&text);
        let controls = text.bytes().take(SAMPLE).filter(|byte| matches!(byte, ..b'\t' | 0x0e..b' ')).count();
        if controls * BYTES_PER_CONTROL > text.len().min(SAMPLE) {
            return Err("it is not plain text; if it is UTF-32, or UTF-16 with no byte order mark, save it as UTF-8");
        }
        Ok(Self { text: text.to_owned(), encoding })
    }
}

impl Encoding {
    pub(crate) const PLAIN: Self = Self { kind: UTF_8, has_mark: false, has_ctrl_z: false, is_damaged: false };

    /// Why the text may not be what its author wrote.
    pub(crate) fn doubt(self) -> Option<String> {
        if self.is_damaged {
            Some(format!("some of it is not valid {}, and is read as \u{fffd}", self.kind.name()))
        } else {
            let assumed = "it is not UTF-8, so it is read as Windows-1252; if its letters look wrong, save it as UTF-8";
            (self.kind == WINDOWS_1252).then(|| assumed.to_owned())
        }
    }

    /// `None` if bytes of the file would be lost, or the result would not be read back as `text`.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mut whole = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        whole.extend(self.has_ctrl_z.then_some(CTRL_Z));
        // encoding_rs reads UTF-16, but does not write it.
        let bytes: Vec<u8> = match self.kind {
            kind if kind == UTF_16LE => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            kind if kind == UTF_16BE => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            kind => kind.encode(&whole).0.into_owned(),
        };
        (!self.is_damaged && Decoded::new(&bytes).ok()?.text == text).then_some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_written_back_as_it_was_saved_or_not_at_all() {
        let saved = |bytes: &[u8], text| Decoded::new(bytes).unwrap().encoding.encode(text);
        assert_eq!(saved(b"\xe9 \x1a", "é").unwrap(), b"\xe9\x1a");
        assert_eq!(saved("\u{feff}é ".as_bytes(), "é").unwrap(), "\u{feff}é".as_bytes());
        assert_eq!(saved(b"\xfe\xff\0\xe9\0 ", "é").unwrap(), b"\xfe\xff\0\xe9");
        assert_eq!([saved(b"\xe9", "Ã©"), saved(b"\xe9", "я"), saved(b"\xef\xbb\xbf\xff", "a")], [None, None, None]);
    }
}
