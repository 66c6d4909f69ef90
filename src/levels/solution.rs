//! Plays the solution that a level file states.

use std::sync::Arc;

use super::collection::Puzzle;
use super::grid::{Grid, Kind, sokoban};
use super::{glyphs, run_length};
use crate::engine::{Engine, Input, Options};
use crate::game::{Game, Level};

/// Moves in a solution, once its runs are written out.
const LONGEST: usize = 1_000_000;
/// What `pzl run` uses when it is given none.
const SEED: &str = "1";

/// Each holds the words that follow "its solution".
pub(super) enum Fault {
    Unread(String),
    Fails(String),
}

/// Fails if the puzzle has a solution that does not win `level`.
pub(super) fn check(game: &Arc<Game>, level: &Level, puzzle: &Puzzle) -> Result<(), Fault> {
    let Some(solution) = &puzzle.details.solution else { return Ok(()) };
    let [left, top, ..] = glyphs::border(puzzle.kind, &puzzle.grid);
    let inside_border = |input| match input {
        Input::Mouse(event, x, y) => Input::Mouse(event, x.saturating_add(left as u16), y.saturating_add(top as u16)),
        key => key,
    };
    let moves: Vec<Input> = parse(solution)?.into_iter().map(inside_border).collect();
    let outcome = play(game, level, moves.iter().copied());
    // Some write which way the tile goes, and some which way the gap goes.
    let outcome = match (puzzle.kind, solution.strip_prefix('[').and_then(|rest| rest.split_once(']'))) {
        (Kind::Sliding, _) => outcome.or_else(|_| play(game, level, moves.into_iter().map(opposite))),
        (Kind::Sokoban, Some((jump, _))) => {
            let forward = forward(&puzzle.grid, &moves, parse(jump)?.len()).unwrap_or_default();
            outcome.or_else(|_| play(game, level, forward.into_iter()))
        }
        _ => outcome,
    };
    outcome.map_err(Fault::Fails)
}

/// LURD, perhaps run-length coded; or words such as `Up, Left`; or moves as `pzl run` takes them.
fn parse(solution: &str) -> Result<Vec<Input>, Fault> {
    let mut letters = solution.to_ascii_lowercase();
    let has_clicks = letters.contains('[') && letters.contains(',');
    if !has_clicks {
        for word in ["up", "down", "left", "right"] {
            letters = letters.replace(word, &word[..1]);
        }
        // `*` marks where the player had got to, and brackets a jump.
        letters.retain(|c| !c.is_whitespace() && !",*[]".contains(c));
        letters = run_length::expand(&letters, LONGEST).map_err(|fault| match fault {
            run_length::Fault::TooLong => Fault::Fails(format!("has more than {LONGEST} moves, and was not played")),
            run_length::Fault::Malformed => Fault::Unread("has a count or a bracket out of place".into()),
        })?;
    }
    Input::parse_all(&letters).map_err(|bad| Fault::Unread(format!("cannot be read: {bad}")))
}

/// A solution that opens with a jump pulls the boxes from the goals back to the start. This is the same one played
/// forward: a walk to where it ends, and then its moves undone.
fn forward(grid: &Grid, moves: &[Input], jump: usize) -> Option<Vec<Input>> {
    let step = |cell: usize, input: &Input| match input {
        Input::Up => cell.checked_sub(grid.width),
        Input::Down => Some(cell + grid.width),
        Input::Left => cell.checked_sub(1),
        _ => Some(cell + 1),
    };
    let start = grid.cells.iter().position(|&cell| cell >= sokoban::PLAYER)?;
    // The move that leads from each cell towards the end, found outwards from there.
    let is_free =
        |&cell: &usize| matches!(grid.cells.get(cell), Some(&(sokoban::FLOOR | sokoban::GOAL | sokoban::PLAYER..)));
    let end = moves.iter().try_fold(start, step).filter(is_free)?;
    let (mut towards, mut open) = (vec![None; grid.cells.len()], vec![end]);
    while let Some(cell) = open.pop() {
        for (next, input) in Input::DIRECTIONS.iter().filter_map(|input| Some((step(cell, input)?, *input))) {
            if is_free(&next) && next != end && towards[next].is_none() {
                towards[next] = Some(opposite(input));
                open.push(next);
            }
        }
    }
    let cells = std::iter::successors(Some(start), |&cell| step(cell, &(*towards.get(cell)?)?));
    let walk = cells.map_while(|cell| *towards.get(cell)?);
    Some(walk.chain(moves.get(jump..)?.iter().rev().copied().map(opposite)).collect())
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
