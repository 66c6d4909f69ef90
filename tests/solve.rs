//! `pzl solve`, as a user runs it.
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// An easy level, an impossible one, and one with too many states to exhaust.
const GAME: &str = "\
OBJECTS\n\nBackground\nblack\n\nTarget\nblue\n\nWall\nbrown\n\nPlayer\nwhite\n\nCrate\norange\n\n\
LEGEND\n. = Background\n# = Wall\nP = Player\n* = Crate\nO = Target\n\nSOUNDS\n\n\
COLLISIONLAYERS\nBackground\nTarget\nPlayer, Wall, Crate\n\n\
RULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\n\nWINCONDITIONS\nall Target on Crate\n\nLEVELS\n\
P.*.O.\n\n\
*P.O\n\n\
P...........\n.*.*.*.*.*..\n............\n..*.*.*.*...\n............\n............\n............\nOOOOOOOOO...\n";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.pzl"), GAME).unwrap();
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pzl"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn pzl(folder: &TempDir, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

/// Each line's values of `fields`.
fn columns(output: &Output, fields: &str) -> Vec<Value> {
    let lines =
        str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.map(|line| fields.split(' ').map(|field| line[field].clone()).collect()).collect()
}

#[test]
fn every_level_gets_a_line_that_names_its_game() {
    let output = pzl(&folder(), "solve game.pzl --optimal --states 1000 --json");
    assert!(output.status.success());
    assert_eq!(
        columns(&output, "game level status moves optimal reason"),
        [
            json!(["game.pzl", 1, "solved", "rrr", true, null]),
            json!(["game.pzl", 2, "unsolvable", null, false, null]),
            json!(["game.pzl", 3, "timeout", null, false, "states"]),
        ]
    );
}

#[test]
fn a_solution_wins_when_it_is_run() {
    let folder = folder();
    for threads in [1, 3] {
        let answer = columns(&pzl(&folder, &format!("solve game.pzl --level 3 --threads {threads} --json")), "moves");
        let run = pzl(&folder, &format!("run game.pzl --level 3 --json --moves {}", answer[0][0].as_str().unwrap()));
        assert_eq!(columns(&run, "won"), [json!([true])]);
    }
}

#[test]
fn from_starts_at_a_position() {
    let folder = folder();
    let answer =
        |options| columns(&pzl(&folder, &format!("solve game.pzl --json {options}")), "level from status moves");
    assert_eq!(answer("--from R"), [json!([1, "r", "solved", "rr"])]);
    assert_eq!(answer("--from rrr"), [json!([1, "rrr", "solved", ""])]);
    assert_eq!(answer("--level 3 --from ddru"), [json!([3, "ddru", "unsolvable", null])]);
}

#[test]
fn each_limit_gives_a_timeout_with_its_reason() {
    let folder = folder();
    for (limit, reason) in [("--memory 256K", "memory"), ("--memory 0.001K", "memory"), ("--timeout 0.01", "time")] {
        let output = pzl(&folder, &format!("solve game.pzl --level 3 --optimal --json {limit}"));
        assert_eq!(columns(&output, "status reason"), [json!(["timeout", reason])]);
    }
}

#[test]
fn a_bad_game_does_not_stop_the_rest() {
    let folder = folder();
    fs::write(folder.path().join("broken.pzl"), "RULES\n[ oops").unwrap();
    let output = pzl(&folder, "solve missing.pzl broken.pzl game.pzl --level 1 --json");
    assert_eq!(output.status.code(), Some(1));
    let expected = [json!(["missing.pzl", null]), json!(["broken.pzl", null]), json!(["game.pzl", "solved"])];
    assert_eq!(columns(&output, "game status"), expected);
    assert!(columns(&output, "error")[..2].iter().all(|error| error[0].is_string()));
}

#[test]
fn a_wrong_command_line_has_status_2() {
    let folder = folder();
    for options in ["--level 4", "--level 0", "--from q", "--timeout 0", "--threads 0", "--memory lots", "--states 0"] {
        let output = pzl(&folder, &format!("solve game.pzl --json {options}"));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{options}");
    }
}

#[test]
fn without_json_it_prints_a_table() {
    let output = pzl(&folder(), "solve game.pzl --optimal --states 1000");
    let text = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((&rows[0][..3], rows[0][5]), (&["1", "shortest", "3"][..], "rrr"));
    assert_eq!((rows[1][1], rows[2][1]), ("unsolvable", "timeout"));
    assert!(text.ends_with("(reached --states)\n"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = folder();
    let mut solving = command(&folder, "solve game.pzl game.pzl --optimal --json");
    let mut child = solving.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.nth(1).unwrap().contains("unsolvable"));
    std::thread::sleep(std::time::Duration::from_millis(300));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let rest: Vec<String> = lines.collect();
    assert!(rest.len() == 1 && rest[0].contains(r#""reason":"interrupted""#), "{rest:?}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
