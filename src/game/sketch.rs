//! A board as text, for a person to read.

use super::{Game, Level, ObjectId};

/// Draws `board` in the game's own glyphs. A cell that no glyph stands for gets a spare one, which a key explains.
pub(crate) fn sketch(game: &Game, board: &Level) -> String {
    // A glyph that places no background takes the level's, so it stands for its objects on any.
    let fits = |placed: &[ObjectId], tile: &[ObjectId]| {
        placed.iter().eq(tile.iter().filter(|&&object| !game.is_background(object)))
    };
    let greek_and_beyond = ('α'..='ω').chain('а'..='я').chain('\u{100}'..'\u{2af}');
    let mut spare = ('1'..='9')
        .chain('a'..='z')
        .chain(greek_and_beyond)
        .filter(|c| game.glyphs.iter().all(|(glyph, _)| glyph != c));
    let mut key = String::new();
    let mut glyph_for = |tile: &[ObjectId]| {
        let exact = game.glyphs.iter().find(|(_, placed)| placed[..] == *tile);
        let found = exact.or_else(|| game.glyphs.iter().find(|(_, placed)| !placed.is_empty() && fits(placed, tile)));
        found.map(|&(glyph, _)| glyph).unwrap_or_else(|| {
            let glyph = spare.next().unwrap_or('?');
            let names: Vec<_> = tile.iter().map(|&object| game.object(object).name.as_str()).collect();
            key += &format!("{glyph} = {}\n", if names.is_empty() { "nothing".into() } else { names.join(" and ") });
            glyph
        })
    };
    let glyphs: Vec<char> = board.tiles.iter().map(|tile| glyph_for(tile)).collect();
    let rows = board.cells.chunks(board.width.max(1));
    let mut text: String =
        rows.flat_map(|row| row.iter().map(|&tile| glyphs[usize::from(tile)]).chain(['\n'])).collect();
    if !key.is_empty() {
        text += &format!("\n{key}\n");
    }
    text
}
