//! Every claim of the solver, against a search that knows nothing but how to play.

use std::collections::HashMap;

use super::*;
use crate::engine::testing::{self, Recipe};
use crate::engine::{Exit, Outcome};
use crate::game::facts::Reach;
use crate::game::{CounterId, Effect, Mouse, ObjectId};
use crate::solve::model::{self, Fidelity, Model};

const MOST_STATES: usize = 600;
/// A game with a turn that takes more work than this is too slow to search many times over.
const MOST_WORK: u64 = 1000;

/// What a plain breadth-first search finds.
#[derive(Debug, PartialEq, Eq)]
enum Truth {
    Par {
        moves: usize,
        solutions: u64,
    },
    Unsolvable,
    /// It cannot be won, but it can be left.
    Leaves,
    AtLeast(usize),
}

/// The button that is down, and its cell.
type Held = Option<(Mouse, u16, u16)>;

/// What a hand can do next, and what it then holds.
fn inputs(engine: &Engine, held: Held) -> Vec<(Input, Held)> {
    let (prelude, board) = (&engine.game().prelude, engine.board());
    let mut keys = Input::DIRECTIONS.to_vec();
    keys.extend((!prelude.noaction).then_some(Input::Action));
    keys.retain(|_| !prelude.nokeyboard);
    keys.extend(engine.game().keys.iter().map(|key| Input::Key(key.name)));
    keys.extend(engine.settings().realtime_interval.map(|_| Input::Tick));
    let mut inputs: Vec<_> = keys.into_iter().map(|key| (key, held)).collect();
    let (width, height) = (board.width() as u16, board.height() as u16);
    let (drags, releases) = (prelude.takes(Mouse::Drag), prelude.takes(Mouse::Up));
    let may_press =
        held.is_none_or(|(_, x, y)| !drags || !releases || x == 0 || y == 0 || x + 1 == width || y + 1 == height);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let mut allow =
            |is_allowed: bool, event, held| inputs.extend(is_allowed.then_some((Input::Mouse(event, x, y), held)));
        if !engine.game().dialect.drags_by_button {
            Mouse::ALL.into_iter().for_each(|event| allow(prelude.takes(event), event, None));
            continue;
        }
        allow(prelude.takes(Mouse::Hover) && (held.is_none() || !drags && !releases), Mouse::Hover, None);
        let down = (drags || releases).then_some((Mouse::Left, x, y));
        allow(may_press && (prelude.takes(Mouse::Left) || down.is_some()), Mouse::Left, down);
        allow(may_press && prelude.takes(Mouse::Right), Mouse::Right, None);
        if let Some((_, from_x, from_y)) = held {
            let steps = x.abs_diff(from_x) + y.abs_diff(from_y);
            allow(drags && steps == 1, Mouse::Drag, down);
            allow(releases && (steps == 0 || !drags), Mouse::Up, None);
        }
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
    let mut engine = from.with_options(Options { history: crate::engine::History::Off, ..Options::default() });
    let mut has_left = false;
    let mut places = HashMap::from([((identity(from), None), (0, 0))]);
    let mut layer = vec![(from.state(), 1u64, None)];
    for moves in 1.. {
        let (mut next, mut solutions) = (Vec::new(), 0);
        for (state, ways, held) in &layer {
            engine.load(state);
            let has_own_checkpoint = engine.registers().checkpoint != from.registers().checkpoint;
            let restart = (has_own_checkpoint && !engine.settings().norestart).then_some((Input::Restart, *held));
            for (input, held) in inputs(&engine, *held).into_iter().chain(restart) {
                engine.load(state);
                if engine.play(input).is_err() || engine.work() > MOST_WORK {
                    return None;
                }
                if let Outcome::Left(exit) = engine.outcome() {
                    has_left |= exit != Exit::Quit;
                    continue;
                }
                if engine.lost().is_some() {
                    continue;
                }
                if engine.won() {
                    solutions += ways;
                    continue;
                }
                let (depth, place) = *places.entry((identity(&engine), held)).or_insert_with(|| {
                    next.push((engine.state(), 0u64, held));
                    (moves, next.len() - 1)
                });
                if depth == moves {
                    next[place].1 = next[place].1.saturating_add(*ways);
                }
            }
        }
        match () {
            () if solutions > 0 => return Some(Truth::Par { moves, solutions }),
            () if next.is_empty() => return Some(if has_left { Truth::Leaves } else { Truth::Unsolvable }),
            () if places.len() > MOST_STATES || moves > 30 => return Some(Truth::AtLeast(moves + 1)),
            () => layer = next,
        }
    }
    unreachable!()
}

fn check_search(engine: &Engine, truth: &Truth, goal: Goal, threads: usize) -> Result<(), String> {
    let mut search = Search::on_threads(engine, goal, MEMORY, threads);
    search.limit_states(if matches!(truth, Truth::AtLeast(_)) { 300 } else { 16 * MOST_STATES as u64 });
    let verdict = finish(&mut search);
    let game = engine.game();
    let can_undo = Reach::of_anything(game).can(game, Effect::Undo);
    let is_chancy =
        search.obstacle() == Some(Obstacle::Chance) || can_undo && search.obstacle() == Some(Obstacle::Exit);
    let least = search.progress().at_least as usize;
    let agrees = match (&verdict, truth) {
        (_, Truth::Par { moves: par, .. }) if least > *par => false,
        (Verdict::Unknown, Truth::Leaves) => search.obstacle() == Some(Obstacle::Exit),
        (Verdict::Solved { moves, .. }, _) if !engine.clone().win_with(moves) => false,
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
        Truth::Leaves => figures.solution.is_none() && figures.dead_ends.is_none(),
        _ => figures.solution.is_none() && figures.dead_ends == Some(figures.states),
    };
    if agrees { Ok(()) } else { Err(format!("exploring gives {figures:?}, not {truth:?}")) }
}

/// `inputs` knows no viewport, and no drag of the right button.
fn has_plain_mouse(engine: &Engine) -> bool {
    let (game, prelude) = (engine.game(), &engine.game().prelude);
    let has_camera = prelude.changes_settings || !matches!(engine.settings().camera(), crate::game::Camera::Whole);
    let is_plain = !has_camera && !prelude.takes(Mouse::RightDrag) && !prelude.takes(Mouse::RightUp);
    is_plain || !game.facts().takes_mouse || !game.dialect.drags_by_button
}

/// Checks the start of the level or a position a few moves on. Returns the truth of it, if it can be played.
fn check(script: &str, seed: u64) -> Option<(Engine, Truth)> {
    let mut engine = try_start(script).filter(has_plain_mouse)?;
    let (keys, mut random) = (inputs(&engine, None), fastrand::Rng::with_seed(seed));
    let prefix: Vec<Input> = (0..seed % 3 * 2).map(|_| keys[random.usize(..keys.len())].0).collect();
    if engine.outcome() != Outcome::On
        || prefix.iter().any(|&it| engine.play(it).is_err() || engine.outcome() != Outcome::On)
    {
        return None;
    }
    let truth = brute_force(&engine)?;
    let checked = check_search(&engine, &truth, Goal::Shortest, 1 + seed as usize % 2 * 2)
        .and_then(|()| check_search(&engine, &truth, Goal::Any, 1 + seed as usize % 4 / 3))
        .and_then(|()| check_figures(&engine, &truth));
    if let Err(fault) = checked {
        panic!("PZL_FUZZ_SEED={seed}, after {:?}: {fault}\n{script}", Input::spell(&prefix));
    }
    Some((engine, truth))
}

/// What came up in a run.
#[derive(Debug, Default)]
struct Tally {
    games: u64,
    won: u64,
    lost: u64,
    left: u64,
    /// Games that can be won, and in which the lower bound says more than that a move is needed.
    bounded: u64,
    /// Games that can be won, and in which walks are proved.
    walked: u64,
    /// Games that are lost, or have lost positions, by the rules alone, though a rule can restart them.
    pruned_with_restarts: u64,
}

/// Also makes sure that the games are a fair test: plenty can be won, and plenty cannot.
fn fuzz(rounds: u64, script: impl Fn(u64) -> String) -> Tally {
    let mut tally = Tally::default();
    for (engine, truth) in crate::fuzzing::seeds(rounds).filter_map(|seed| check(&script(seed), seed)) {
        let (is_won, game) = (matches!(truth, Truth::Par { .. }), engine.game());
        let Ok(model) = Model::new(&engine.with_options(model::OPTIONS), Fidelity::Exact, MEMORY, &|| false) else {
            continue;
        };
        tally.games += 1;
        tally.won += u64::from(is_won);
        tally.lost += u64::from(truth == Truth::Unsolvable);
        tally.left += u64::from(truth == Truth::Leaves);
        tally.bounded += u64::from(is_won && model.guide.has_bound());
        tally.walked += u64::from(is_won && model.guide.walks.is_some());
        let prunes = model.guide.can_prune() || model.guide.is_hopeless();
        tally.pruned_with_restarts +=
            u64::from(prunes && Reach::of_level(game, engine.level()).can(game, Effect::Restart));
    }
    println!("{tally:?}");
    assert!(tally.won >= tally.games / 40 && tally.lost >= rounds / 30, "{tally:?}");
    tally
}

#[test]
fn fuzz_claims_about_puzzles() {
    let tally = fuzz(400, puzzles::puzzle);
    assert!(tally.bounded >= 10 && tally.walked >= 10, "{tally:?}");
}

#[test]
fn fuzz_claims_about_journeys() {
    let tally = fuzz(200, puzzles::journey);
    assert!(tally.bounded >= 20 && tally.pruned_with_restarts >= 1, "{tally:?}");
}

#[test]
fn fuzz_claims_about_fork_puzzles() {
    let tally = fuzz(200, puzzles::fork_puzzle);
    assert!(tally.left >= 3, "{tally:?}");
}

#[test]
fn fuzz_claims_about_arbitrary_scripts() {
    fuzz(200, |seed| testing::script(seed, Recipe { side: 4, extended: seed.is_multiple_of(4) }));
}

#[test]
fn fuzz_claims_about_arbitrary_fork_scripts() {
    let tally = fuzz(600, |seed| testing::fork_script(seed, Recipe { side: 4, extended: seed.is_multiple_of(4) }));
    assert!(tally.left >= 3, "{tally:?}");
}
