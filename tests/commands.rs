//! `pzl run`, `profile`, `analyze`, `generate`, `completions` and `man`, and what every command does with bad input.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
#[cfg(target_os = "linux")]
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const PUSH: &str = include_str!("../examples/generate/push.pzl");
const PAGE: &str = include_str!("samples/page-v1.html");

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A folder that holds `push.pzl`, and `row.pzl`: the same rules on one row, with a sound.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rules = PUSH.split("#######").next().unwrap().replace("SOUNDS\n", "SOUNDS\nCrate move 36772507\n");
    fs::write(folder.path().join("push.pzl"), PUSH).unwrap();
    fs::write(
        folder.path().join("row.pzl"),
        format!("{rules}P*O\n\nPO*\n\n#####\n#P*O#\n#.*.#\n#####").replace("title Push", "title <b>Row"),
    )
    .unwrap();
    folder
}

fn pzl(folder: &Path, line: &str) -> Ran {
    let done = Command::new(env!("CARGO_BIN_EXE_pzl")).current_dir(folder).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}

#[test]
fn run_traces_each_input_and_stops_at_the_win() {
    let folder = folder();
    let trace = pzl(folder.path(), "run row.pzl --moves Rll --trace").json();
    let changed = json!([[0, 0, "background"], [1, 0, "background player"], [2, 0, "background target crate"]]);
    assert_eq!((&trace[0]["input"], &trace[0]["width"], trace.len()), (&json!("start"), &json!(3), 2));
    assert_eq!(trace[1], json!({"input": "r", "changed": changed, "sounds": [36772507], "messages": [], "won": true}));
    let cells = ["background", "background player", "background target crate"];
    let end = json!({"width": 3, "height": 1, "cells": cells, "inputs": 1, "won": true});
    assert_eq!(pzl(folder.path(), "run row.pzl --moves rll --json").json(), [end]);
    assert_eq!(pzl(folder.path(), "run row.pzl --moves r").out, ".p@\nwon after 1 input\n");
}

#[test]
fn bad_input_gets_one_line_and_its_status() {
    let folder = folder();
    fs::create_dir(folder.path().join("folder")).unwrap();
    fs::write(folder.path().join("empty.pzl"), "").unwrap();
    assert_eq!(pzl(folder.path(), "render push.pzl -o picture.png").status, 0);
    let cases = [
        ("missing.pzl", 1, "no such file"),
        ("folder", 1, "folder"),
        ("empty.pzl", 1, "empty"),
        ("picture.png", 1, "picture.png"),
        ("push.pzl --level 2", 2, "no level 2"),
        ("push.pzl --level 0", 2, "no level 0"),
        ("push.pzl --moves rrq", 2, "`q` at character 3"),
    ];
    for command in ["run", "debug", "render -o out.png"] {
        for (arguments, status, words) in cases {
            let ran = pzl(folder.path(), &format!("{command} {arguments}"));
            let is_clear = ran.err.lines().count() == 1 && ran.err.contains(words);
            assert!(ran.status == status && is_clear && ran.out.is_empty(), "{command} {arguments}: {}", ran.err);
        }
    }
}

#[test]
fn no_command_overwrites_its_input() {
    let folder = folder();
    fs::write(folder.path().join("page.html"), PAGE).unwrap();
    fs::write(folder.path().join("row.sok"), "#####\n#@$.#\n#####\n").unwrap();
    fs::write(folder.path().join("moves"), "rr").unwrap();
    for (line, input) in [
        ("render push.pzl -o", "push.pzl"),
        ("render push.pzl --moves-file moves -o", "moves"),
        ("export page.html -o", "page.html"),
        ("export push.pzl --app -o", "push.pzl"),
        ("export row.sok -o", "row.sok"),
        ("export row.sok --format manifest -o", "row.sok"),
        ("extract page.html -o", "page.html"),
        ("import row.sok -o", "row.sok"),
        ("import row.sok --rules push.pzl -o", "push.pzl"),
        ("generate push.pzl -o", "push.pzl"),
        ("generate push.pzl --reverse row.pzl -o", "row.pzl"),
        ("analyze push.pzl -o", "push.pzl"),
        // As in `--html *.pzl`.
        ("analyze push.pzl --html", "row.pzl"),
    ] {
        let before = fs::read(folder.path().join(input)).unwrap();
        let ran = pzl(folder.path(), &format!("{line} ./{input}"));
        assert!(ran.status == 2 && ran.out.is_empty(), "{line}: {}", ran.err);
        assert_eq!(fs::read(folder.path().join(input)).unwrap(), before, "{line}");
    }
}

/// Its exit status and standard error.
#[cfg(target_os = "linux")]
fn redirected(folder: &Path, line: &str, input: Stdio, output: Stdio) -> (Option<i32>, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pzl"));
    let done = command.current_dir(folder).args(line.split(' ')).stdin(input).stdout(output).output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_behind_standard_input_is_an_input_too() {
    let folder = folder();
    let input = fs::File::open(folder.path().join("push.pzl")).unwrap();
    assert_eq!(redirected(folder.path(), "render - -o push.pzl", input.into(), Stdio::null()).0, Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_closed_pipe_is_a_clean_exit() {
    let folder = folder();
    fs::write(folder.path().join("page.html"), PAGE).unwrap();
    fs::write(folder.path().join("row.sok"), "#####\n#@$.#\n#####\n").unwrap();
    let run = |line, out: Stdio| redirected(folder.path(), line, Stdio::null(), out);
    let closed = || std::io::pipe().unwrap().1.into();
    for line in [
        "run push.pzl",
        "run push.pzl --trace",
        "debug push.pzl",
        "check push.pzl --json",
        "solve push.pzl row.pzl",
        "analyze push.pzl row.pzl",
        "generate push.pzl -n 1 --min-moves 1 --states 2000 -o -",
        "render push.pzl -o -",
        "sound 1 -o -",
        "import row.sok",
        "export push.pzl --format sok -o -",
        "extract page.html",
        "explain",
        "completions bash",
        "man",
    ] {
        let (status, said) = run(line, fs::File::options().write(true).open("/dev/full").unwrap().into());
        assert!(status == Some(1) && said.lines().count() == 1 && said.contains("cannot write"), "{line}: {said}");
        assert_eq!(run(line, closed()), (Some(0), String::new()), "{line}");
    }
    fs::write(folder.path().join("broken.pzl"), "RULES\n[ oops").unwrap();
    assert_eq!(run("check broken.pzl", closed()).0, Some(1));
}

#[test]
fn a_long_job_does_not_start_if_it_could_not_write() {
    let folder = folder();
    for command in ["generate", "analyze"] {
        for (options, status, words) in [("-o no/such", 1, "no such folder"), ("--json -o -", 2, "standard output")] {
            let ran = pzl(folder.path(), &format!("{command} push.pzl {options}"));
            assert!(ran.status == status && ran.out.is_empty() && ran.err.contains(words), "{command}: {}", ran.err);
        }
    }
    assert!(pzl(folder.path(), "analyze push.pzl -o -").out.starts_with("<!doctype html>"));
}

#[test]
fn a_page_of_the_first_release_still_opens() {
    let folder = folder();
    for page in [PAGE, include_str!("samples/page-packed-v1.html")] {
        fs::write(folder.path().join("page.html"), page).unwrap();
        assert!(pzl(folder.path(), "extract page.html").out.starts_with("title Push </script> \"café\"\n"));
        assert_eq!(pzl(folder.path(), "solve page.html --optimal --json").json()[0]["length"], 11);
        let mut export = Command::new(env!("CARGO_BIN_EXE_pzl"));
        export.args(["export", "-", "--format", "sok", "-o", "-"]).write_stdin(page).assert().success();
    }
}

#[test]
fn profile_counts_what_each_line_did() {
    let profile = &pzl(folder().path(), "profile push.pzl --moves urdlur --json").json()[0];
    assert_eq!((&profile["inputs"], profile["lines"].as_array().unwrap().len()), (&json!(6), 1));
    assert!(profile["lines"][0]["rule"].as_str().unwrap().starts_with("[ > Player | Crate ]"));
    assert_eq!(profile["lines"][0]["changes"], 2);
}

#[test]
fn analyze_rates_each_level_and_goes_on_past_a_bad_game() {
    let folder = folder();
    let ran = pzl(folder.path(), "analyze missing.pzl row.pzl --json --html report.html");
    let lines = ran.json();
    assert_eq!((ran.status, &lines[0]["game"], lines[0]["error"].is_string()), (1, &json!("missing.pzl"), true));
    let figures =
        |line: &Value| ["game", "status", "par", "dead_ends", "shortest_solutions"].map(|name| line[name].clone());
    assert_eq!(json!(figures(&lines[1])), json!(["row.pzl", "solved", 1, 0.0, 1]));
    assert_eq!(json!(figures(&lines[2])), json!(["row.pzl", "unsolvable", null, 1.0, 0]));
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(page.contains("&lt;b&gt;Row") && page.contains("<polyline"));
    assert_eq!((page.matches("<img alt=\"Level").count(), page.matches("data-frames=").count()), (3, 2));
}

#[test]
fn analyze_names_what_a_solution_does_without() {
    let folder = folder();
    let script = PUSH.split("#######").next().unwrap().replace("all Target on Crate", "some Player on Target");
    fs::write(folder.path().join("walk.pzl"), format!("{script}P.O\n.*.\n")).unwrap();
    let rule = script.lines().position(|line| line.starts_with('[')).unwrap() + 1;
    let line = &pzl(folder.path(), "analyze walk.pzl --json").json()[0];
    assert_eq!((&line["unused_rules"], &line["unused_objects"]), (&json!([rule]), &json!(["crate"])));
}

#[test]
fn generate_writes_levels_that_their_solutions_win_and_says_what_it_lacks() {
    let folder = folder();
    let made = pzl(folder.path(), "generate push.pzl --count 2 --min-moves 8 --states 20000 --json -o new.pzl").json();
    assert_eq!(made.len(), 2);
    for level in made {
        let line =
            format!("run new.pzl --level {} --moves {} --json", level["level"], level["moves"].as_str().unwrap());
        assert_eq!(pzl(folder.path(), &line).json()[0]["won"], true);
    }
    let ran = pzl(folder.path(), "generate row.pzl --count 50 --states 500 -o few.pzl");
    assert!(ran.status == 0 && ran.err.contains("of 50 levels"), "{}", ran.err);
    let ran = pzl(folder.path(), "generate row.pzl --min-moves 50 --states 500 -o none.pzl");
    assert!(ran.status == 1 && !folder.path().join("none.pzl").exists(), "{}", ran.err);
    for wrong in ["--lock 9,9", "--size 1x1", "--add crat", "--use-rule 1", "--level 2"] {
        assert_eq!(pzl(folder.path(), &format!("generate push.pzl {wrong} -o none.pzl")).status, 2, "{wrong}");
    }
}

#[test]
fn every_command_has_examples_a_completion_and_a_man_page() {
    let folder = folder();
    let help = pzl(folder.path(), "--help").out;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.len() >= 20);
    let completions = pzl(folder.path(), "completions fish").out;
    assert_eq!(pzl(folder.path(), "man -o man").status, 0);
    for command in commands {
        assert!(pzl(folder.path(), &format!("{command} --help")).out.contains(&format!("pzl {command}")), "{command}");
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
        assert!(folder.path().join(format!("man/pzl-{command}.1")).exists(), "{command}");
    }
}

#[test]
fn the_help_and_the_completions_give_each_commands_summary() {
    for line in ["--help", "help", "completions zsh", "completions fish", "man", "solve -h"] {
        let summary = "Find a solution to each level";
        assert!(pzl(folder().path(), line).out.contains(summary), "{line}");
    }
}

#[test]
fn no_command_passes_on_what_could_drive_a_terminal() {
    let (folder, bad) = (folder(), ['\u{9b}', '\u{7f}', '\x1b', '\u{202e}', '\u{2067}']);
    let text = String::from_iter(bad);
    let script = PUSH
        .replace("title Push", &format!("title a{text}"))
        .replace("> Crate ]", &format!("> Crate ] message a{text}"));
    let name = "a\u{9b}.pzl";
    fs::write(folder.path().join(name), format!("extensions\nstatus_line a{text}\n{script}")).unwrap();
    for command in ["run", "profile", "debug"]
        .map(|command| format!("{command} {name} --moves urdlur"))
        .into_iter()
        .chain(["check", "solve", "analyze"].map(|command| format!("{command} {name}")))
    {
        for line in [command.clone(), format!("{command} --json"), format!("{command} --trace")] {
            let ran = pzl(folder.path(), &line);
            assert!(!ran.out.contains(bad) && !ran.err.contains(bad), "{line}: {:?}", ran.out + &ran.err);
        }
    }
    let trace = pzl(folder.path(), &format!("run {name} --moves urdlur --trace")).json();
    assert!(trace.iter().any(|line| line["messages"][0] == format!("a{text}")), "{trace:?}");
    assert_eq!(pzl(folder.path(), &format!("solve {name} --json")).json()[0]["game"], name);
}

#[cfg(target_os = "linux")]
mod replacing {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use rustix::fs::{XattrFlags, getxattr, setxattr};
    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    #[test]
    fn a_file_stays_what_it_is_or_is_refused() {
        let folder = folder();
        let path = |name: &str| folder.path().join(name);
        let write = |name: &str| pzl(folder.path(), &format!("export push.pzl --format sok -o {name}"));
        let is_written = |name: &str| fs::read_to_string(path(name)).unwrap().starts_with("Title: Push");
        ["locked", "linked", "owned"].iter().for_each(|name| fs::write(path(name), "old ".repeat(500)).unwrap());

        fs::set_permissions(path("locked"), fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write("locked").err.contains("read-only") && !is_written("locked"));
        fs::hard_link(path("linked"), path("twin")).unwrap();
        assert!(write("linked").status == 0 && is_written("twin"));
        assert_eq!(fs::read(path("twin")).unwrap(), write("-").out.as_bytes());
        fs::hard_link(path("push.pzl"), path("input")).unwrap();
        assert_eq!(write("input").status, 2);
        symlink("later", path("dangling")).unwrap();
        assert!(write("dangling").status == 0 && path("dangling").is_symlink() && is_written("later"));

        // Only the superuser can give a file away, and not every file system has attributes.
        let _ = chown(path("owned"), Some(1234), Some(4321));
        let _ = setxattr(path("owned"), "user.tag", b"red", XattrFlags::empty());
        fs::set_permissions(path("owned"), fs::Permissions::from_mode(0o640)).unwrap();
        let traits = || {
            let found = fs::metadata(path("owned")).unwrap();
            (found.uid(), found.gid(), found.mode(), getxattr(path("owned"), "user.tag", &mut [0; 9]))
        };
        let before = traits();
        assert!(write("owned").status == 0 && is_written("owned") && traits() == before);
    }

    #[test]
    fn a_log_behind_a_descriptor_is_added_to() {
        let folder = folder();
        let log = folder.path().join("log");
        for (name, redirection) in [("/dev/stdout", ">>"), ("/dev/fd/3", "3>>")] {
            fs::write(&log, "old\n").unwrap();
            let line = format!("\"$0\" export push.pzl --format sok -o {name} {redirection} log");
            Command::new("sh").current_dir(&folder).args(["-c", &line, env!("CARGO_BIN_EXE_pzl")]).assert().success();
            assert!(fs::read_to_string(&log).unwrap().starts_with("old\nTitle: Push"), "{name}");
        }
    }

    #[test]
    fn no_table_is_mixed_into_a_file_that_goes_to_standard_output_by_name() {
        let folder = folder();
        for command in ["analyze row.pzl", "generate push.pzl -n 1 --min-moves 1 --states 2000"] {
            let [dash, named] = ["-", "/dev/stdout"].map(|name| pzl(folder.path(), &format!("{command} -o {name}")));
            assert!(named.status == 0 && named.out == dash.out, "{command}: {}", named.out);
        }
    }

    #[test]
    fn ctrl_c_leaves_no_temporary_file_and_an_app_no_folder_of_its_builder() {
        let folder = folder();
        let hidden =
            || fs::read_dir(&folder).unwrap().any(|entry| entry.unwrap().file_name().as_encoded_bytes()[0] == b'.');
        let mut export = std::process::Command::new(env!("CARGO_BIN_EXE_pzl"));
        export.current_dir(&folder).args(["export", "push.pzl", "--app", "-o", "app"]).stderr(Stdio::null());
        let mut child = export.spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if hidden() {
                kill_process(Pid::from_child(&child), Signal::INT).unwrap();
                child.wait().unwrap();
            }
        }
        assert!(!hidden());

        assert!(export.status().unwrap().success());
        let app = String::from_utf8_lossy(&fs::read(folder.path().join("app")).unwrap()).into_owned();
        assert!(!app.contains("/registry/src/") && !app.contains(concat!(env!("CARGO_MANIFEST_DIR"), "/target")));

        // As in a macOS bundle.
        ["MacOS", "Resources"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
        fs::rename(folder.path().join("app"), folder.path().join("MacOS/game")).unwrap();
        let bundled = serde_json::json!([fs::read_to_string(folder.path().join("row.pzl")).unwrap(), {}]);
        fs::write(folder.path().join("Resources/game.json"), bundled.to_string()).unwrap();
        let help = Command::new(folder.path().join("MacOS/game")).arg("--help").output().unwrap();
        assert!(help.stdout.starts_with(b"Play <b>Row"), "{help:?}");
    }
}

#[test]
fn run_follows_links_and_with_continue_plays_on_to_the_end() {
    let folder = folder();
    fs::write(folder.path().join("links.pzl"), include_str!("../examples/links.pzl")).unwrap();
    let told =
        |line: &Value| json!([line["input"], line["level"], line["width"], line["won"], line["ended"]]).to_string();
    let trace = pzl(folder.path(), "run links.pzl --moves rrrrrlllu --trace --continue").json();
    let lines: Vec<_> = [0, 1, 2, 3, 5, 8, 9].map(|line| told(&trace[line])).into();
    let wanted = [
        r#"["start",1,4,false,null]"#,
        r#"["r",2,3,false,null]"#,
        r#"["r",2,null,false,null]"#,
        r#"["r",1,4,false,null]"#,
        r#"["r",3,4,false,null]"#,
        r#"["l",3,null,true,null]"#,
        r#"["start",3,null,false,true]"#,
    ];
    assert_eq!((lines, trace.len()), (wanted.map(String::from).into(), 10));
    assert_eq!(pzl(folder.path(), "run links.pzl --moves r").out, "level 2\np.e\nnot won after 1 input\n");
    let rows = pzl(folder.path(), "run row.pzl --moves rr --json --continue").json();
    assert_eq!((&rows[0]["level"], &rows[0]["inputs"]), (&json!(2), &json!(2)));
}
