use super::*;
use crate::compile::game_of;
use crate::game::Level;
use crate::solve::{Goal, Verdict};

const PUSH: &str = include_str!("../../examples/generate/push.pzl");
const NEVER: Halt<'static> = &|| false;

fn recipe() -> Recipe {
    Recipe { count: 4, seed: "1".into(), min_moves: 12, level_states: Some(2000), ..Recipe::default() }
}

/// The script that comes of a small budget.
fn generate(script: &str, recipe: Recipe, threads: usize) -> String {
    let mut generator = Generator::new(&game_of(script), script, recipe, NEVER).unwrap();
    while generator.states() < 150_000 && !generator.advance(threads, NEVER) {}
    let levels = generator.finish(false, threads, NEVER);
    generator.script(script, &levels).unwrap()
}

fn verdict(game: &Arc<Game>, level: &Level) -> Verdict {
    judge::search(&judge::started(game, level).unwrap(), Goal::Shortest, u64::MAX, NEVER).0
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
    assert!(game.levels.len() == 4 && !game.prelude.extended);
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
        min_moves: 1,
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
    let game = game_of(&generate(PUSH, Recipe { size: Some((6, 8)), min_moves: 1, ..recipe() }, 2));
    assert!(game.levels.iter().all(|level| (level.width, level.height) == (6, 8)));
}

#[test]
fn solutions_use_or_avoid_the_rules_named() {
    let train = "[ > Crate | Crate ] -> [ > Crate | > Crate ]";
    let script = PUSH.replace("> Crate ]\n", &format!("> Crate ]\n{train}\n"));
    let line = vec![LineId::new(1)];
    let needing = generate(&script, Recipe { needed: line.clone(), min_moves: 1, ..recipe() }, 2);
    let without = game_of(&needing.replace(train, ""));
    assert_eq!(without.levels.len(), 4);
    assert!(without.levels.iter().all(|level| verdict(&without, level) == Verdict::Unsolvable));

    let avoiding = generate(&script, Recipe { avoided: line, min_moves: 1, ..recipe() }, 2);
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
    let script = format!("{}\n########\n#P*.O#@#\n#..#...#\n########\n", PUSH.split("#######").next().unwrap());
    let generator = Generator::new(&game_of(&script), &script, recipe(), NEVER).unwrap();
    let level = generator.simplify_template(NEVER).unwrap();
    assert_eq!(generator.rows(&level), ["########", "#P*.O..#", "#......#", "########"]);
    assert_eq!(level.solution.len(), 2);
}
