//! Tests that look inside a search.

mod cases;
mod methods;
mod proofs;
mod puzzles;
mod walks;
mod world;

use world::*;

use super::*;
use crate::compile::compile;
use crate::engine::Options;
use crate::engine::{Engine, Input};
use crate::source::Source;

const MEMORY: usize = 64 << 20;

/// The first level, started, or `None` if it cannot be played.
fn try_start(script: &str) -> Option<Engine> {
    let game = compile(&Source::new(script)).game?;
    let mut engine = Engine::new(&game, game.levels.first()?, "1", Options::default());
    engine.start().ok().map(|()| engine)
}

fn start(prelude: &str, rules: &str, win: &str, level: &str) -> Engine {
    try_start(&script(prelude, rules, win, level)).expect("the script should play")
}

fn after(mut engine: Engine, moves: &str) -> Engine {
    Input::parse_all(moves).unwrap().into_iter().for_each(|input| engine.play(input).unwrap());
    engine
}

fn finish(search: &mut Search) -> Verdict {
    search.advance(u64::MAX).unwrap()
}

fn solve(engine: &Engine, goal: Goal) -> Verdict {
    finish(&mut Search::new(engine, goal, MEMORY))
}

fn explore(engine: &Engine, most_states: u64) -> Figures {
    let mut exploration = Exploration::new(engine, most_states, MEMORY);
    std::iter::repeat_with(|| exploration.advance_until(100, &|| false)).flatten().next().unwrap()
}

fn shortest(moves: &str) -> Verdict {
    Verdict::Solved { moves: Input::parse_all(moves).unwrap(), optimal: true }
}
