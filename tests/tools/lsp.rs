use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::*;

const SCRIPT: &str = include_str!("../samples/tests-1.pzl");

#[test]
fn the_server_outlives_bad_messages_and_follows_edits() {
    let desk = Desk::new();
    let mut server = desk.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let mut send = |body: &dyn ToString| {
        write!(input, "Content-Length: {}\r\n\r\n{}", body.to_string().len(), body.to_string()).unwrap()
    };
    let mut receive = || {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(output.read_line(&mut header).unwrap(), 0);
        }
        let mut body = vec![0; header["Content-Length: ".len()..].trim().parse().unwrap()];
        output.read_exact(&mut body).unwrap();
        serde_json::from_slice::<Value>(&body).unwrap()
    };

    send(&json!({"id": 1, "method": "shutdown"}));
    assert_eq!(receive()["error"]["code"], -32002);
    send(&json!({"id": 2, "method": "initialize", "params": {"capabilities": 7}}));
    assert_eq!(receive()["result"]["capabilities"]["positionEncoding"], "utf-16");
    for (bad, code) in [
        ("{not json", -32700),
        ("[]", -32700),
        (r#"{"id": 3, "method": "dance"}"#, -32601),
        (r#"{"id": 4, "method": "textDocument/hover", "params": {"textDocument": {"uri": "file:///shut"}}}"#, -32602),
    ] {
        send(&bad);
        assert_eq!(receive()["error"]["code"], code);
    }

    let document =
        json!({"uri": "untitled:1", "languageId": "puzzlescript", "version": 1, "text": SCRIPT.replace('\n', "\r\n")});
    send(&json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
    assert_eq!(receive()["params"]["diagnostics"], json!([]));
    let at = |character| json!({"line": 0, "character": character});
    let change = json!({"range": {"start": at(13), "end": at(999)}, "text": " (x) lost"});
    let params = json!({"textDocument": {"uri": "untitled:1", "version": 2}, "contentChanges": [change]});
    send(&json!({"method": "textDocument/didChange", "params": params}));
    let published = receive()["params"].take();
    assert_eq!(
        (&published["version"], &published["diagnostics"][0]["range"]),
        (&json!(2), &json!({"start": at(18), "end": at(22)}))
    );
    send(&json!({"method": "textDocument/didClose", "params": params}));
    assert_eq!(receive()["params"]["diagnostics"], json!([]));

    // Half of a surrogate pair cannot be read. The server must not go on with a text that lacks the change.
    send(&json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
    receive();
    send(&json!({"method": "textDocument/didChange", "params": params}).to_string().replace("lost", "\\ud800"));
    assert_eq!([receive(), receive(), receive()][1]["method"], "window/showMessage");
    send(&json!({"id": 6, "method": "textDocument/formatting", "params": params}));
    assert_eq!(receive()["error"]["code"], -32602);

    send(&json!({"id": 5, "method": "shutdown"}));
    assert_eq!(receive(), json!({"jsonrpc": "2.0", "id": 5, "result": null}));
    send(&json!({"method": "exit"}));
    assert!(server.wait().unwrap().success());
}

#[test]
fn the_server_ends_when_its_editor_goes_away() {
    assert_says(Desk::new().run_with(&["lsp", "--stdio"], "Content-Length: 99999999999999\r\n\r\n{"), 1, "went away");
}

#[test]
fn neovim_edits_a_script_that_is_not_ascii() {
    let desk = Desk::new();
    desk.write("café.pzl", SCRIPT);
    let mut neovim = Command::new("nvim");
    neovim
        .args(["--headless", "--clean", "-n", "-i", "NONE", "café.pzl", "-S"])
        .arg(Path::new(ROOT).join("tests/tools/neovim.lua"));
    neovim.current_dir(desk.path()).env("PZL", env!("CARGO_BIN_EXE_pzl")).stdin(Stdio::null());
    let Ok(output) = neovim.envs(["XDG_STATE_HOME", "XDG_CACHE_HOME"].map(|name| (name, desk.path()))).output() else {
        assert!(std::env::var("PZL_REQUIRE_TOOLS").as_deref() != Ok("1"), "Neovim is required");
        return eprintln!("skipped: Neovim is not installed");
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(desk.read("café.pzl"), SCRIPT.replace("or Château", "(😀) or Château").replace("Château", "箱"));
}

#[cfg(target_os = "linux")]
#[test]
fn references_and_rename_in_a_large_level_fit_in_little_memory() {
    let about =
        json!({"uri": "file:///[a]/é.pzl", "text": format!("{SCRIPT}\n\n{}", (".".repeat(500) + "\n").repeat(500))});
    let at = json!({"textDocument": about, "position": {"line": SCRIPT.lines().count() + 9, "character": 1}, "newName": "q"});
    let messages = [
        (1, "initialize"),
        (0, "textDocument/didOpen"),
        (2, "textDocument/references"),
        (3, "textDocument/rename"),
        (4, "shutdown"),
    ];
    let framed = messages.map(|(id, method)| {
        let body = json!({if id == 0 { "_" } else { "id" }: id, "method": method, "params": at}).to_string();
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    });
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", "ulimit -d 300000; exec \"$0\" lsp", env!("CARGO_BIN_EXE_pzl")]).write_stdin(framed.concat());
    let said = String::from_utf8(limited.assert().success().get_output().stdout.clone()).unwrap();
    assert!(said.matches(r#"{"uri":"#).count() > 250_000 && said.matches(r#""newText":"q""#).count() > 250_000);
}
