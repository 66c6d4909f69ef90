//! Worlds, music and the author's say, from the command line.

use super::{Desk, ROOT, assert_says};

const VAULT: &str = include_str!("../samples/stored-world.pzl");

fn with_vault(prelude: &str) -> Desk {
    let desk = Desk::new();
    desk.write("vault.pzl", format!("{prelude}\n{VAULT}"));
    desk
}

#[test]
fn run_carries_counters_and_takes_their_starting_values() {
    let desk = with_vault("");
    let (status, said) = desk.run(&["run", "vault.pzl", "--set", "Gems=5", "--moves", "rll[dig]rllrr", "--json"]);
    let ending: serde_json::Value = serde_json::from_str(&said).unwrap();
    let counters = ["gems", "score", "level", "dig"].map(|name| ending["counters"][name].as_i64().unwrap());
    assert_eq!((status, &ending["level"], counters), (0, &1.into(), [8, 16, 1, 0]));
    assert_says(desk.run(&["run", "vault.pzl", "--continue", "--moves", "rrrr"]), 0, "message: You have 2 gems.");
    assert_says(desk.run(&["run", "vault.pzl", "--set", "par=1"]), 2, "the game has score and gems");
    assert_says(desk.run(&["run", "vault.pzl", "--moves", "[jump]"]), 2, "`[jump]` is not a move: the game has [dig]");
    assert_says(desk.run(&["debug", "vault.pzl", "--moves", "[dig]"]), 0, "key dig");
}

#[test]
fn the_solver_tries_own_keys_with_the_values_given() {
    let desk = with_vault("");
    desk.edit("vault.pzl", "some Player on Exit", "{score = 18}");
    assert_says(desk.run(&["solve", "vault.pzl", "--level", "1", "--optimal"]), 0, "[dig]r[dig]");
    assert_says(
        desk.run(&["solve", "vault.pzl", "--level", "1", "--optimal", "--set", "score=14", "--json"]),
        0,
        r#""moves":"[dig]""#,
    );
}

#[test]
fn a_test_plays_across_levels() {
    let desk = with_vault("");
    let test = "level 1\nset gems 1\nmoves rrrr\nwins\ncontinue\nmessage You have 3 gems.\nin level 2\nmoves r\ncounter gems = 4";
    desk.write("vault.tests", format!("pzl tests 2\ntest on\n{test}\n"));
    assert_says(desk.run(&["test", "vault.pzl"]), 0, "1 passed");
    desk.edit("vault.tests", "moves rrrr\nwins", "moves r");
    assert_says(desk.run(&["test", "vault.pzl"]), 1, "`continue` follows a win");
}

#[test]
fn a_solution_is_checked_and_an_export_without_hints_has_none() {
    let desk = with_vault("");
    desk.edit("vault.pzl", "DP**.E", "(solution rrr)\nDP**.E");
    assert_says(desk.run(&["check", "vault.pzl"]), 0, "this does not win level 1: after 3 moves the level goes on");
    desk.edit("vault.pzl", "(solution rrr)", "(solution rrrr)");
    desk.write("vault.tests", "pzl tests 2\ntest won\nlevel 3\nmoves rrr\nwins\n");
    assert_says(desk.run(&["check", "vault.pzl"]), 0, "no warnings");
    for (flags, has_hints) in [(&[][..], true), (&["--plain"], false)] {
        assert_eq!(desk.run(&[&["export", "vault.pzl", "-o", "vault.html"], flags].concat()).0, 0);
        let page = desk.read("vault.html");
        assert_eq!([page.contains("(solution"), page.contains(r#"id="attachments""#)], [has_hints; 2]);
    }
    assert_says(desk.run_with(&["play", "vault.html", "--text", "--level", "1"], "hint\n"), 0, "does not offer that");
}

#[test]
fn an_export_carries_music_and_nothing_else() {
    let tune = std::fs::read(format!("{ROOT}/games/tidekeeper.ogg")).unwrap();
    let desk = with_vault("music tune sound/a tune.ogg\nmusic secret secret.ogg\nmusic lost lost.mp3");
    std::fs::create_dir(desk.path().join("sound")).unwrap();
    desk.write("sound/a tune.ogg", &tune);
    desk.write("secret.ogg", "a password");
    let checked = desk.run(&["check", "vault.pzl"]);
    assert_says(checked.clone(), 0, "`secret` cannot be played: it is not Ogg Vorbis, MP3 or WAV");
    assert_says(checked, 0, "`lost` cannot be played: there is no such file");
    assert_eq!(desk.run(&["export", "vault.pzl", "-o", "vault.html"]).0, 0);
    std::fs::create_dir(desk.path().join("copy")).unwrap();
    assert_eq!(desk.run(&["extract", "vault.html", "-o", "copy/vault.pzl"]).0, 0);
    assert_eq!((desk.bytes("copy/sound/a tune.ogg"), desk.path().join("copy/secret.ogg").exists()), (tune, false));
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_is_an_error() {
    let desk = with_vault("music tune tune.ogg");
    std::os::unix::fs::symlink(format!("{ROOT}/games/tidekeeper.ogg"), desk.path().join("tune.ogg")).unwrap();
    assert_says(desk.run(&["export", "vault.pzl", "-o", "vault.html"]), 1, "leads out of the script's folder");
    assert!(!desk.path().join("vault.html").exists());
}
