//! Edits a file's text without touching any other byte of it.

use std::ops::Range;

use crate::source::decode;
use crate::tools::format::Encoding;

/// Puts new text in place of a range of the decoded text.
pub(super) struct Edit {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

/// `edits` are in order, and do not overlap.
pub(super) fn edit_text(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut at) = (String::new(), 0);
    for edit in edits {
        edited.extend([&text[at..edit.range.start], &edit.text]);
        at = edit.range.end;
    }
    edited + &text[at..]
}

/// Makes the edits in the file's own encoding. `text` is what `bytes` decode to.
/// `None` if that encoding cannot hold them.
pub(super) fn edit_bytes(bytes: &[u8], text: &str, edits: &[Edit]) -> Option<Vec<u8>> {
    let wanted = edit_text(text, edits);
    let edited = match Encoding::of(bytes, text) {
        Some(encoding) => encoding.encode(&wanted),
        None => edit_damaged_utf8(bytes, text, edits),
    };
    edited.filter(|edited| decode(edited.clone()).is_ok_and(|read| read == wanted))
}

/// Keeps the stray bytes, each run of which was read as one replacement character.
fn edit_damaged_utf8(bytes: &[u8], text: &str, edits: &[Edit]) -> Option<Vec<u8>> {
    let offset = |at: usize| -> usize {
        let widths = bytes.utf8_chunks().flat_map(|chunk| {
            let stray = Some(chunk.invalid().len()).filter(|&length| length > 0);
            chunk.valid().chars().map(char::len_utf8).chain(stray)
        });
        widths.take(usize::from(bytes.starts_with("\u{feff}".as_bytes())) + text[..at].chars().count()).sum()
    };
    let (mut edited, mut at) = (Vec::new(), 0);
    for edit in edits {
        edited.extend([bytes.get(at..offset(edit.range.start))?, edit.text.as_bytes()].concat());
        at = offset(edit.range.end);
    }
    Some([&edited, bytes.get(at..)?].concat())
}
