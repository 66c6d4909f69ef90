//! What cannot be asked from outside, or not often enough. The other tests of the server are in `tests/tools`.

use std::io::Cursor;

use serde_json::{Value, json};

use super::serve;
use crate::fuzzing::fuzz;
use crate::ide::glossary;
use crate::syntax::Keyword;
use crate::tools::fixtures::{EVERYTHING, damaged};

fn framed(body: impl ToString) -> String {
    format!("Content-Length: {}\r\n\r\n{}", body.to_string().len(), body.to_string())
}

/// What the server says to a stream that does not shut it down.
fn served(stream: String) -> Vec<Value> {
    let mut output = Vec::new();
    assert!(!serve(Cursor::new(stream), &mut output).unwrap());
    let mut rest = str::from_utf8(&output).unwrap();
    let next = || {
        let (length, after) = rest.strip_prefix("Content-Length: ")?.split_once("\r\n\r\n").unwrap();
        let body;
        (body, rest) = after.split_at(length.parse().unwrap());
        Some(serde_json::from_str(body).unwrap())
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn every_keyword_and_predefined_counter_is_explained() {
    let is_word = |word: Keyword| word.text().starts_with(char::is_alphabetic) && word < Keyword::Player;
    assert_eq!(Keyword::texts(|word| is_word(word) && glossary::meaning(word).is_none()).next(), None);
    assert!(crate::game::PREDEFINED_COUNTERS.iter().all(|name| glossary::counter(name).is_some()));
}

#[test]
fn fuzz_every_request_is_answered_anywhere_in_a_damaged_script() {
    const METHODS: [&str; 13] = [
        "codeAction",
        "completion",
        "definition",
        "documentColor",
        "documentHighlight",
        "documentSymbol",
        "foldingRange",
        "formatting",
        "hover",
        "prepareRename",
        "references",
        "rename",
        "semanticTokens/full",
    ];
    fuzz(100, |rng| {
        let mut text = damaged(if rng.bool() { EVERYTHING } else { crate::compile::tests::FORK }, rng);
        if rng.u8(..4) == 0 {
            text.truncate(text.floor_char_boundary(rng.usize(..=text.len())));
        }
        let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
        let wishes = json!({"capabilities": capabilities, "initializationOptions": {"images": rng.bool()}});
        let open = json!({"textDocument": {"uri": "a", "text": text}});
        let mut stream = framed(json!({"id": 0, "method": "initialize", "params": wishes}));
        stream += &framed(json!({"method": "textDocument/didOpen", "params": open}));
        for method in METHODS.iter().chain(["hover", "completion"].iter().cycle().take(40)) {
            let at = json!({"line": rng.usize(..text.lines().count() + 2), "character": rng.usize(..30)});
            let params = json!({"textDocument": {"uri": "a"}, "position": at, "range": {"start": at, "end": at}, "newName": "q"});
            stream += &framed(json!({"id": 1, "method": format!("textDocument/{method}"), "params": params}));
        }
        let said = served(stream);
        assert_eq!(said.len(), METHODS.len() + 42);
        assert!(said.iter().all(|said| said.get("error").is_none_or(|error| error["code"] == -32803)), "{said:?}");
    });
}

#[test]
fn fuzz_a_damaged_stream_gets_only_whole_messages_back() {
    let at = json!({"line": 1, "character": 2});
    let document = json!({"uri": "a", "languageId": "", "version": 1, "text": "a\n😀b"});
    let change =
        json!({"textDocument": document, "contentChanges": [{"range": {"start": at, "end": at}, "text": "é"}]});
    let bodies = [
        json!({"id": 1, "method": "initialize"}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
        json!({"method": "textDocument/didChange", "params": change}),
        json!({"id": 2, "method": "textDocument/hover", "params": {"textDocument": document, "position": at}}),
    ];
    fuzz(300, |rng| {
        let mut stream: String = bodies
            .iter()
            .map(|body| framed(if rng.bool() { body.to_string() } else { damaged(&body.to_string(), rng) }))
            .collect();
        if rng.bool() {
            stream = damaged(&stream, rng);
        }
        assert!(served(stream).iter().all(|message| message["jsonrpc"] == "2.0"));
    });
}
