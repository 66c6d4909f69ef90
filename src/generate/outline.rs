//! The shape of a level: the wall round it, and its size.

use super::draft::{Draft, Palette};
use crate::analyze::wall_of;
use crate::game::{Level, ObjectId, Objects};

fn neighbours(level: &Level, cell: usize, steps: &[(isize, isize)]) -> Vec<usize> {
    let step = |&(dx, dy): &(isize, isize)| {
        let (x, y) = ((cell % level.width).checked_add_signed(dx)?, (cell / level.width).checked_add_signed(dy)?);
        (x < level.width && y < level.height).then_some(y * level.width + x)
    };
    steps.iter().filter_map(step).collect()
}

/// By cell: whether it is part of the wall round the level, or lies outside that.
pub(super) fn outer_wall(palette: &Palette, level: &Level, wall: Option<ObjectId>) -> Vec<bool> {
    const AROUND: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let is_wall = |cell: usize| wall.is_some_and(|wall| level.objects_at(cell).contains(&wall));
    let has = |cell: usize, wanted: &dyn Fn(&ObjectId) -> bool| level.objects_at(cell).iter().any(wanted);
    let is_player = |object: &ObjectId| palette.players.contains(object);
    let is_piece = |object: &ObjectId| Some(*object) != wall && !palette.game.is_background(*object);
    // Play is where the player is, or in a level with none, where anything is.
    let is_played: &dyn Fn(&ObjectId) -> bool =
        if level.tiles.iter().flatten().any(is_player) { &is_player } else { &is_piece };
    let (mut outside, mut seen) = (vec![false; level.cells.len()], vec![false; level.cells.len()]);
    for edge in (0..level.cells.len()).filter(|&cell| level.is_on_edge(cell) && !is_wall(cell)) {
        let (mut region, mut next) = (Vec::from_iter((!std::mem::replace(&mut seen[edge], true)).then_some(edge)), 0);
        while let Some(&cell) = region.get(next) {
            let open = neighbours(level, cell, &AROUND[..4]).into_iter().filter(|&near| !is_wall(near));
            region.extend(open.filter(|&near| !std::mem::replace(&mut seen[near], true)));
            next += 1;
        }
        if !region.iter().any(|&cell| has(cell, is_played)) {
            region.into_iter().for_each(|cell| outside[cell] = true);
        }
    }
    // A bare field is all inside.
    if (0..level.cells.len()).all(|cell| outside[cell] || is_wall(cell)) {
        outside.fill(false);
    }
    let faces_out =
        |cell| level.is_on_edge(cell) || neighbours(level, cell, &AROUND).into_iter().any(|near| outside[near]);
    (0..level.cells.len()).map(|cell| outside[cell] || is_wall(cell) && faces_out(cell)).collect()
}

/// Grows a level by copying its emptiest inner rows and columns, less their pieces, or shrinks it by dropping them.
pub(super) fn resized(palette: &Palette, draft: &Draft, (width, height): (usize, usize)) -> Result<Draft, String> {
    let wall = wall_of(&palette.game, &palette.level(draft));
    let is_ground = |object: &ObjectId| palette.game.is_background(*object) || Some(*object) == wall;
    let bare = |tile: u16| {
        palette.tile(&palette.objects(tile).into_iter().filter(is_ground).collect::<Objects>()).unwrap_or(tile)
    };
    let has_player = |tile: &u16| palette.players.iter().any(|&player| palette.has(*tile, player));
    let mut draft = draft.clone();
    for wanted in [height, width] {
        let mut rows: Vec<Vec<u16>> = draft.cells.chunks(draft.width).map(<[u16]>::to_vec).collect();
        while rows.len() != wanted {
            let inner = 1..rows.len().saturating_sub(1);
            let walls =
                |y: &usize| rows[*y].iter().filter(|&&tile| wall.is_some_and(|wall| palette.has(tile, wall))).count();
            let pieces = |y: &usize| rows[*y].iter().filter(|&&tile| bare(tile) != tile).count();
            if rows.len() < wanted {
                let y = inner.min_by_key(walls).unwrap_or(0);
                rows.insert(y + 1, rows[y].iter().map(|&tile| bare(tile)).collect());
            } else {
                let y = inner.filter(|&y| !rows[y].iter().any(has_player)).min_by_key(|y| (pieces(y), walls(y)));
                rows.remove(y.ok_or_else(|| format!("the level cannot be made as small as {width}x{height}"))?);
            }
        }
        // Turned on its side, so that the second pass does the columns and turns it back.
        draft = Draft {
            width: rows.len(),
            cells: (0..draft.width).flat_map(|x| rows.iter().map(move |row| row[x])).collect(),
        };
    }
    Ok(draft)
}
