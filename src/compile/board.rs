//! Boards that come from outside the script.

use super::levels::size_limit_passed;
use crate::game::{Game, Level, ObjectId, Objects};
use crate::source::chars::fold;

/// Rows of the game's glyphs, all of one width.
pub(crate) fn board_of_rows(game: &Game, rows: &[String]) -> Result<Level, String> {
    // Editors add and drop the sign that asks for an emoji in colour as they please.
    let glyphs = |row: &'_ String| row.chars().filter(|&glyph| glyph != '\u{fe0f}').collect::<Vec<_>>();
    let width = rows.first().map(|row| glyphs(row).len()).filter(|&width| width > 0).ok_or("a level needs a row")?;
    check_size(game, width, rows.len())?;
    let mut tiles = Vec::new();
    for (number, row) in (1..).zip(rows.iter().map(glyphs)) {
        if row.len() != width {
            return Err(format!("row {number} is {} wide, but the first is {width}", row.len()));
        }
        for glyph in row {
            let wanted = if game.prelude.case_sensitive { glyph } else { fold(glyph) };
            let found = game.glyphs.iter().find(|(own, _)| *own == wanted);
            tiles.push(found.ok_or_else(|| format!("{glyph:?} in row {number} is not a glyph of the game"))?.1.clone());
        }
    }
    board_of_tiles(game, width, tiles)
}

/// The contents of each cell, in reading order. The background is filled in as in a level.
pub(crate) fn board_of_tiles(game: &Game, width: usize, cells: Vec<Objects>) -> Result<Level, String> {
    let height = cells.len() / width;
    check_size(game, width, height)?;
    let is_ground = |object: &ObjectId| game.is_background(*object);
    let ground = cells
        .iter()
        .enumerate()
        .filter_map(|(at, tile)| Some(((at % width, at / width), tile.iter().copied().find(is_ground)?)));
    let fill = ground.min().map(|(_, object)| object).or(game.background);

    let mut level = Level { width, height, ..Level::default() };
    for mut objects in cells {
        if !objects.iter().any(is_ground) {
            objects.extend(fill);
            objects.sort_unstable();
        }
        let place = level.tiles.iter().position(|known| *known == objects).unwrap_or_else(|| {
            level.tiles.push(objects);
            level.tiles.len() - 1
        });
        level.cells.push(place.try_into().or(Err("this board has too many kinds of cell"))?);
    }
    Ok(level)
}

fn check_size(game: &Game, width: usize, height: usize) -> Result<(), String> {
    size_limit_passed(game, width, height)
        .map_or(Ok(()), |limit| Err(format!("this board is too large: the limit is {limit}")))
}
