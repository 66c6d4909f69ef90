//! What `pzl run --trace` says of each input. The page's engine is held against the native one by it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::checkpoint::names;
use super::playthrough::Playthrough;
use crate::engine::Event;
use crate::game::{CounterId, Level};

/// Remembers the board of the line before.
#[derive(Default)]
pub(crate) struct Tracer {
    shown: Option<(Option<usize>, Level)>,
}

#[derive(Serialize)]
pub(crate) struct Line<'a> {
    input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<usize>,
    changed: Vec<(usize, usize, String)>,
    sounds: Vec<serde_json::Number>,
    messages: Vec<&'a str>,
    #[serde(flatten)]
    summary: Summary<'a>,
}

impl Tracer {
    /// `None` is the start of a level.
    pub(crate) fn line<'a>(&mut self, run: &'a Playthrough, input: Option<crate::engine::Input>) -> Line<'a> {
        let (game, is_over) = (run.engine.game(), run.has_ended());
        self.shown.take_if(|(level, _)| input.is_none() || *level != run.level());
        let is_whole = self.shown.is_none() && !is_over;
        let mut changed = Vec::new();
        if is_whole || run.changed() && !is_over {
            let board = run.engine.board().to_level();
            let differs = |&cell: &usize| {
                self.shown.as_ref().is_none_or(|(_, old)| old.objects_at(cell) != board.objects_at(cell))
            };
            let described = |cell| (cell % board.width, cell / board.width, names(game, board.objects_at(cell)));
            changed = (0..board.cells.len()).filter(differs).map(described).collect();
            self.shown = Some((run.level(), board));
        }
        Line {
            input: input.map_or("start".into(), |input| input.to_string()),
            width: is_whole.then(|| run.engine.board().width()),
            height: is_whole.then(|| run.engine.board().height()),
            changed,
            sounds: run.events().filter_map(Event::sound).map(|seed| seed_number(game.sounds.seed(seed))).collect(),
            messages: run.events().filter_map(Event::message).collect(),
            summary: Summary::of(run),
        }
    }
}

/// A seed as the reference reads it: the nearest float, which is exact up to 2⁵³.
fn seed_number(digits: &str) -> serde_json::Number {
    let seed = digits.parse::<f64>().unwrap_or_default().min(f64::MAX);
    seed.to_string().parse().unwrap_or_else(|_| 0.into())
}

/// How play stands. A field that means nothing in the game is left out.
#[derive(Serialize)]
pub(crate) struct Summary<'a> {
    won: bool,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ended: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<BTreeMap<&'a str, i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<bool>,
    #[serde(flatten)]
    settings: Option<InForce>,
}

#[derive(Serialize)]
struct InForce {
    realtime_interval: Option<f64>,
}

impl<'a> Summary<'a> {
    pub(crate) fn of(run: &'a Playthrough) -> Self {
        let (engine, game) = (&run.engine, run.engine.game());
        let counters = game.counters.iter().enumerate();
        let counters = counters.map(|(id, counter)| (counter.name.as_str(), engine.counter(CounterId::new(id))));
        let has_counters = game.dialect.has_counters;
        let has_status = has_counters || game.dialect.status_at_once;
        Self {
            won: run.won(),
            level: run.level().filter(|_| run.has_gone_on() || has_status).map(|level| level + 1),
            ended: run.has_ended(),
            counters: has_counters.then(|| counters.collect()),
            status: has_status.then(|| engine.status().unwrap_or_default()),
            lost: has_counters.then(|| engine.lost().is_some()),
            settings: game.prelude.changes_settings.then(|| InForce {
                realtime_interval: engine.settings().realtime_interval.filter(|&seconds| seconds > 0.0),
            }),
        }
    }
}
