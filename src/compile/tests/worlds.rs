//! What worlds and the author's say add to a script.

use super::*;
use crate::engine::{Input, Options};
use crate::journey::Playthrough;
use crate::source::Language;

const VAULT: &str = include_str!("../../../tests/samples/stored-world.pzl");

fn with_prelude(lines: &str) -> String {
    VAULT.replace("key dig q", &format!("key dig q\n{lines}"))
}

#[test]
fn the_sample_has_no_fault_and_faults_are_named() {
    assert_eq!(compiled(VAULT).diagnostics, []);
    let cases = [
        (with_prelude("key fly q"), "bad-key"),
        (with_prelude("key fly space"), "bad-key"),
        (with_prelude("key fly sideways"), "bad-key"),
        (with_prelude("key fly"), "bad-value"),
        (with_prelude("key score j"), "duplicate-name"),
        (with_prelude(&(1..9).map(|it| format!("key k{it} {it}\n")).collect::<String>()), "limit"),
        (with_prelude("music a /etc/a.ogg"), "bad-music"),
        (with_prelude("music a b\\..\\..\\a.ogg"), "bad-music"),
        (with_prelude("music a C:a.ogg"), "bad-music"),
        (with_prelude("music a file:///a.ogg"), "bad-music"),
        (with_prelude("(pzl: no hint)"), "ignored-value"),
        (VAULT.replace("section Mine", "section Mine\nplay tune"), "bad-music"),
        (VAULT.replace("section Mine", "section Mine\nset gems 2"), "misused-counter"),
        (VAULT.replace("{gems += 1}", "{level += 1}"), "misused-counter"),
        (VAULT.replace("{gems += 1}", "{dig = 1}"), "misused-counter"),
        (VAULT.replace("[level + 1]", "[level + 1"), "bad-formula"),
        (VAULT.replace("[level + 1]", &format!("{}1{}", "[".repeat(40), "]".repeat(40))), "limit"),
    ];
    for (script, code) in cases {
        assert_eq!(codes(&script), [code], "{script}");
    }
    assert!(compiled(&with_prelude("key fly w")).diagnostics[0].hints[0].contains("`e` is free"));
}

#[test]
fn a_path_is_read_as_people_write_it() {
    for (written, path) in
        [("Theme (1).OGG", "Theme (1).OGG"), ("\"a b.mp3\" (by me)", "a b.mp3"), (".\\x\\..\\m\\a.wav", "m/a.wav")]
    {
        let game = game_of(&with_prelude(&format!("music tune {written}")));
        assert_eq!(game.music.pieces[1].path.as_deref(), Some(path));
    }
}

#[test]
fn comments_leave_a_classic_script_classic() {
    let script = format!("(pzl: plain)\n{}", BASE.replace("LEVELS", "LEVELS\n(solution r)\n(solution: by pushing)"));
    let compilation = compiled(&script);
    let game = compilation.game.unwrap();
    assert_eq!(
        (compilation.script.language, game.extras.is_plain(), game.solutions.len()),
        (Language::Classic, true, 1)
    );
    assert_eq!(solutions_removed(&compilation.script), script.replace("(solution r)\n", ""));
}

#[test]
fn brackets_group_and_a_script_keeps_its_own_level() {
    let after = |script: &str, moves: &str| {
        let mut run = Playthrough::new(&game_of(script), 0, "1", Options::default());
        run.start().unwrap();
        Input::parse_all(moves).unwrap().into_iter().for_each(|input| _ = run.play(input).unwrap());
        run.engine.counter(crate::game::CounterId::SCORE)
    };
    assert_eq!(after(VAULT, "[dig]l[DIG][other]"), 10 + 4 + 6);
    assert_eq!(after(&with_prelude("counter level 7"), "[dig]"), 10 + 16);
    let guarded = VAULT.replace("{dig}", "{[dig or gems] and -[gems - 1] < 0}");
    assert_eq!((after(&guarded, "[dig]"), after(&guarded, "rr[dig]")), (10, 14));
}
