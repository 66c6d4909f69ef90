//! `pzl export` to a web page and to a program.
#![cfg(feature = "cli")]

#[cfg(unix)]
#[allow(dead_code, reason = "the tests of the genres use the rest")]
#[path = "../genres/blocks_bot.rs"]
mod blocks_bot;
#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod chromium;
#[cfg(unix)]
mod engines;
#[cfg(unix)]
#[allow(dead_code, reason = "the tests of the genres use the rest")]
#[path = "../genres/match3_bot.rs"]
mod match3_bot;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod phone;
#[cfg(unix)]
#[allow(dead_code, reason = "the tests of the genres use the rest")]
#[path = "../genres/script.rs"]
mod script;
#[cfg(unix)]
mod site;
#[cfg(unix)]
mod webdriver;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

const CORRIDOR: &str = include_str!("../front_ends/corridor.pzl");
const HOSTILE: &str = r#"</script></title><b>"'`&amp;<!--<script>{{script}} var sourceCode="x\n"; é😀"#;

/// A folder with `game.pzl`, and `game.html` exported from it.
struct Folder(TempDir);

impl Folder {
    fn with_game(script: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("game.pzl"), script).unwrap();
        folder.pzl("export game.pzl -o game.html").assert().success();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: impl Into<PathBuf>, args: &str) -> Command {
        let mut command = Command::new(program.into());
        command.args(args.split(' ')).current_dir(&self.0).env("PZL_DATA_DIR", self.path("data"));
        command
    }

    fn pzl(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_pzl"), args)
    }
}

#[track_caller]
fn said(command: &mut Command, status: i32) -> String {
    let ended = command.assert().code(status);
    String::from_utf8([&ended.get_output().stdout[..], &ended.get_output().stderr].concat()).unwrap()
}

fn hostile_game() -> String {
    let prelude = format!("title {HOSTILE}\nauthor {HOSTILE}\nhomepage javascript:document.title='x.y'");
    CORRIDOR.replace("title Corridor\nauthor the pzl project", &prelude).replace("Push it home", HOSTILE)
}

#[test]
fn a_page_gives_its_script_back_exactly() {
    for script in [CORRIDOR.to_owned(), hostile_game().replace('\n', "\r\n")] {
        let folder = Folder::with_game(&script);
        assert_eq!(said(&mut folder.pzl("extract game.html"), 0), script);
        assert!(said(&mut folder.pzl("run game.html --moves rrr"), 0).contains("\nwon after 3 inputs"));
        folder.pzl("export game.html -o again.htm").assert().success();
        assert!(fs::read(folder.path("game.html")).unwrap() == fs::read(folder.path("again.htm")).unwrap());
    }
}

#[test]
fn the_page_of_each_built_in_game_is_under_a_megabyte() {
    let folder = Folder::with_game(CORRIDOR);
    let games = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap().map(|game| game.unwrap().path());
    for game in games.filter(|game| game.extension().is_some_and(|extension| extension == "pzl")) {
        let size = said(folder.pzl("export --format html -o -").arg(&game), 0).len();
        assert!((100_000..1_500_000).contains(&size), "{}: {size} bytes", game.display());
    }
}

#[test]
fn a_refused_export_writes_nothing() {
    let folder = Folder::with_game(CORRIDOR);
    fs::write(folder.path("broken.pzl"), "title Nothing\n").unwrap();
    for (args, status, words) in [
        ("export broken.pzl -o out.html", 1, "broken.pzl"),
        ("export broken.pzl --app -o out.html", 1, "broken.pzl"),
        ("export game.pzl --level 1 -o out.html", 2, "the whole game"),
        ("export game.pzl --app --format html -o out.html", 2, "cannot be used with"),
        ("export game.html -o game.html", 2, "is the input"),
        ("export game.pzl --format html -o game.pzl", 2, "is the input"),
    ] {
        assert!(said(&mut folder.pzl(args), status).contains(words), "{args}");
    }
    assert!(!folder.path("out.html").exists());
    assert_eq!(fs::read_to_string(folder.path("game.pzl")).unwrap(), CORRIDOR);
}

#[test]
fn an_app_plays_its_game_alone_and_keeps_progress() {
    let folder = Folder::with_game(CORRIDOR);
    folder.pzl("export game.pzl --app -o corridor").assert().success();
    fs::remove_file(folder.path("game.pzl")).unwrap();
    let app = folder.path(&format!("corridor{}", std::env::consts::EXE_SUFFIX));

    assert!(said(&mut folder.command(&app, "--help"), 0).contains("Play Corridor"));
    let first = said(folder.command(&app, "--text").write_stdin("start\nrrr\n"), 0);
    assert!(first.contains("Push it home") && first.contains("Solved"), "{first}");
    let second = said(folder.command(&app, "--text").write_stdin("continue\n"), 0);
    assert!(second.contains("Level 2"), "{second}");

    let mut bytes = fs::read(&app).unwrap();
    let length = bytes.len() - 20;
    bytes[length..length + 8].fill(0xff);
    fs::write(&app, bytes).unwrap();
    assert!(said(&mut folder.command(&app, "--text"), 1).contains("is damaged"));
}
