//! Tells which of a save's levels a script still has, as they were or lightly edited.

use std::collections::HashMap;
use std::sync::Arc;

use super::replays;
use super::storage::Storage;
use crate::game::{Game, Level};
use crate::journey::names;
use crate::play::session::check_replay;
use crate::stored::{Drawing, Record, Replay, Save};

/// An edit may add or remove so many rows, and so many columns.
const MOST_RESIZED: usize = 2;

/// For each of the `old` levels, which of the `new` stands in its place: its equal, or else a new one where it was.
pub(crate) fn successors(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    let places: HashMap<&String, usize> = new.iter().zip(0..).collect();
    let mut found: Vec<Option<usize>> = old.iter().map(|key| places.get(key).copied()).collect();
    let mut taken = vec![false; new.len()];
    found.iter().flatten().for_each(|&place| taken[place] = true);
    let mut next = 0;
    for successor in &mut found {
        if successor.is_none() && taken.get(next) == Some(&false) {
            taken[next] = true;
            *successor = Some(next);
        }
        next = successor.map_or(next, |place| place + 1);
    }
    found
}

/// Each level of the save that has been edited and plainly resembles what it was: its old key, and its place in `keys`.
/// If most of the levels that were played have been replaced, a likeness among the rest is taken for chance.
pub(super) fn edited<'a>(save: &'a Save, game: &Game, keys: &[String]) -> Vec<(&'a String, usize)> {
    let (mut found, mut kept, mut replaced) = (Vec::new(), 0, 0);
    for (key, successor) in save.levels.iter().zip(successors(&save.levels, keys)) {
        match (successor, save.records.get(key).and_then(|record| record.drawing.as_ref())) {
            (Some(level), _) if keys[level] == *key => kept += 1,
            (Some(level), Some(drawing)) if resembles(drawing, game, &game.levels[level]) == Some(true) => {
                found.push((key, level));
            }
            (Some(_), Some(_)) => replaced += 1,
            _ => {}
        }
    }
    if replaced > kept + found.len() { Vec::new() } else { found }
}

/// A save of version 1 has no drawings. Where its best win of a level wins the one now in its place, that stands for one.
pub(super) fn with_drawings(old: &Save, game: &Arc<Game>, blank: &Save, storage: &dyn Storage) -> Save {
    let mut save = old.clone();
    for (key, level) in old.levels.iter().zip(successors(&old.levels, &blank.levels)) {
        if let (Some(record @ Record { drawing: None, .. }), Some(level)) = (save.records.get_mut(key), level)
            && *key != blank.levels[level]
            && let Some(replay) = record.best.as_ref().and_then(|best| replays::read(storage, &best.replay))
            && check_replay(game, &Replay { level_key: blank.levels[level].clone(), ..replay }).is_ok()
        {
            record.drawing = Some(drawing(game, &game.levels[level]));
        }
    }
    save
}

pub(super) fn drawing(game: &Game, level: &Level) -> Drawing {
    let run = |run: &[u16]| if run.len() == 1 { run[0].to_string() } else { format!("{}x{}", run[0], run.len()) };
    Drawing {
        width: level.width,
        tiles: level.tiles.iter().map(|tile| names(game, tile)).collect(),
        cells: level.cells.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(" "),
    }
}

/// Whether few cells differ, and of the pieces, which are all but the two commonest tiles, at most one or a quarter.
/// A level of another size must have all its pieces as they were. `None` if the drawing is damaged.
fn resembles(old: &Drawing, game: &Game, new: &Level) -> Option<bool> {
    let mut cells: Vec<usize> = Vec::new();
    for run in old.cells.split(' ') {
        let (tile, times) = run.split_once('x').unwrap_or((run, "1"));
        let room = ((new.width + MOST_RESIZED) * (new.height + MOST_RESIZED)).saturating_sub(cells.len());
        let tile = tile.parse::<usize>().ok().filter(|&tile| tile < old.tiles.len())?;
        cells.extend(std::iter::repeat_n(tile, times.parse().ok().filter(|&times| times <= room)?));
    }
    let (width, height) = (old.width, cells.len().checked_div(old.width)?);
    if width.abs_diff(new.width).max(height.abs_diff(new.height)) > MOST_RESIZED {
        return Some(false);
    }
    let (meanings, is_piece) = (meanings(old, &cells, game, new), pieces(&cells, old.tiles.len()));
    let pieces = cells.iter().filter(|&&tile| is_piece[tile]).count();
    let most_moved = if (width, height) == (new.width, new.height) { (pieces / 4).max(1) } else { 0 };
    let most_changed = (cells.len() / 25).max(2).min(cells.len() / 8);
    let shifts = |old: usize, new: usize| (new as isize - old as isize).min(0)..=(new as isize - old as isize).max(0);
    let fits = |(across, down): (isize, isize)| {
        let (mut changed, mut moved) = (0, 0);
        for (cell, &tile) in cells.iter().enumerate() {
            let x = (cell % width).checked_add_signed(across).filter(|&x| x < new.width);
            let y = (cell / width).checked_add_signed(down).filter(|&y| y < new.height);
            let now = x.zip(y).map(|(x, y)| usize::from(new.cells[y * new.width + x]));
            let differs = now.map_or(is_piece[tile], |now| meanings[tile] != Some(now));
            changed += usize::from(differs);
            moved += usize::from(differs && is_piece[tile]);
        }
        changed <= most_changed && moved <= most_moved
    };
    Some(shifts(width, new.width).any(|across| shifts(height, new.height).any(|down| fits((across, down)))))
}

/// Which of the new level's tiles each old one is. One that names an object that has gone is taken to be renamed.
fn meanings(old: &Drawing, cells: &[usize], game: &Game, new: &Level) -> Vec<Option<usize>> {
    let sorted = |names: &str| names.split(' ').map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    let tiles: HashMap<_, usize> = new.tiles.iter().map(|tile| sorted(&names(game, tile))).zip(0..).collect();
    let meaning = |(tile, names): (usize, &String)| {
        let is_renamed = names.split(' ').any(|name| game.objects.iter().all(|object| object.name != name));
        let in_its_place = || new.cells.get(cells.iter().position(|&it| it == tile)?).map(|&it| usize::from(it));
        if is_renamed { in_its_place() } else { tiles.get(&sorted(names)).copied() }
    };
    old.tiles.iter().enumerate().map(meaning).collect()
}

fn pieces(cells: &[usize], tiles: usize) -> Vec<bool> {
    let mut counts: Vec<(usize, usize)> = (0..tiles).map(|tile| (0, tile)).collect();
    cells.iter().for_each(|&tile| counts[tile].0 += 1);
    counts.sort_unstable();
    let mut is_piece = vec![true; tiles];
    counts.iter().rev().take(2).for_each(|&(_, tile)| is_piece[tile] = false);
    is_piece
}
