//! A checkpoint by the names of its objects, which outlasts a change to the script.

use crate::engine::Engine;
use crate::game::{Counter, CounterId, Game, Level, ObjectId, Objects};
use crate::stored::Checkpoint;

/// What a cell holds, as names with spaces between.
pub(crate) fn names(game: &Game, tile: &Objects) -> String {
    tile.iter().map(|&object| &*game.object(object).name).collect::<Vec<_>>().join(" ")
}

pub(crate) fn capture(engine: &Engine) -> Checkpoint {
    let (game, board) = (engine.game(), engine.board().to_level());
    let row = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
    let counters = game.counters.iter().enumerate();
    Checkpoint {
        tiles: board.tiles.iter().map(|tile| names(game, tile)).collect(),
        rows: board.cells.chunks(board.width.max(1)).map(row).collect(),
        counters: counters.map(|(id, counter)| (counter.name.clone(), engine.counter(CounterId::new(id)))).collect(),
        origin: engine.origin(),
    }
}

/// The checkpoint's board, if it still fits the level and the objects.
pub(crate) fn board(checkpoint: &Checkpoint, game: &Game, level: &Level) -> Option<Level> {
    let object = |name: &str| game.objects.iter().position(|object| object.name == name).map(ObjectId::new);
    let tile = |names: &String| {
        let mut objects: Objects = names.split_whitespace().map(object).collect::<Option<_>>()?;
        objects.sort_unstable();
        objects.dedup();
        Some(objects)
    };
    let tiles: Vec<Objects> = checkpoint.tiles.iter().map(tile).collect::<Option<_>>()?;
    let cell = |number: &str| number.parse().ok().filter(|&tile: &u16| usize::from(tile) < tiles.len());
    let cells: Vec<u16> = checkpoint.rows.iter().flat_map(|row| row.split(' ')).map(cell).collect::<Option<_>>()?;
    let (x, y) = checkpoint.origin;
    let fits = checkpoint.rows.len() == level.height && cells.len() == level.cells.len();
    (fits && x < level.width && y < level.height).then(|| Level { tiles, cells, ..level.clone() })
}

/// Continues from the checkpoint, if it fits.
pub(crate) fn resume(checkpoint: &Checkpoint, engine: &mut Engine) {
    let game = engine.game().clone();
    let Some(board) = board(checkpoint, &game, engine.level()) else { return };
    let value = |(id, counter): (usize, &Counter)| {
        checkpoint.counters.get(&counter.name).copied().unwrap_or_else(|| engine.counter(CounterId::new(id)))
    };
    let counters: Vec<i32> = game.counters.iter().enumerate().map(value).collect();
    engine.resume(&board, &counters, checkpoint.origin);
}
