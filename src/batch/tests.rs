use fastrand::Rng;

use crate::engine::testing::{self, Recipe};
use crate::{Batch, BatchOptions, Game, Input, Level, Play};

fn batch(game: &Game, level: Level, environments: usize, max_steps: u32, threads: usize) -> Batch {
    Batch::new(&[(game.clone(), vec![level])], environments, &BatchOptions { max_steps, distance: true, threads })
        .unwrap()
}

/// What an observation should be, worked out cell by cell.
fn seen(game: &Game, play: &Play, [_, _, height, width]: [usize; 4]) -> Vec<u8> {
    let (left, top, columns, rows) = play.viewport();
    let has = |name, x, y| x < columns && y < rows && play.objects_at(left + x, top + y).any(|it| it == name);
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    game.objects().flat_map(|name| cells().map(move |(x, y)| u8::from(has(name, x, y)))).collect()
}

#[test]
fn a_batch_plays_fuzzed_games_as_a_play_does_and_goes_on_from_a_save() {
    let mut compared = 0;
    for seed in crate::fuzzing::seeds(150) {
        let recipe = Recipe { side: [4, 8, 20][seed as usize % 3], extended: seed % 4 == 0 };
        let script = if seed % 2 == 0 { testing::script(seed, recipe) } else { testing::fork_script(seed, recipe) };
        let (Ok(game), mut random) = (Game::compile(&script), Rng::with_seed(seed)) else { continue };
        if !testing::plays_briskly(&game.game, &testing::inputs(&mut random, &game.game.levels[0], 30)) {
            continue;
        }
        let mut batch = batch(&game, Level::Number(1), 1, 12, 1);
        let start = |batch: &Batch| game.start(1, batch.play(0).unwrap().0.seed()).unwrap();
        let (mut play, mut is_over) = (start(&batch), false);
        for step in 0..30 {
            let action = random.usize(..5);
            batch.step(&[action]).unwrap();
            if is_over {
                play = start(&batch);
            }
            if play.has_moved() || !is_over && (play.step(batch.inputs(0)[action]).is_err() || play.has_moved()) {
                assert!(is_over || batch.terminated()[0] || play.level() == 1, "{script}\nseed {seed}");
                break;
            }
            assert_eq!(batch.observations(), seen(&game, &play, batch.shape()), "{script}\nseed {seed}, step {step}");
            assert!(is_over || batch.won()[0] == play.won());
            is_over = batch.terminated()[0] || batch.truncated()[0];
            compared += 1;
            if step == 8 {
                let saved = batch.save();
                batch = self::batch(&game, Level::Number(1), 1, 12, 1);
                batch.restore(&saved).unwrap();
            }
        }
    }
    assert!(compared > 2000, "{compared}");
}

fn rewards(condition: &str, rows: &[&str], moves: &str) -> Vec<i32> {
    let script = format!(
        "OBJECTS\nBackground .\nblack\nPlayer P\nwhite\nCrate *\nred\nTarget O\nblue\nLEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\n\
         Target\nPlayer, Crate\nRULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\nWINCONDITIONS\n{condition}\nLEVELS\nP*O"
    );
    let rows = Level::Rows(rows.iter().map(ToString::to_string).collect());
    let mut batch = batch(&Game::compile(&script).unwrap(), rows, 1, 0, 1);
    let step = |input| {
        batch.step(&[batch.inputs(0).iter().position(|&it| it == input).unwrap()]).unwrap();
        (batch.rewards()[0] * 100.0).round() as i32
    };
    Input::parse_all(moves).unwrap().into_iter().map(step).collect()
}

#[test]
fn a_reward_is_the_win_and_the_fall_in_distance() {
    assert_eq!(rewards("all Crate on Target", &["P*.O.", "*...."], "rrr"), [99, 99, -101]);
    assert_eq!(rewards("all Target on Crate", &["P*.O", "...."], "lrrr"), [-1, 99, 199, 0]);
    assert_eq!(rewards("some Crate on Target", &["P*...", "...*O"], "rdrr"), [-1, -1, -1, 199]);
    assert_eq!(rewards("no Player on Background\nsome Player on Target", &["P..", "..O"], "rdl"), [99, 99, -101]);
    let crowd = ["P*........", "**********", "**********", "**********", "OOOOOOOOOO", "OOOOOOOOOO"];
    assert_eq!(rewards("all Target on Crate", &crowd, "r"), [-1]);
    assert_eq!(rewards("all Crate on Player", &["P..*", "...*"], "rl"), [199, -201]);
}

#[test]
fn threads_change_nothing() {
    let game = |name| {
        (Game::compile(crate::catalog::named(name).unwrap().script).unwrap(), vec![Level::Number(1), Level::Number(2)])
    };
    let games = [game("sokoban"), game("match3"), game("tidekeeper")];
    let played = [1, 3].map(|threads| {
        let mut batch = Batch::new(&games, 50, &BatchOptions { max_steps: 7, distance: true, threads }).unwrap();
        let (mut random, count) = (Rng::with_seed(1), batch.action_count());
        let step = |_| {
            batch
                .step(&[0; 50].map(|_| if random.bool() { random.usize(..5) } else { random.usize(..count) }))
                .unwrap();
            (batch.observations().to_vec(), batch.rewards().to_vec(), batch.truncated().to_vec())
        };
        (0..30).map(step).collect::<Vec<_>>()
    });
    assert!(played[0] == played[1] && played[0][0] != played[0][20]);
}
