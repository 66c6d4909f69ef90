//! A checkpoint by the names of its objects, which outlasts a change to the script.

use serde_json::{Value, json};

use crate::engine::Engine;
use crate::game::{Command, Counter, CounterId, Game, Level, ObjectId, Objects, Setting, Smooth, ValueId};
use crate::stored::Checkpoint;

/// What a cell holds, as names with spaces between.
pub(crate) fn names(game: &Game, tile: &Objects) -> String {
    tile.iter().map(|&object| &*game.object(object).name).collect::<Vec<_>>().join(" ")
}

pub(crate) fn capture(engine: &Engine) -> Checkpoint {
    let (game, board) = (engine.game(), engine.board().to_level());
    let row = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
    let counters = game.counters.iter().enumerate();
    let changed = Setting::ALL.into_iter().zip(engine.registers().in_force.settings);
    Checkpoint {
        tiles: board.tiles.iter().map(|tile| names(game, tile)).collect(),
        rows: board.cells.chunks(board.width.max(1)).map(row).collect(),
        counters: counters.map(|(id, counter)| (counter.name.clone(), engine.counter(CounterId::new(id)))).collect(),
        origin: engine.origin(),
        settings: changed
            .filter_map(|((setting, name), id)| Some((name.to_owned(), value(game, setting, id)?)))
            .collect(),
    }
}

/// What a rule's command sets, in a form that does not depend on the rule's place.
fn value(game: &Game, setting: Setting, id: ValueId) -> Option<Value> {
    let settings = game.rules.settings.get(id.index()?)?;
    Some(match setting {
        Setting::Noundo => json!(settings.noundo),
        Setting::Norestart => json!(settings.norestart),
        // As texts, since a fraction may not be read back to the last bit.
        Setting::RealtimeInterval => json!(settings.realtime_interval.map(|seconds| seconds.to_string())),
        Setting::AgainInterval => json!(settings.again_interval.to_string()),
        Setting::KeyRepeatInterval => json!(settings.key_repeat_interval.to_string()),
        Setting::BackgroundColor => json!(settings.background_color),
        Setting::TextColor => json!(settings.text_color),
        Setting::ColorPalette => json!(settings.palette),
        Setting::Flickscreen => json!(settings.flickscreen),
        Setting::Zoomscreen => json!(settings.zoomscreen),
        Setting::Smoothscreen => {
            let parts = |Smooth { width, height, free, flicks, rate }| (width, height, free, flicks, rate.to_string());
            json!(settings.smoothscreen.map(parts))
        }
        Setting::MessageTextAlign => json!(settings.message_align as u8),
    })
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
    let count = |(id, counter): (usize, &Counter)| {
        checkpoint.counters.get(&counter.name).copied().unwrap_or_else(|| engine.counter(CounterId::new(id)))
    };
    let counters: Vec<i32> = game.counters.iter().enumerate().map(count).collect();
    // A value that no rule sets any more gives way to the prelude's.
    engine.set_settings(Setting::ALL.map(|(setting, name)| {
        let sets_it = |saved: &Value, command: &Command| match *command {
            Command::Set(set, id) if set == setting && value(&game, setting, id).as_ref() == Some(saved) => Some(id),
            _ => None,
        };
        let mut commands = game.rules.lines.iter().flat_map(|line| &line.commands);
        checkpoint.settings.get(name).and_then(|saved| commands.find_map(|it| sets_it(saved, it))).unwrap_or_default()
    }));
    engine.resume(&board, &counters, checkpoint.origin);
}
