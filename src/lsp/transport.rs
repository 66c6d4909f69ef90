//! Reads and writes messages. Unlike the reader of `lsp-server`, this one carries on after a bad message.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

const LENGTH_HEADER: &str = "content-length:";

/// The next message, or why it is none. `None` is the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> Option<Result<Value, String>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The header may follow the unread remains of a message whose length was wrong.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse::<u64>().ok();
        } else if line.trim().is_empty() {
            break;
        }
    }
    let Some(length) = length else { return Some(Err("a message has no usable Content-Length".into())) };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    let body = String::from_utf8_lossy(&body);
    let parsed = serde_json::from_str(&body).or_else(|_| serde_json::from_str(&without_lone_surrogates(&body)));
    Some(parsed.map_err(|error| format!("a message is not JSON: {error}")))
}

pub(super) fn write(output: &mut impl Write, mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// An editor can hold half of a surrogate pair, which no Rust string can. U+FFFD takes the same room.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_lone) = match unit(rest) {
            Some(0xd800..0xdc00) if matches!(unit(&rest[6..]), Some(0xdc00..0xe000)) => (12, false),
            Some(0xd800..0xe000) => (6, true),
            _ => (rest.ceil_char_boundary(2), false),
        };
        mended.push_str(if is_lone { "\\ufffd" } else { &rest[..length] });
        rest = &rest[length..];
    }
    mended + rest
}
