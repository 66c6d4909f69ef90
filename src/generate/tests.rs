use super::*;
use crate::compile::{compile, game_of};
use crate::game::Level;
use crate::game::{LineId, Objects};
use crate::solve::{Goal, Verdict};
use crate::source::Source;

const PUSH: &str = include_str!("../../examples/generate/push.pzl");
const NEVER: Halt<'static> = &|| false;

fn recipe() -> Recipe {
    Recipe { count: 4, seed: "1".into(), min_moves: Some(12), level_states: Some(2000), ..Recipe::default() }
}

/// What comes of a small budget.
fn levels_from(script: &str, recipe: Recipe, threads: usize) -> (Generator, Vec<Proved>) {
    let mut generator = Generator::new(&game_of(script), script, Recipe { threads, ..recipe }, NEVER).unwrap();
    while generator.states() < 150_000 && !generator.advance(NEVER) {}
    let levels = generator.finish(false, NEVER);
    (generator, levels)
}

fn generate(script: &str, recipe: Recipe, threads: usize) -> String {
    let (generator, levels) = levels_from(script, recipe, threads);
    assert!(!levels.is_empty(), "no level was found");
    generator.script(&compile(&Source::new(script)).script, &levels).unwrap()
}

/// `PUSH` with one other level.
fn push_on(level: &str) -> String {
    format!("{}\n{level}\n", PUSH.split("#######").next().unwrap())
}

fn verdict(game: &Arc<Game>, level: &Level) -> Verdict {
    prover::search(&prover::started(game, level).unwrap(), Goal::Shortest, u64::MAX, NEVER).0
}

fn par(game: &Arc<Game>, level: &Level) -> usize {
    let Verdict::Solved { moves, optimal: true } = verdict(game, level) else { panic!("no par") };
    moves.len()
}

fn cells_with(game: &Game, level: &Level, name: &str) -> Vec<usize> {
    (0..level.cells.len()).filter(|&cell| level.objects_at(cell).iter().any(|&o| game.object(o).name == name)).collect()
}

#[test]
fn levels_are_distinct_walled_and_as_long_as_stated_at_any_thread_count() {
    let script = generate(PUSH, recipe(), 1);
    assert_eq!(script, generate(PUSH, recipe(), 3));
    assert_ne!(script, generate(PUSH, Recipe { seed: "2".into(), ..recipe() }, 2));
    let game = game_of(&script);
    assert!(game.levels.len() == 4 && !game.dialect.has_counters);
    let stated: Vec<usize> =
        script.split("(par ").skip(1).map(|rest| rest.split(',').next().unwrap().parse().unwrap()).collect();
    for (index, level) in game.levels.iter().enumerate() {
        assert!(stated[index] >= 12 && par(&game, level) == stated[index]);
        assert!(game.levels[..index].iter().all(|other| (&other.tiles, &other.cells) != (&level.tiles, &level.cells)));
        let walls = cells_with(&game, level, "wall");
        assert!((0..level.cells.len()).filter(|&cell| level.is_on_edge(cell)).all(|cell| walls.contains(&cell)));
    }
}

#[test]
fn by_default_no_level_is_much_easier_than_the_original_or_a_near_copy() {
    let script = push_on("######\n#.O###\n#..###\n#@P..#\n#..*.#\n#..###\n######");
    let (generator, levels) = levels_from(&script, Recipe { min_moves: None, count: 3, ..recipe() }, 2);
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
    let (generator, levels) = levels_from(&script, Recipe { min_moves: None, ..recipe() }, 2);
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

#[test]
fn only_what_is_allowed_changes() {
    let push = game_of(PUSH);
    let nothing = Some(Objects::new());
    let movable =
        (0..5).map(crate::game::ObjectId).filter(|&o| ["crate", "player"].contains(&&*push.object(o).name)).collect();
    let locked = vec![[(2, 4), (2, 4)]];
    let recipe = Recipe {
        movable: Some(movable),
        addable: nothing.clone(),
        removable: nothing,
        locked,
        min_moves: Some(1),
        ..recipe()
    };
    let game = game_of(&generate(PUSH, recipe, 2));
    for level in &game.levels {
        for fixed in ["wall", "target"] {
            assert_eq!(cells_with(&game, level, fixed), cells_with(&push, &push.levels[0], fixed));
        }
        let crates = cells_with(&game, level, "crate");
        assert!(crates.len() == 2 && crates.contains(&(4 * 7 + 2)));
    }
}

#[test]
fn a_level_can_be_resized() {
    let game = game_of(&generate(PUSH, Recipe { size: Some((6, 8)), min_moves: Some(1), ..recipe() }, 2));
    assert!(game.levels.iter().all(|level| (level.width, level.height) == (6, 8)));
}

#[test]
fn solutions_use_or_avoid_the_rules_named() {
    let train = "[ > Crate | Crate ] -> [ > Crate | > Crate ]";
    let script = PUSH.replace("> Crate ]\n", &format!("> Crate ]\n{train}\n"));
    let line = vec![LineId::new(1)];
    let needing = generate(&script, Recipe { needed: line.clone(), min_moves: Some(1), ..recipe() }, 2);
    let without = game_of(&needing.replace(train, ""));
    assert!(without.levels.iter().all(|level| verdict(&without, level) == Verdict::Unsolvable));

    let avoiding = generate(&script, Recipe { avoided: line, min_moves: Some(1), ..recipe() }, 2);
    let (with, without) = (game_of(&avoiding), game_of(&avoiding.replace(train, "")));
    assert!(with.levels.iter().zip(&without.levels).all(|(a, b)| par(&with, a) == par(&without, b)));
}

#[test]
fn pulling_makes_levels_that_pushing_solves() {
    let reverse = Some(game_of(include_str!("../../examples/generate/pull.pzl")));
    let game = game_of(&generate(PUSH, Recipe { reverse, ..recipe() }, 2));
    assert_eq!(game.levels.len(), 4);
    assert!(game.levels.iter().all(|level| par(&game, level) >= 12));
}

#[test]
fn simplifying_keeps_par_and_drops_the_rest() {
    let script = push_on("########\n#P*.O#@#\n#..#...#\n########");
    let generator = Generator::new(&game_of(&script), &script, recipe(), NEVER).unwrap();
    let level = generator.simplify_template(NEVER).unwrap();
    assert_eq!(generator.rows(&level), ["########", "#P*.O..#", "#......#", "########"]);
    assert_eq!(level.solution.len(), 2);
}
