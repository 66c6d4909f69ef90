//! Writes text back the way that it was saved.

use encoding_rs::WINDOWS_1252;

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
            .find(|encoding| encoding.encode(text).is_some_and(|encoded| encoded == bytes))
    }

    /// `None` if the encoding lacks one of the characters.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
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
