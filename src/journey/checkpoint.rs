//! A checkpoint by the names of its objects, which outlasts a change to the script.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::{Engine, InForce};
use crate::game::{Command, Counter, CounterId, CounterKind, Game, Level, ObjectId, Objects, Setting, Smooth, ValueId};

/// A board by the names of its objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// The different contents of cells, each as names with spaces between.
    pub(crate) tiles: Vec<String>,
    /// For each row, its cells' places in `tiles`, with spaces between.
    pub(crate) rows: Vec<String>,
    pub(crate) counters: BTreeMap<String, i32>,
    pub(crate) origin: (usize, usize),
    /// Those that rules had changed, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) settings: BTreeMap<String, Value>,
    /// The piece that a rule had said to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) music: Option<String>,
    /// As in `InForce`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) returns: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// What a cell holds, as names with spaces between.
pub(crate) fn names(game: &Game, objects: &[ObjectId]) -> String {
    objects.iter().map(|&object| game.object(object).name.as_str()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn capture(engine: &Engine) -> Checkpoint {
    let (game, board) = (engine.game(), engine.board().to_level());
    let row = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
    let InForce { settings, music, returns, .. } = engine.registers().in_force;
    let is_kept = |(id, counter): &(CounterId, &Counter)| *id < CounterId::SCORE || counter.is_writable();
    let counters = game.counters_where(|_| true).filter(is_kept);
    let changed = Setting::ALL.into_iter().zip(settings);
    Checkpoint {
        tiles: board.tiles.iter().map(|tile| names(game, tile)).collect(),
        rows: board.cells.chunks(board.width.max(1)).map(row).collect(),
        counters: counters.map(|(id, counter)| (counter.name.clone(), engine.counter(id))).collect(),
        origin: engine.origin(),
        music: music.map(|piece| game.music.pieces[piece.index()].name.clone()),
        returns,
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

/// Continues from the checkpoint, and returns whether it fits.
pub(crate) fn resume(checkpoint: &Checkpoint, engine: &mut Engine) -> bool {
    let game = engine.game().clone();
    let Some(board) = board(checkpoint, &game, engine.level()) else { return false };
    let count = |(id, counter): (usize, &Counter)| {
        checkpoint
            .counters
            .get(&counter.name)
            .copied()
            .filter(|_| counter.kind != CounterKind::Level)
            .unwrap_or_else(|| engine.counter(CounterId::new(id)))
    };
    let counters: Vec<i32> = game.counters.iter().enumerate().map(count).collect();
    // A value that no rule sets any more gives way to the prelude's.
    let settings = Setting::ALL.map(|(setting, name)| {
        let sets_it = |saved: &Value, command: &Command| match *command {
            Command::Set(set, id) if set == setting && value(&game, setting, id).as_ref() == Some(saved) => Some(id),
            _ => None,
        };
        let mut commands = game.rules.lines.iter().flat_map(|line| &line.commands);
        checkpoint.settings.get(name).and_then(|saved| commands.find_map(|it| sets_it(saved, it))).unwrap_or_default()
    });
    let music = checkpoint.music.as_ref().and_then(|name| game.music.find(name));
    engine.set_in_force(InForce { settings, music, returns: checkpoint.returns, ..InForce::default() });
    engine.resume(&board, &counters, checkpoint.origin);
    true
}
