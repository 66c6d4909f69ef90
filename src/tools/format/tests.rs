use super::*;
use crate::compile::compile_with_listing;
use crate::compile::tests::FORK;
use crate::fuzzing::fuzz;
use crate::tools::fixtures::{EVERYTHING, compiled, damaged, script};
use crate::tools::starter;

fn formatted(text: &str) -> String {
    let once = format(&compiled(text)).expect("a playable script");
    assert_eq!(format(&compiled(&once)).unwrap(), once, "a second run changed it");
    assert_eq!(applied(text, &edits(&compiled(text)).unwrap()), once);
    once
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
    let result = apply_safely(&Source::new(text.as_str()), &proposed, &Meaning::of(&compiled(&text)).unwrap()).unwrap();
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
fn a_fork_script_is_laid_out_too() {
    let untidy = [
        ("Hue = red", "Hue=red"),
        (" => ", "=>"),
        ("Hue -> Key", "Hue->Key"),
        ("[ lclick Pond ] ->", "[LClick Pond]->"),
        ("TAGS", "tags"),
    ];
    assert_eq!(
        formatted(&untidy.iter().fold(FORK.to_owned(), |text, (tidy, untidy)| text.replace(tidy, untidy))),
        FORK
    );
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
        let mut entries = game.entries.clone();
        entries.retain(|entry| !matches!(entry, crate::game::Entry::Goto { .. }));
        (rules.concat().replace(crate::source::chars::is_space, ""), cells, entries)
    };
    let classic = starter::script("maze");
    fuzz(300, |rng| {
        let text = damaged([EVERYTHING, FORK, &classic][rng.usize(..3)], rng);
        if compiled(&text).game.is_some() {
            assert_eq!(essence(&formatted(&text)), essence(&text));
        }
    });
}
