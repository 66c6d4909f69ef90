use super::*;
use crate::compile::compile_with_listing;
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
