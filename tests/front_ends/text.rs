//! `pzl play --text`, `pzl replay`, and what is said when there is nothing to play on.

use std::fs;
use std::process::Command;

use crate::{CORRIDOR, Home};

/// Types the lines, and gives standard output and then standard error.
#[track_caller]
fn answers(command: Command, lines: &str, status: i32) -> String {
    let ended = assert_cmd::Command::from_std(command).write_stdin(lines).assert().code(status);
    String::from_utf8([&ended.get_output().stdout[..], &ended.get_output().stderr].concat()).unwrap()
}

#[track_caller]
pub fn converse(command: Command, lines: &str) -> String {
    answers(command, lines, 0)
}

#[track_caller]
fn assert_in_order(said: &str, phrases: &[&str]) {
    phrases.iter().fold(said, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no `{phrase}` in its place:\n{said}")).1
    });
}

#[test]
fn plays_line_by_line_and_answers_questions() {
    let home = Home::new();
    let said = converse(home.pzl(&["play", "game.pzl", "--text"]), "start\nright\nhint\nwhere crate\nrr\n");
    let phrases = [
        "Corridor",
        "Push it home",
        "Level 1",
        "moved right",
        "2 moves from here",
        "column 4, row 2",
        "Solved",
        "Level 2",
    ];
    assert_in_order(&said, &phrases);
}

#[test]
fn a_level_chosen_by_its_flag_is_described_once() {
    let said = converse(Home::new().pzl(&["play", "game.pzl", "--text", "--level", "2"]), "");
    assert_eq!(said.matches("Level 2.").count(), 1, "{said}");
}

#[test]
fn offers_the_built_in_games_and_recent_ones() {
    let home = Home::new();
    assert!(converse(home.pzl(&["play", "lantern-lake", "--text", "--level", "1"]), "urd\n").contains("Solved"));
    converse(home.pzl(&["play", "game.pzl", "--text", "--level", "1"]), "rrr\n");
    let listed = converse(home.pzl(&["play", "--text"]), "");
    assert!(listed.contains("Lantern Lake"), "{listed}");
    let line = listed.lines().find(|line| line.contains("Corridor")).expect(&listed);
    let number: String = line.chars().take_while(char::is_ascii_digit).collect();
    assert_in_order(
        &converse(home.pzl(&["play", "--text"]), &format!("{number}\ncontinue\n")),
        &["Corridor", "Level 2"],
    );
}

#[test]
fn the_seed_is_recorded_with_the_win() {
    let seed_after = |options: &[&str]| {
        let home = Home::new();
        converse(home.pzl(&[&["play", "game.pzl", "--text", "--level", "1"], options].concat()), "rrr\n");
        let replay: serde_json::Value =
            serde_json::from_slice(&fs::read(&home.files_in("data/replays")[0]).unwrap()).unwrap();
        replay["seed"].as_str().unwrap().to_owned()
    };
    assert_eq!(seed_after(&["--seed", "-plum"]), "-plum");
    assert_eq!(seed_after(&["--daily"]).split('-').map(str::len).collect::<Vec<_>>(), [4, 2, 2]);
}

#[test]
fn a_win_is_replayed_until_the_game_changes() {
    let home = Home::new();
    converse(home.pzl(&["play", "game.pzl", "--text", "--level", "1"]), "rrr\n");
    let file = home.files_in("data/replays").remove(0);
    let replay = |option| home.pzl(&["replay", "game.pzl", file.to_str().unwrap(), option]);
    assert_in_order(&converse(replay("--text"), "next\nend\n"), &["Move 1 of 3", "Solved"]);
    assert!(converse(replay("--check"), "").contains("fits the game"));

    fs::write(home.path("game.pzl"), CORRIDOR.replace("| > Crate ]", "| Crate ]")).unwrap();
    assert!(answers(replay("--check"), "", 1).contains("move 2"));
    assert!(answers(home.pzl(&["replay", "game.pzl", "game.pzl"]), "", 1).contains("not a replay"));
}

#[test]
fn a_replay_that_cannot_begin_gets_one_line() {
    for (replay, cause) in [
        (r#"{"version": 1, "level": 9, "seed": "1", "moves": "r"}"#, "is of level 9, which the game lacks"),
        (r#"{"format": "pzl replay", "version": 3}"#, "comes from a newer pzl"),
    ] {
        let said = answers(Home::new().pzl(&["replay", "game.pzl", "-", "--text"]), replay, 1);
        assert_eq!(said, format!("error: standard input: the replay {cause}\n"));
    }
}

#[test]
fn a_fault_of_play_shows_its_rule() {
    let rule = "[ Crate ] -> [ Wall ] again";
    let rules = format!("{rule}\n+ [ Wall ] -> [ Crate ]\nWINCONDITIONS");
    let home = Home::with_game(&CORRIDOR.replace("WINCONDITIONS", &rules));
    assert!(converse(home.pzl(&["play", "game.pzl", "--text", "--level", "1"]), "r\n").contains(rule));
}

#[test]
fn control_characters_in_a_game_are_not_printed() {
    let home = Home::with_game(&CORRIDOR.replace("Push it", "A\x1b[2JB\u{9b}"));
    let said = converse(home.pzl(&["play", "game.pzl", "--text"]), "start\n");
    assert!(said.contains("[2JB") && !said.contains(['\x1b', '\u{9b}']), "{said:?}");
}

#[test]
fn bad_arguments_get_one_clear_message() {
    let home = Home::new();
    for (args, status, words) in [
        (&["play", "absent.pzl"][..], 1, "there is no such file"),
        (&["play", "game.pzl", "--level", "3"], 2, "the game has levels 1 to 2"),
        (&["play", "game.pzl", "--terminal"], 1, "standard output is not a terminal"),
        (&["play", "game.pzl", "--daily", "--seed", "1"], 2, "cannot be used with"),
    ] {
        let said = answers(home.pzl(args), "", status);
        assert!(said.contains(words) && said.matches("error").count() == 1, "{said}");
    }
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn with_no_display_and_no_terminal_it_names_what_works() {
    let said = answers(Home::new().pzl(&["play", "game.pzl"]), "", 1);
    assert_in_order(&said, &["there is no display", "not a terminal", "pzl play --text", "pzl run"]);
}
