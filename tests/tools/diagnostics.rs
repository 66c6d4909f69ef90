//! How `pzl check` draws what it finds.

use super::Desk;
use super::compiling::{BASE, with};

fn drawn(script: &str, colour: bool) -> String {
    let desk = Desk::new();
    desk.write("game.pzl", script);
    let mut check = desk.command(&["check", "game.pzl"]);
    check.env_remove("NO_COLOR").env("CLICOLOR_FORCE", if colour { "1" } else { "0" });
    let said = String::from_utf8(check.output().unwrap().stderr).unwrap();
    said.split_inclusive('\n').filter(|line| !line.contains("tells more, with an example")).collect()
}

/// A script with the mistake that `pzl explain` shows.
fn with_mistake(code: &str) -> String {
    let page = Desk::new().run(&["explain", code]).1.replace("\n    ", "\n");
    let (wrong, right) = page.split_once("\nWrong:\n").unwrap().1.split_once("\nRight:\n").unwrap();
    let more = format!("{}\n", wrong.lines().rev().nth(1).unwrap_or_default()).repeat(30);
    match (wrong.trim().replace("(and 30 more such lines)", &more), right.trim()) {
        (whole, _) if whole.starts_with("OBJECTS") && whole.contains("SOUNDS") => whole,
        (changed, right) if BASE.contains(right) => BASE.replacen(right, &changed, 1),
        (added, _) => with(&added),
    }
}

#[test]
fn every_kind_of_fault_is_drawn_as_recorded() {
    let list = Desk::new().run(&["explain"]).1;
    let codes = list.lines().map(|line| line.split(' ').next().unwrap());
    let all: String = codes.map(|code| drawn(&with_mistake(code), false)).collect();
    insta::assert_snapshot!("diagnostics", all);
}

#[test]
fn a_script_cannot_drive_the_terminal() {
    let script = with("RULES\n[ \x1b[2J\u{9b}\u{2028}\x0c Crat ] -> [ ]");
    let (plain, coloured) = (drawn(&script, false), drawn(&script, true));
    assert!(plain.contains("Crat") && !plain.contains(['\x1b', '\u{9b}', '\x0c']), "{plain}");
    assert!(coloured.contains('\x1b') && !coloured.contains("\x1b[2J"));
}

#[test]
fn a_place_that_is_far_off_is_given_by_its_line() {
    let text = drawn(&with(&format!("LEGEND\n{}Wall = Crate", "(padding)\n".repeat(20_000))), false);
    assert!(text.contains(" 20034 │ Wall") && text.contains("line 15: first defined here"), "{text}");
}

#[test]
fn a_very_long_line_is_not_quoted() {
    let text = drawn(&with(&format!("RULES\n[ Crat ] -> [ ] ({})", "long ".repeat(200))), false);
    assert!(text.contains("game.pzl:") && text.len() < 200, "{text}");
}
