//! `pzl debug` on a position, and `pzl play --watch` on real files.
#![cfg(feature = "cli")]

mod watching;

use assert_cmd::Command;

/// The exit status, then what it printed.
fn debug(arguments: &str) -> (i32, String) {
    debug_game("yard.pzl", arguments)
}

fn debug_game(game: &str, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pzl"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/debugging"));
    let output = command
        .args(["debug", game])
        .args(arguments.split_whitespace().map(|word| word.replace('_', " ")))
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn transcript(commands: &[&str]) -> String {
    transcript_of("yard.pzl", commands)
}

/// An underscore stands for a space within an argument.
fn transcript_of(game: &str, commands: &[&str]) -> String {
    let run = |arguments: &&str| match debug_game(game, arguments) {
        (0, printed) => format!("$ pzl debug {game} {arguments}\n{printed}"),
        (status, printed) => format!("$ pzl debug {game} {arguments}\n{printed}(status {status})\n"),
    };
    commands.iter().map(run).collect::<Vec<_>>().join("\n")
}

#[test]
fn turns_are_told() {
    insta::assert_snapshot!(transcript(&[
        "--moves urzz@rrd --boards",
        "--level 2 --moves rr",
        "--level 3 --moves u",
        "--level 4 --moves dr.",
    ]));
}

#[test]
fn misses_are_explained() {
    insta::assert_snapshot!(transcript(&[
        "--moves rl --why 63",
        "--moves d --why 63",
        "--moves x --why 67",
        "--moves rrd --why 63",
        "--level 4 --moves r --why 68",
        "--level 2 --moves l --why 64",
        "--level 3 --moves u --why 66",
    ]));
}

#[test]
fn other_reasons_are_explained() {
    insta::assert_snapshot!(transcript(&[
        "--why 63",
        "--level 2 --moves r --why 64",
        "--level 4 --moves r --why 71",
        "--level 4 --moves r --why 76",
        "--level 4 --moves r. --why 77",
        "--level 4 --moves r --why 80",
        "--level 4 --moves d --why 70",
        "--moves dru --why 69",
        "--moves r --why 83",
        "--why 74",
    ]));
}

#[test]
fn the_assembly_and_the_bytecode_need_no_moves() {
    assert!(debug("").1.starts_with("Rule Assembly"));
    let (status, bytecode) = debug("--bytecode --level 2");
    assert!(status == 0 && bytecode.contains("rigid [ > Player | Plank ]"), "{bytecode}");
    assert_eq!(debug("--bytecode --level 9").0, 2);
}

#[test]
fn a_fork_script_is_followed_from_level_to_level() {
    insta::assert_snapshot!(transcript_of(
        "tower.pzl",
        &[
            "--moves xu[left_0,0]d",
            "--moves rxrr",
            "--moves lx --why 44",
            "--moves [left_6,0] --why 44",
            "--level 3 --moves x --why 43",
            "--moves r --why 48"
        ]
    ));
}
