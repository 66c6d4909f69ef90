//! No kill, full disk or second copy loses a finished level.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rustix::process::Signal;

use crate::screen::{Process, eventually};
use crate::text::converse;
use crate::{CORRIDOR, Home};

const LEVELS: usize = 100;

/// Levels of different widths, each won by one step to the right.
fn many_levels() -> Home {
    let levels: String = (0..LEVELS).map(|width| format!("PCT{}\n\n", "#".repeat(width))).collect();
    Home::with_game(&format!("{}{levels}", CORRIDOR.split_once("message").unwrap().0))
}

fn play(home: &Home, level: usize) -> Process {
    let mut command = home.pzl(&["play", "game.pzl", "--text", "--level", &level.to_string()]);
    Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
}

/// Fails unless there is just one save, and it is whole.
fn levels_solved(home: &Home) -> usize {
    let [save] = &home.files_in("data/saves")[..] else { panic!("{:?}", home.files_in("data/saves")) };
    let save: serde_json::Value = serde_json::from_slice(&fs::read(save).unwrap()).unwrap();
    save["records"].as_object().unwrap().values().filter(|record| record["solved"] == true).count()
}

fn is_saving(home: &Home) -> bool {
    let mut entries = fs::read_dir(home.path("data/saves")).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().starts_with('.'))
}

#[test]
fn a_kill_in_the_middle_of_a_save_loses_no_finished_level() {
    eventually("a kill to fall inside a save", || {
        let home = many_levels();
        let mut game = play(&home, 1);
        game.0.stdin.take().unwrap().write_all("r\n".repeat(LEVELS).as_bytes()).unwrap();
        let lines = BufReader::new(game.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut wins = lines.filter(|line| line.starts_with("Solved"));
        let early = wins.by_ref().take(3).count();
        while !is_saving(&home) && game.0.try_wait().unwrap().is_none() {}
        game.0.kill().unwrap();
        game.ended();

        let told = early + wins.count();
        assert!(early == 3 && levels_solved(&home) >= told, "{told} wins were told");
        let was_saving = is_saving(&home);
        let said = converse(home.pzl(&["play", "game.pzl", "--text"]), "continue\n");
        assert!(!said.contains("aside"), "{said}");
        if was_saving { Ok(()) } else { Err("each fell between two") }
    });
}

/// A limit of no bytes on the size of files makes every write fail, as a full disk does.
#[test]
fn a_save_that_cannot_be_written_leaves_the_last_and_play_goes_on() {
    let home = many_levels();
    converse(home.pzl(&["play", "game.pzl", "--text", "--level", "1"]), "r\nr\n");
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" play game.pzl --text --level 3"#;
    let said = converse(home.command("sh", &["-c", script, env!("CARGO_BIN_EXE_pzl")]), "r\nr\n");
    assert!(said.contains("Cannot save progress") && said.contains("Level 5"), "{said}");
    assert_eq!(levels_solved(&home), 2);
    assert!(!is_saving(&home));
}

#[test]
fn two_copies_keep_each_others_wins() {
    let home = many_levels();
    let mut copies = [play(&home, 1), play(&home, 51)];
    for copy in &mut copies {
        copy.0.stdin.take().unwrap().write_all("r\n".repeat(10).as_bytes()).unwrap();
    }
    assert!(copies.iter_mut().all(|copy| copy.ended().success()));
    assert_eq!(levels_solved(&home), 20);
}

#[test]
fn a_signal_saves_a_game_that_waits_for_a_line() {
    let home = Home::new();
    let mut game = play(&home, 1);
    game.0.stdin.as_mut().unwrap().write_all(b"down\n").unwrap();
    assert!(BufReader::new(game.0.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains("moved down")));
    game.signal(Signal::TERM);
    assert!(game.ended().success());
    let said = converse(home.pzl(&["play", "game.pzl", "--text"]), "continue\ncell 2 3\n");
    assert!(said.contains("column 2, row 3: player"), "{said}");
}

/// Plays a game of the home's, and returns the lines about its levels.
fn levels_after(home: &Home, game: &str, lines: &str) -> String {
    let said = converse(home.pzl(&["play", game, "--text"]), &format!("{lines}levels\n"));
    said.lines().filter(|line| line.starts_with("Level ") && line.contains(',')).collect::<Vec<_>>().join("\n")
}

const TWO_LEVELS: &str = "Title: Yard\n\n#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n";

#[test]
fn progress_follows_a_file_whatever_takes_its_old_name() {
    let home = Home::new();
    fs::write(home.path("a.sok"), TWO_LEVELS).unwrap();
    assert!(levels_after(&home, "a.sok", "\nr\n").contains("Level 1, solved"));
    fs::rename(home.path("a.sok"), home.path("moved.sok")).unwrap();
    fs::write(home.path("a.sok"), "#####\n#.$@#\n#####\n").unwrap();
    fs::copy(home.path("moved.sok"), home.path("copy.sok")).unwrap();
    assert!(levels_after(&home, "moved.sok", "").contains("Level 1, solved"));
    assert!(!levels_after(&home, "copy.sok", "").contains("solved"));
}

#[test]
fn games_made_from_one_template_share_no_stars_even_when_their_folder_moves() {
    let home = Home::new();
    fs::create_dir(home.path("x")).unwrap();
    assert!(["x/alpha", "x/beta"].iter().all(|name| home.pzl(&["new", name]).output().unwrap().status.success()));
    assert!(levels_after(&home, "x/alpha.pzl", "\nrrr\n").contains("solved"));
    assert!(!levels_after(&home, "x/beta.pzl", "").contains("solved"));
    fs::rename(home.path("x"), home.path("y")).unwrap();
    assert!(!levels_after(&home, "y/beta.pzl", "").contains("solved"));
    assert!(levels_after(&home, "y/alpha.pzl", "").contains("solved"));
}

#[test]
fn a_level_that_was_left_out_is_passed_over_and_never_solved() {
    let home = Home::new();
    fs::write(home.path("a.sok"), TWO_LEVELS.replace("\n\n######", "\n\n######\n#@$.@#\n######\n\n######")).unwrap();
    let levels = levels_after(&home, "a.sok", "\nr\nlevel 2\nrr\n");
    assert!(levels.matches("solved").count() == 2 && levels.contains("Level 3, solved"), "{levels}");
}
