use super::*;
use crate::compile::compile_with_listing;
use crate::fuzzing::fuzz;
use crate::tools::fixtures::{EVERYTHING, PUSH, compiled, damaged, script};
use crate::tools::starter;

fn formatted(text: &str) -> String {
    let once = format(&compiled(text)).expect("a playable script");
    assert_eq!(format(&compiled(&once)).unwrap(), once, "a second run changed it");
    assert_eq!(applied(text, &edits(&compiled(text)).unwrap()), once);
    once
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
    assert_eq!(formatted(&script(PUSH, "no Wall", "P.\n(two) \n.P")), script(PUSH, "no Wall", "P.\n(two)\n\n.P"));
    assert_eq!(formatted(&script(PUSH, "no Wall", "P.\n\n(two) \n.P")), script(PUSH, "no Wall", "P.\n\n(two)\n.P"));
    let one_level = script(PUSH, "no Wall", "P.\n  (still one)\n.P");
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
        let text = script(rules, "no Wall", "P#");
        assert_eq!(formatted(&text), text);
    }
}

#[test]
fn of_many_changes_only_those_that_give_the_same_game_are_kept() {
    let text = script("[Wall]->[] message a b", "no  Wall", "P#\n(two) \n#P");
    let edit = |old: &str, new: &str| {
        let at = text.find(old).unwrap();
        Fix { span: Span::new(at..at + old.len()), replacement: new.into() }
    };
    let proposed =
        [edit("[Wall]", "[ Wall ]"), edit("a b", "a  b"), edit("no  Wall", "no Wall"), edit("(two) ", "(two)")];
    let result = apply_safely(&text, &proposed, &Meaning::of(&compiled(&text)).unwrap()).unwrap();
    assert_eq!(result.script.source.text(), applied(&text, [&proposed[0], &proposed[2]]));
}

#[test]
fn line_ends_are_kept_and_our_own_scripts_need_no_change() {
    for line_end in ["\n", "\r\n", "\r"] {
        let tidy = starter::script("maze").replace('\n', line_end);
        assert_eq!(formatted(&tidy), tidy);
        assert_eq!(formatted(tidy.replace(" -> ", "->").trim_end()), tidy);
    }
    assert_eq!(format(&compiled("not a game")), None);
}

#[test]
fn fuzz_formatting_keeps_the_assembly_and_the_levels() {
    let essence = |text: &str| {
        let (compilation, listing) = compile_with_listing(&Source::new(text));
        let rules: Vec<String> =
            listing.rules().map(|rule| rule.text.replacen(&format!("({})", rule.line), "", 1)).collect();
        let game = compilation.game.unwrap();
        let cells: Vec<_> =
            game.levels.iter().map(|level| (level.width, level.tiles.clone(), level.cells.clone())).collect();
        (rules.concat().replace(crate::source::chars::is_space, ""), cells, game.entries.clone())
    };
    let classic = starter::script("maze");
    fuzz(300, |rng| {
        let text = damaged(if rng.bool() { EVERYTHING } else { &classic }, rng);
        if compiled(&text).game.is_some() {
            assert_eq!(essence(&formatted(&text)), essence(&text));
        }
    });
}
