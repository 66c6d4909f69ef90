//! Each step that is proved to be no more than a step, against playing it.

use super::*;
use crate::engine::testing::{self, Recipe};
use crate::solve::guide::key_of;
use crate::solve::model::{self, Fidelity, Model};
use crate::solve::walker::{Step, Walker};

/// Of the steps that were compared.
#[derive(Debug, Default)]
struct Tally {
    proved: u64,
    played: u64,
}

/// Wanders through the level, and in each world tries the map at every spot that it says the player can walk to.
fn compare(script: &str, seed: u64, tally: &mut Tally) -> Option<()> {
    let engine = try_start(script).filter(|engine| !engine.won())?.with_options(model::OPTIONS);
    let model = Model::new(&engine, [Fidelity::Exact, Fidelity::Whole][seed as usize % 2], MEMORY, &|| false).ok()?;
    let (walks, mut walker) = (model.guide.walks.as_ref()?, Walker::new(&model));
    let (mut key, mut random) = (Walker::origin(&model), fastrand::Rng::with_seed(seed));
    for _ in 0..12 {
        walker.load(&key);
        let (spot, mut map) = (walker.spot()?, Vec::new());
        let pose = spot - spot % model.layout.stride();
        walker.map_walks(model.layout.object_of(spot), &mut map);
        let (mut spots, mut next) = (vec![spot], 0);
        while let Some(&spot) = spots.get(next) {
            next += 1;
            for (place, &input) in model.inputs.iter().enumerate() {
                let Some(to) = walks.step(&map, (spot - pose) as usize, key_of(input)).map(|to| pose + to as u32)
                else {
                    tally.played += 1;
                    continue;
                };
                let wanted = if to == spot { Step::Idle } else { Step::Walked(to) };
                assert!(walker.step(spot, place) == wanted, "PZL_FUZZ_SEED={seed}: {input:?} at {spot}\n{script}");
                spots.extend((!spots.contains(&to)).then_some(to));
                tally.proved += 1;
            }
        }
        for _ in 0..3 {
            key = walker.follow(&key, *random.choice(&model.inputs)?)?;
        }
    }
    Some(())
}

#[test]
fn fuzz_a_step_that_is_proved_does_no_more() {
    let mut tally = Tally::default();
    for seed in crate::fuzzing::seeds(2000) {
        let recipe = Recipe { side: 5, extended: false };
        let script = match seed / 2 % 5 {
            0 => puzzles::puzzle(seed),
            1 => puzzles::journey(seed),
            2 => puzzles::fork_puzzle(seed),
            3 => testing::script(seed, recipe),
            _ => testing::fork_script(seed, recipe),
        };
        compare(&script, seed, &mut tally);
    }
    assert!(tally.proved > tally.played && tally.played > 1000, "{tally:?}");
}

#[test]
fn rules_that_redraw_the_world_in_every_turn_leave_walks_proved_away_from_what_they_draw() {
    let rules = "[ Mark ] -> [ ]\nright [ Ball | no Solid ] -> [ Ball | Mark ]\nlate [ Player Mark ] -> [ Mark ]";
    let mut tally = Tally::default();
    compare(
        &script("run_rules_on_level_start", rules, "some Player on Target", "P..... ...... #B...# .....O"),
        1,
        &mut tally,
    );
    assert!(tally.proved > 5 * tally.played && tally.played > 0, "{tally:?}");
}
