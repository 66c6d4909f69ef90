//! Tests on one small world, whose rules, win conditions and level vary.

mod cases;
mod dead_ends;
mod proofs;
mod puzzles;

use super::*;
use crate::compile::compile;
use crate::engine::Options;
use crate::engine::{Engine, Input};
use crate::source::Source;

const MEMORY: usize = 64 << 20;
const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";
const COVER: &str = "all Target on Crate";

/// `level` has its lines parted by spaces, and `~` for a space.
fn script(prelude: &str, rules: &str, win: &str, level: &str) -> String {
    let names = "Background Target Hole Mark Wall Crate Ball West East Shadow Smoke Click";
    let objects: String = names.split(' ').map(|name| format!("{name}\nred\n\n")).collect();
    let level = level.replace(' ', "\n").replace('~', " ");
    format!(
        "{prelude}\n\nOBJECTS\n\n{objects}\
         LEGEND\n. = Background\n# = Wall\nP = East\n* = Crate\nB = Ball\nO = Target\nH = Hole\nM = Mark\n\
         @ = Crate and Target\nPlayer = West or East\nThing = Crate or Ball\nSolid = Wall or Thing or Player\n\n\
         SOUNDS\n\nCOLLISIONLAYERS\nBackground\nTarget, Hole\nMark\nWall, Crate, Ball, West, East\nShadow, Smoke\nClick\n\n\
         RULES\n{rules}\n\nWINCONDITIONS\n{win}\n\nLEVELS\n{level}\n"
    )
}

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
