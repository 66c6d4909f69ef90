use super::*;
use crate::compile::game_of;

const PUSH: &str = include_str!("../../examples/generate/push.pzl");
const NEVER: Halt<'static> = &|| false;

fn recipe() -> Recipe {
    Recipe { count: 4, seed: "1".into(), threads: 2, level_states: Some(2000), ..Recipe::default() }
}

/// What comes of a small budget.
fn levels_from(script: &str, recipe: Recipe) -> (Generator, Vec<Proved>) {
    let mut generator = Generator::new(&game_of(script), script, recipe, NEVER).unwrap();
    while generator.states() < 150_000 && !generator.advance(NEVER) {}
    let levels = generator.finish(false, false, NEVER);
    (generator, levels)
}

/// `PUSH` with one other level.
fn push_on(level: &str) -> String {
    format!("{}\n{level}\n", PUSH.split("#######").next().unwrap())
}

#[test]
fn by_default_no_level_is_much_easier_than_the_original_or_a_near_copy() {
    let script = push_on("######\n#.O###\n#..###\n#@P..#\n#..*.#\n#..###\n######");
    let (generator, levels) = levels_from(&script, Recipe { count: 3, ..recipe() });
    let Ok(original) = &generator.setup.standard.original else { panic!("the original has no par") };
    assert!(levels.len() == 3 && original.solution.len() > 20);
    for (index, level) in levels.iter().enumerate() {
        assert!(4 * level.solution.len() >= 3 * original.solution.len());
        for other in levels[..index].iter().chain([original]) {
            let edits = strsim::generic_levenshtein::<Vec<_>, Vec<_>, _, _>(&level.solution, &other.solution);
            let cells = level.draft.cells.iter().zip(&other.draft.cells).filter(|(a, b)| a != b).count();
            assert!(5 * edits >= level.solution.len() && cells >= 2, "{:?}", [level, other].map(|l| generator.rows(l)));
        }
    }
}

#[test]
fn a_level_too_large_to_prove_is_thinned_out() {
    let script = push_on("########\n#P.....#\n#.*.*..#\n#.*..*.#\n#......#\n#O.OO.O#\n########");
    let (generator, levels) = levels_from(&script, recipe());
    assert!(matches!(generator.setup.standard.original, Err(prover::Unproved::TooLarge { .. })));
    assert!(levels.len() == 4 && generator.min_moves() > 5, "{} of {} moves", levels.len(), generator.min_moves());
}

#[test]
fn a_draft_is_the_level_that_the_compiler_makes() {
    for built_in in crate::catalog::GAMES {
        let game = game_of(built_in.script);
        for level in &game.levels {
            let palette = Palette::new(&game, level, built_in.script);
            let again = palette.level(&palette.draft(level).unwrap());
            assert!((0..level.cells.len()).all(|cell| again.objects_at(cell) == level.objects_at(cell)));
        }
    }
}
