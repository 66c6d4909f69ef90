//! Plays the solution that a level file states.

use std::sync::Arc;

use super::collection::{Kind, Puzzle};
use super::{glyphs, run_length};
use crate::engine::{Engine, Input, Options};
use crate::game::{Game, Level};

/// Moves in a solution, once its runs are written out.
const LONGEST: usize = 1_000_000;
/// What `pzl run` uses when it is given none.
const SEED: &str = "1";

/// If the puzzle has a solution that does not win `level`: the words that follow "its solution".
pub(super) fn check(game: &Arc<Game>, level: &Level, puzzle: &Puzzle) -> Result<(), String> {
    let Some(solution) = &puzzle.details.solution else { return Ok(()) };
    let [left, top, ..] = glyphs::border(puzzle.kind, &puzzle.grid);
    let inside_border = |input| match input {
        Input::Mouse(event, x, y) => Input::Mouse(event, x.saturating_add(left as u16), y.saturating_add(top as u16)),
        key => key,
    };
    let moves: Vec<Input> = parse(solution)?.into_iter().map(inside_border).collect();
    let outcome = play(game, level, moves.iter().copied());
    // Some write which way the tile goes, and some which way the gap goes.
    if puzzle.kind == Kind::Sliding {
        outcome.or_else(|_| play(game, level, moves.into_iter().map(opposite)))
    } else {
        outcome
    }
}

/// LURD, perhaps run-length coded; or words such as `Up, Left`; or moves as `pzl run` takes them.
fn parse(solution: &str) -> Result<Vec<Input>, String> {
    let mut letters = solution.to_ascii_lowercase();
    if !letters.contains('[') {
        for word in ["up", "down", "left", "right"] {
            letters = letters.replace(word, &word[..1]);
        }
        letters.retain(|c| !c.is_whitespace() && c != ',');
        letters = run_length::expand(&letters, LONGEST).map_err(|fault| match fault {
            run_length::Fault::TooLong => format!("has more than {LONGEST} moves, and was not played"),
            run_length::Fault::Malformed => "has a count or a bracket out of place".into(),
        })?;
    }
    Input::parse_all(&letters).map_err(|bad| format!("cannot be read: {bad}"))
}

fn opposite(input: Input) -> Input {
    Input::DIRECTIONS.iter().position(|&direction| direction == input).map_or(input, |at| Input::DIRECTIONS[at ^ 1])
}

fn play(game: &Arc<Game>, level: &Level, moves: impl Iterator<Item = Input>) -> Result<(), String> {
    let options = Options { quiet: true, ..Options::default() };
    let mut engine = Engine::new(game, level, SEED, options);
    let stopped = |fault| format!("cannot be played: {fault}");
    engine.start().map_err(stopped)?;
    for input in moves {
        engine.play(input).map_err(stopped)?;
    }
    if engine.won() { Ok(()) } else { Err("does not win".into()) }
}
