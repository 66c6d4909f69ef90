//! Every claim of the solver, against a search that knows nothing but how to play.

use std::collections::HashMap;

use super::*;
use crate::engine::testing::{self, Recipe};
use crate::game::{CounterId, Mouse, ObjectId};

const MOST_STATES: usize = 600;
/// A game with a turn that takes more work than this is too slow to search many times over.
const MOST_WORK: u64 = 1000;

/// What a plain breadth-first search finds.
#[derive(Debug, PartialEq, Eq)]
enum Truth {
    Par { moves: usize, solutions: u64 },
    Unsolvable,
    AtLeast(usize),
}

fn inputs(engine: &Engine) -> Vec<Input> {
    let (prelude, board) = (&engine.game().prelude, engine.board());
    let mut inputs = Input::DIRECTIONS.to_vec();
    inputs.extend((!prelude.noaction).then_some(Input::Action));
    inputs.extend(prelude.settings.realtime_interval.map(|_| Input::Tick));
    for (x, y) in (0..board.height() as u16).flat_map(|y| (0..board.width() as u16).map(move |x| (x, y))) {
        inputs.extend(prelude.mouse[0].map(|_| Input::Mouse(Mouse::Left, x, y)));
    }
    inputs
}

/// All of the state, but for a count of moves that nothing reads.
fn identity(engine: &Engine) -> impl std::hash::Hash + Eq + use<> {
    let objects = (0..engine.game().objects.len()).map(ObjectId::new);
    let planes: Vec<u64> = objects.flat_map(|object| engine.board().plane(object)).copied().collect();
    let mut registers = engine.registers().clone();
    if !engine.game().dialect.has_counters {
        registers.counters[CounterId::MOVES.index()] = 0;
        registers.counters[CounterId::SECONDS.index()] = 0;
    }
    (planes, registers)
}

fn brute_force(from: &Engine) -> Option<Truth> {
    let mut engine = from.clone();
    let keys = inputs(from);
    let mut places = HashMap::from([(identity(from), (0, 0))]);
    let mut layer = vec![(from.state(), 1u64)];
    for moves in 1.. {
        let (mut next, mut solutions) = (Vec::new(), 0);
        for (state, ways) in &layer {
            engine.load(state);
            let has_own_checkpoint = engine.registers().checkpoint != from.registers().checkpoint;
            for input in keys.iter().copied().chain(has_own_checkpoint.then_some(Input::Restart)) {
                engine.load(state);
                if engine.play(input).is_err() || engine.work() > MOST_WORK {
                    return None;
                }
                if engine.lost().is_some() {
                    continue;
                }
                if engine.won() {
                    solutions += ways;
                    continue;
                }
                let (depth, place) = *places.entry(identity(&engine)).or_insert_with(|| {
                    next.push((engine.state(), 0u64));
                    (moves, next.len() - 1)
                });
                if depth == moves {
                    next[place].1 = next[place].1.saturating_add(*ways);
                }
            }
        }
        match () {
            () if solutions > 0 => return Some(Truth::Par { moves, solutions }),
            () if next.is_empty() => return Some(Truth::Unsolvable),
            () if places.len() > MOST_STATES || moves > 30 => return Some(Truth::AtLeast(moves + 1)),
            () => layer = next,
        }
    }
    unreachable!()
}

fn check_search(engine: &Engine, truth: &Truth, goal: Goal, threads: usize) -> Result<(), String> {
    let mut search = Search::on_threads(engine, goal, MEMORY, threads);
    search.limit_states(if matches!(truth, Truth::AtLeast(_)) { 300 } else { 8 * MOST_STATES as u64 });
    let verdict = finish(&mut search);
    let is_chancy = search.obstacle() == Some(Obstacle::Chance);
    let agrees = match (&verdict, truth) {
        (Verdict::Solved { moves, .. }, _) if !after(engine.clone(), &Input::spell(moves)).won() => false,
        (Verdict::Solved { moves, optimal: true }, Truth::Par { moves: par, .. }) => moves.len() == *par,
        (Verdict::Solved { moves, .. }, Truth::Par { moves: par, .. }) => {
            if goal == Goal::Shortest {
                is_chancy && moves.len() == *par
            } else {
                moves.len() >= *par
            }
        }
        (Verdict::Solved { moves, .. }, Truth::AtLeast(least)) => moves.len() >= *least,
        (Verdict::Unsolvable, Truth::Unsolvable | Truth::AtLeast(_)) | (Verdict::Unknown, Truth::AtLeast(_)) => true,
        (Verdict::Unknown, Truth::Unsolvable) => is_chancy,
        // In an endless space, a search that is led by estimates can stray.
        (Verdict::Unknown, Truth::Par { .. }) => goal != Goal::Shortest && search.obstacle() == Some(Obstacle::States),
        _ => false,
    };
    if agrees { Ok(()) } else { Err(format!("{goal:?} on {threads} threads gives {verdict:?}, not {truth:?}")) }
}

fn check_figures(engine: &Engine, truth: &Truth) -> Result<(), String> {
    if matches!(truth, Truth::AtLeast(_)) {
        return Ok(());
    }
    let figures = explore(engine, 8 * MOST_STATES as u64);
    let agrees = match *truth {
        Truth::Par { moves, solutions } => {
            (figures.solution.as_ref().map(Vec::len), figures.shortest_solutions) == (Some(moves), Some(solutions))
        }
        _ => figures.solution.is_none() && figures.dead_ends == Some(figures.states),
    };
    if agrees { Ok(()) } else { Err(format!("exploring gives {figures:?}, not {truth:?}")) }
}

/// Checks the start of the level or a position a few moves on. Returns the truth of it, if it can be played.
fn check(script: &str, seed: u64) -> Option<Truth> {
    let mut engine = try_start(script)?;
    let (keys, mut random) = (inputs(&engine), fastrand::Rng::with_seed(seed));
    let prefix: Vec<Input> = (0..seed % 3 * 2).map(|_| keys[random.usize(..keys.len())]).collect();
    if prefix.iter().any(|&input| engine.play(input).is_err()) || engine.won() || engine.lost().is_some() {
        return None;
    }
    let truth = brute_force(&engine)?;
    let checked = check_search(&engine, &truth, Goal::Shortest, 1 + seed as usize % 2 * 2)
        .and_then(|()| check_search(&engine, &truth, Goal::Any, 1 + seed as usize % 4 / 3))
        .and_then(|()| check_figures(&engine, &truth));
    if let Err(fault) = checked {
        panic!("PZL_FUZZ_SEED={seed}, after {:?}: {fault}\n{script}", Input::spell(&prefix));
    }
    Some(truth)
}

/// Also makes sure that the games are a fair test: plenty can be won, and plenty cannot.
fn fuzz(rounds: u64, script: impl Fn(u64) -> String) {
    let truths: Vec<Truth> = crate::fuzzing::seeds(rounds).filter_map(|seed| check(&script(seed), seed)).collect();
    let won = truths.iter().filter(|truth| matches!(truth, Truth::Par { .. })).count() as u64;
    let lost = truths.iter().filter(|truth| **truth == Truth::Unsolvable).count() as u64;
    println!("{} games: {won} can be won and {lost} cannot", truths.len());
    assert!(won >= rounds / 20 && lost >= rounds / 20);
}

#[test]
fn fuzz_claims_about_puzzles() {
    fuzz(400, puzzles::puzzle);
}

#[test]
fn fuzz_claims_about_arbitrary_scripts() {
    fuzz(200, |seed| testing::script(seed, Recipe { side: 4, extended: seed.is_multiple_of(4) }));
}
