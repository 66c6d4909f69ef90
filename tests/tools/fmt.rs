use super::compiling::BASE;
use super::ide::{EVERYTHING, edited, whole};
use super::*;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn check_lists_and_fmt_rewrites_in_the_files_own_encoding() {
    let desk = Desk::with_maze();
    let tidy = desk.read("maze.pzl").replace("Your name", "Zoë");
    let messy = tidy.replace(" -> ", "->");
    desk.write("wide.pzl", utf16(&messy));
    assert_eq!(desk.run(&["fmt", "--check", "maze.pzl", "wide.pzl"]), (1, "wide.pzl\n".into()));
    assert_eq!(desk.bytes("wide.pzl"), utf16(&messy));
    assert_eq!(desk.run(&["fmt", "."]), (0, String::new()));
    assert_eq!(desk.bytes("wide.pzl"), utf16(&tidy));
    assert_eq!(desk.run_with(&["fmt", "-"], &messy), (0, tidy));
}

#[test]
fn what_cannot_be_kept_whole_is_left_alone() {
    let desk = Desk::with_maze();
    let damaged = [desk.read("maze.pzl").replace(" -> ", "->").as_bytes(), b"(\xff)"].concat();
    let damaged = ["\u{feff}".as_bytes(), &damaged].concat();
    for (bytes, reason) in [
        (damaged, "not valid text"),
        ([b"(\x97)\xa0\n", desk.read("maze.pzl").as_bytes()].concat(), "could damage its letters"),
        (b"<html></html>".to_vec(), "`pzl extract`"),
        (b"OBJECTS  \n".to_vec(), "`pzl check` lists its errors"),
    ] {
        desk.write("bad.pzl", &bytes);
        assert_says(desk.run(&["fmt", "bad.pzl"]), 1, reason);
        assert_eq!(desk.bytes("bad.pzl"), bytes);
    }
}

#[test]
fn a_folder_with_no_script_does_not_stop_the_rest() {
    let desk = Desk::with_maze();
    let tidy = desk.read("maze.pzl");
    desk.edit("maze.pzl", " -> ", "->");
    std::fs::create_dir(desk.path().join("empty")).unwrap();
    assert_says(desk.run(&["fmt", "empty", "maze.pzl"]), 1, "empty has no .pzl files");
    assert_eq!(desk.read("maze.pzl"), tidy);
}

fn formatted(text: &str) -> String {
    let (status, once) = Desk::new().run_with(&["fmt", "-"], text);
    assert_eq!((status, Desk::new().run_with(&["fmt", "-"], &once).1), (0, once.clone()), "a second run changed it");
    assert_eq!(edited(text, &whole(text, "formatting")), once, "the language server differs");
    once
}

fn script(rules: &str, levels: &str) -> String {
    BASE.replace("RULES\n", &format!("RULES\n\n{rules}\n")).replace("#P*O#", levels)
}

#[test]
fn each_kind_of_line_gets_its_layout() {
    let messy = "\n\n  TITLE   A  Game \nobjects\nBackground   .\n black\nPlayer P\nwhite   red\n 00000 \n01010\n00000\n01110\n00000\n\
                 Up\nblue\n===\nLegend\n===\nq=Player   AND\tBackground\nsounds\nPlayer  MOVE Left 12\ncollisionlayers\nBackground,\n\
                 Player Up\nrules\n\n\n\nLATE[Player|No Player]->[Player|]  (odd)\nStartLoop\n[ > Player]->[]SFX0 Message  Hi  [there|\n\
                 endloop\nwinconditions\n  SOME Player  ON Background(why)\nlevels\nMESSAGE   Go  (now)\n  P. \n\n\n";
    let tidy = "title A  Game\n\nOBJECTS\n\nBackground .\nblack\n\nPlayer P\nwhite red\n00000\n01010\n00000\n01110\n00000\n\n\
                Up\nblue\n\n===\nLEGEND\n===\n\nq = Player and Background\n\nSOUNDS\n\nPlayer move left 12\n\nCOLLISIONLAYERS\n\n\
                Background\nPlayer, Up\n\nRULES\n\nlate [ Player | no Player ] -> [ Player | ] (odd)\nstartloop\n    \
                [ > Player ] -> [ ] sfx0 message Hi  [there|\nendloop\n\nWINCONDITIONS\n\nsome Player on Background (why)\n\n\
                LEVELS\n\nmessage Go  (now)\nP.\n";
    assert_eq!(formatted(messy), tidy);
}

#[test]
fn formulas_and_calls_are_spaced() {
    let messy = EVERYTHING
        .replace("{some Spark} -> gosub burn", "{ some   Spark }->GOSUB   burn")
        .replace("set par", "SET   par");
    assert_eq!(formatted(&messy), EVERYTHING);
}

#[test]
fn a_comment_that_parts_two_levels_gets_a_real_blank_line() {
    assert_eq!(formatted(&script("[ Wall ] -> win", "P.\n(two) \n.P")), script("[ Wall ] -> win", "P.\n(two)\n\n.P"));
    assert_eq!(formatted(&script("[ Wall ] -> win", "P.\n\n(two) \n.P")), script("[ Wall ] -> win", "P.\n\n(two)\n.P"));
    let one_level = script("[ Wall ] -> win", "P.\n  (still one)\n.P");
    assert_eq!(formatted(&one_level), one_level);
}

#[test]
fn comments_and_faulty_lines_stay_as_they_are() {
    for rules in [
        "(  a \n\n\n   b  )",
        "[ Wall ] -> [ ]     (lined up)",
        "[Wall]->[](cut) again",
        "[Wall] ->  [ ] oops",
        "(c)  [Wall]->[]",
    ] {
        let text = script(rules, "P#");
        assert_eq!(formatted(&text), text);
    }
}
