//! `pzl debug` on a position, and `pzl play --watch` on real files.
#![cfg(feature = "cli")]

mod watching;

use assert_cmd::Command;

/// The exit status, then what it printed.
fn debug(arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pzl"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/debugging"));
    let output = command.args(["debug", "yard.pzl"]).args(arguments.split_whitespace()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn transcript(commands: &[&str]) -> String {
    let run = |arguments: &&str| match debug(arguments) {
        (0, printed) => format!("$ pzl debug yard.pzl {arguments}\n{printed}"),
        (status, printed) => format!("$ pzl debug yard.pzl {arguments}\n{printed}(status {status})\n"),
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
