//! Reading a game from the command line: `pzl check`, `extract` and `explain`.
#![cfg(feature = "cli")]

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

const SCRIPT: &str = include_str!("../src/compile/tests/classic.pzl");

struct Ended {
    status: i32,
    out: String,
    err: String,
}

/// Runs `pzl` in a folder that holds `file` as `game`, with the same bytes on standard input.
fn pzl(args: &str, file: impl AsRef<[u8]>, variables: &[(&str, &str)]) -> Ended {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), &file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pzl"));
    command.current_dir(&folder).args(args.split(' ')).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    let output = command.envs(variables.iter().copied()).write_stdin(file.as_ref()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ended { status: output.status.code().unwrap(), out, err }
}

fn page(script: &str) -> String {
    format!(
        "<!DOCTYPE html><script>function go(sourceCode){{}}</script><script>var sourceCode={};</script>",
        json!(script)
    )
}

fn with_a_slip() -> String {
    SCRIPT.replace("late [ Player Élan ]", "late [ Élan Playr ]")
}

#[test]
fn every_way_of_saving_a_script_plays_alike() {
    let expected = pzl("run game --moves rrd --json", SCRIPT, &[]).out;
    assert!(expected.contains("élan"), "{expected}");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows: Vec<u8> = SCRIPT.chars().map(|c| u8::try_from(c).unwrap()).collect();
    for file in [utf16, windows.clone(), SCRIPT.replace('\n', "\r").into(), page(SCRIPT).into()] {
        for name in ["game", "-"] {
            let ended = pzl(&format!("run {name} --moves rrd --json"), &file, &[]);
            let notes = usize::from(file == windows);
            assert_eq!((ended.out, ended.err.lines().count()), (expected.clone(), notes), "{}", ended.err);
            assert_eq!(ended.err.matches("Windows-1252").count(), notes);
        }
    }
}

#[test]
fn what_is_no_script_gets_one_message() {
    for (name, file, cause) in [
        ("missing", &b""[..], "no such file"),
        (".", b"", "a folder"),
        ("game", b" \n", "empty"),
        ("game", b"\x89PNG\r\n\x1a\n", "not plain text"),
        ("game", b"t\0i\0t\0l\0e\0", "save it as UTF-8"),
        ("game", b"<html><script>var loadableGameDat={}</script>", "only the compiled game"),
        ("game", b"<html><script>var sourceCode=\"__GAMEDAT__\";</script>", "no PuzzleScript game"),
        ("game", b"<html><script>var sourceCode=\"title A\\nOBJ", "cut short"),
        ("-", b"<html><p>Hello</p></html>", "no PuzzleScript game"),
    ] {
        let ended = pzl(&format!("check {name}"), file, &[]);
        assert_eq!((ended.status, ended.err.lines().count(), ended.out.as_str()), (1, 1, ""), "{}", ended.err);
        assert!(ended.err.contains(cause), "{}", ended.err);
    }
    let report: Value = serde_json::from_str(&pzl("check missing --json", "", &[]).out).unwrap();
    assert_eq!(report["playable"], false);
}

#[test]
fn a_built_in_game_is_found_by_its_name() {
    assert!(pzl("check sokoban", "", &[]).out.ends_with("no errors, no warnings\n"));
}

#[test]
fn json_gives_the_place_in_characters_and_the_fix() {
    let ended = pzl("check game --json", with_a_slip(), &[]);
    let line = SCRIPT.lines().position(|line| line.starts_with("late [ Player")).unwrap() + 1;
    let diagnostic = json!({
        "severity": "error", "code": "unknown-name", "message": "nothing is called `Playr`",
        "line": line, "column": 13, "end_line": line, "end_column": 18,
        "caption": null, "hints": ["did you mean `Player`?"], "labels": [],
        "fix": {"replacement": "Player", "line": line, "column": 13, "end_line": line, "end_column": 18},
    });
    let report: Value = serde_json::from_str(&ended.out).unwrap();
    assert_eq!(
        (ended.status, report),
        (1, json!({"playable": true, "language": "classic", "levels": 2, "diagnostics": [diagnostic]}))
    );
}

#[test]
fn a_game_with_a_slip_lists_it_and_plays() {
    let ended = pzl("run game --json", with_a_slip(), &[]);
    assert!(ended.status == 0 && ended.err.starts_with("error[unknown-name]"), "{}", ended.err);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let has_colour = |variables| pzl("check game", with_a_slip(), variables).err.contains('\x1b');
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn extract_prints_a_pages_script_as_it_is() {
    assert_eq!(pzl("extract game", page(SCRIPT), &[]).out, SCRIPT);
    let ended = pzl("extract game", SCRIPT, &[]);
    assert!(ended.status == 1 && ended.err.contains("not a web page"), "{}", ended.err);
}

#[test]
fn explain_takes_a_code_as_it_is_printed() {
    let page = pzl("explain error[unknown-name]:", "", &[]).out;
    assert!(page.contains("Wrong:") && page.contains("Right:"), "{page}");
    assert!(pzl("explain", "", &[]).out.contains("\nunknown-name "));
    let ended = pzl("explain unknwn-name", "", &[]);
    assert!(ended.status == 2 && ended.err.contains("did you mean `unknown-name`?"), "{}", ended.err);
}

#[test]
fn a_script_is_found_in_whichever_string_holds_it() {
    let script = format!("(it's \"mine\")\n{SCRIPT}");
    let gist = json!({"files": {"a.txt": {"content": "A note."}, "b.txt": {"truncated": false, "content": script}}});
    let quoted = script.replace('\'', "\\'").replace('\n', "\\n");
    let in_page =
        |code: String| format!("<!doctype html><p>Ann's \"game\"<script>f('collisionlayers');{code};g('a')</script>");
    for file in [
        format!("{gist:#}"),
        in_page(format!("var saved = {gist}")),
        in_page(format!("JSON.parse({})", json!(gist.to_string()))),
        in_page(format!("compile([\"restart\"], '{quoted}')")),
        in_page(format!("const game = `{script}`")),
    ] {
        assert_eq!(pzl("extract game", &file, &[]).out, script, "{file}");
        assert_eq!(pzl("check game", &file, &[]).status, 0, "{file}");
    }
    assert!(pzl("check game", gist.to_string().replace("false", "true"), &[]).err.contains("cut short"));
}

#[test]
fn text_that_cannot_be_shown_right_is_a_warning() {
    for (text, words) in
        [("שלום", "backwards"), ("إلى", "backwards"), ("a\u{e000}", "no glyph"), ("𓀀", "no glyph"), ("कि", "beside")]
    {
        let ended = pzl("check game", format!("{SCRIPT}\nmessage {text}\n"), &[]);
        assert!(ended.status == 0 && ended.err.contains("[unshowable-text]") && ended.err.contains(words), "{text}");
    }
    assert_eq!(pzl("check game", format!("{SCRIPT}\nmessage 右へ é я 😀\n"), &[]).err, "");
}

#[test]
fn advice_fits_a_counter_in_the_prelude_and_a_misspelt_arrow() {
    assert!(pzl("check game", format!("move_limit 60\n{SCRIPT}"), &[]).err.contains("`counter move_limit 60`"));
    for arrow in ["- >", "=>", "-->", "→", ">"] {
        let report = pzl("check game --json", SCRIPT.replacen("] -> [", &format!("] {arrow} ["), 1), &[]).out;
        let report: Value = serde_json::from_str(&report).unwrap();
        assert_eq!(report["diagnostics"][0]["fix"]["replacement"], "->", "{arrow}: {report}");
    }
}

#[test]
fn the_game_is_told_from_the_engines_uses_of_the_name() {
    let page = r#"<!DOCTYPE html><script>function f(sourceCode){sourceCode="";var sourceCode='a\nb'}</script>
        <script>const sourceCode = "title \"\u00e9\ud83d\ude00<\/b> var sourceCode=\"x\"\nCOLLISIONLAYERS\n";
        compile(sourceCode); var sourceCode="later\n";</script>"#;
    assert_eq!(pzl("extract game", page, &[]).out, "title \"é😀</b> var sourceCode=\"x\"\nCOLLISIONLAYERS\n");
}

#[test]
fn a_script_that_starts_with_a_tag_is_no_page() {
    assert!(pzl("check game", "<b>My game</b>\nOBJECTS\nCollisionLayers\n", &[]).err.contains("this is not a setting"));
}

#[test]
fn the_language_is_reported_and_can_be_chosen() {
    let language = |args| serde_json::from_str::<Value>(&pzl(args, SCRIPT, &[]).out).unwrap()["language"].take();
    assert_eq!(language("check game --json"), "classic");
    assert_eq!(language("check game --json --language fork"), "fork");
    assert_eq!(pzl("check game --language next", SCRIPT, &[]).status, 2);
    let fork = include_str!("../src/compile/tests/fork.pzl");
    for command in
        ["run", "debug", "fmt", "render -o a.png", "solve", "profile --moves r", "analyze", "export -o a.html"]
    {
        assert_eq!(pzl(&format!("{command} game --language classic"), fork, &[]).status, 1, "{command}");
    }
}
