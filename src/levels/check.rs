//! Whether a level can be played.

use super::grid::{Grid, Kind, logic, sokoban::*};
use super::nonogram::{self, Solutions};

const MATCH3_COLOURS: usize = 6;
/// A script writes a tile as one digit or letter.
const MOST_SLIDING_CELLS: usize = 36;
/// The highest clue that the nonogram rules can draw.
const LONGEST_RUN: usize = 25;

/// The reason that it cannot be, or else perhaps a warning.
pub(super) fn playable(kind: Kind, grid: &Grid) -> Result<Option<String>, String> {
    let highest = match kind {
        Kind::Sokoban => PLAYER_ON_GOAL.into(),
        Kind::Match3 => MATCH3_COLOURS,
        Kind::Logic => logic::CROSSED.into(),
        Kind::Sliding if grid.cells.len() > MOST_SLIDING_CELLS => {
            return Err(format!(
                "a sliding puzzle may have {MOST_SLIDING_CELLS} cells, and it has {}",
                grid.cells.len()
            ));
        }
        Kind::Sliding => grid.cells.len() - 1,
    };
    if let Some(at) = grid.cells.iter().position(|&cell| usize::from(cell) > highest) {
        let (row, column, cell) = (at / grid.width + 1, at % grid.width + 1, grid.cells[at]);
        return Err(format!("row {row}, column {column} is {cell}, but its {kind} cells run from 0 to {highest}"));
    }
    match kind {
        Kind::Sokoban => sokoban(grid),
        Kind::Sliding => sliding(grid),
        Kind::Logic => picture(grid),
        Kind::Match3 if grid.width.max(grid.height) < 3 => Err("it has no room for three in a line".into()),
        Kind::Match3 => Ok(None),
    }
}

fn sokoban(grid: &Grid) -> Result<Option<String>, String> {
    let boxes = grid.count(&[BOX, BOX_ON_GOAL]);
    let goals = grid.count(&[GOAL, BOX_ON_GOAL, PLAYER_ON_GOAL]);
    match grid.count(&[PLAYER, PLAYER_ON_GOAL]) {
        0 => Err("it has no player".into()),
        players @ 2.. => Err(format!("it has {players} players")),
        _ if goals == 0 => Err("it has no goal".into()),
        _ if boxes < goals => Err(format!("it has fewer boxes ({boxes}) than goals ({goals})")),
        _ => Ok((goals == grid.count(&[BOX_ON_GOAL])).then(|| "every goal has a box already".into())),
    }
}

fn sliding(grid: &Grid) -> Result<Option<String>, String> {
    let Some(gap) = grid.cells.iter().position(|&cell| cell == 0) else {
        return Err("it has no gap (0)".into());
    };
    match grid.cells.iter().find(|&&cell| grid.count(&[cell]) > 1) {
        Some(0) => return Err("it has more than one gap (0)".into()),
        Some(tile) => return Err(format!("it has more than one tile {tile}")),
        None => {}
    }
    let tiles: Vec<u8> = grid.cells.iter().copied().filter(|&cell| cell != 0).collect();
    let inversions: usize =
        (0..tiles.len()).map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count()).sum();
    // A slide up or down carries a tile past `width - 1` others, and one to the side past none.
    let passed = (grid.height - 1 - gap / grid.width) * (grid.width - 1);
    let solvable =
        if grid.width.min(grid.height) == 1 { inversions == 0 } else { (inversions + passed).is_multiple_of(2) };
    Ok(match solvable {
        false => Some("it cannot be solved: no slides put these tiles in order".into()),
        true => (inversions == 0 && gap == tiles.len()).then(|| "its tiles are in order already".into()),
    })
}

fn picture(grid: &Grid) -> Result<Option<String>, String> {
    if grid.count(&[logic::FILLED]) == 0 {
        return Err("it has no filled cell (1), so there is no picture to find".into());
    }
    let clues = nonogram::Clues::of(grid);
    let longest = clues.rows.iter().chain(&clues.columns).flatten().max();
    if let Some(run) = longest.filter(|&&run| run > LONGEST_RUN) {
        return Err(format!("it has a run of {run} filled cells, and a clue may be at most {LONGEST_RUN}"));
    }
    let several = clues.solutions(grid) == Solutions::Several;
    Ok(several.then(|| "its clues fit more than one picture, and only the one drawn wins".into()))
}
