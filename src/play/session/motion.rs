//! Slides what a turn moved from its old cell to its new one. It only ever changes the picture.

use std::ops::Range;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::watch::Change;
use crate::engine::{Board, Engine, Observer, TurnKind};
use crate::game::{Camera, LayerId, LineId, ObjectId};
use crate::render::{Floating, Picture};

pub(crate) const FRAME: Duration = Duration::from_millis(16);

/// Hears of a turn's movements.
#[derive(Clone, Default)]
pub(crate) struct Movements {
    /// Where the objects now on a layer of a cell started from.
    origins: FxHashMap<(LayerId, usize), usize>,
    trials: usize,
}

impl Movements {
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn has_left(&self, layer: LayerId, cell: usize) -> bool {
        self.origins.iter().any(|(&(moved, _), &from)| (moved, from) == (layer, cell))
    }

    fn take_back(&mut self) {
        if self.trials == 0 {
            self.origins.clear();
        }
    }
}

impl Observer for Movements {
    fn turn_started(&mut self, kind: TurnKind, _: &Board) {
        self.trials += usize::from(kind == TurnKind::Trial);
    }

    fn turn_ended(&mut self, kind: TurnKind, _: &Board) {
        self.trials = self.trials.saturating_sub(usize::from(kind == TurnKind::Trial));
    }

    fn moving(&mut self, layer: LayerId, from: usize, to: usize, _: &Board) {
        if self.trials == 0 && from != to {
            let origin = self.origins.remove(&(layer, from)).unwrap_or(from);
            self.origins.insert((layer, to), origin);
        }
    }

    fn rigid_retry(&mut self, _: Option<LineId>) {
        self.take_back();
    }

    fn cancelled(&mut self) {
        self.take_back();
    }
}

pub(crate) struct Motion {
    /// Where each sliding object, given with its cell, comes from.
    slides: FxHashMap<(ObjectId, usize), usize>,
    camera_from: (usize, usize),
    start: Duration,
    pub(crate) end: Duration,
}

impl Motion {
    /// The motion of a turn, if it moved anything. `origin` is where the camera was before it.
    pub(crate) fn new(
        engine: &Engine,
        movements: &Movements,
        changes: &[Change],
        origin: (usize, usize),
        Range { start, end }: Range<Duration>,
    ) -> Option<Self> {
        let (game, board) = (engine.game(), engine.board());
        let mut slides = FxHashMap::default();
        for (&(layer, to), &from) in &movements.origins {
            let arrivals = game.layer(layer).members().filter(|&object| board.has(object, to));
            slides.extend(arrivals.map(|object| ((object, to), from)));
        }
        for changes in changes.chunk_by(|a, b| a.object == b.object) {
            add_carried(&mut slides, changes, board.width());
        }
        let aimed = engine.origin();
        let is_near = origin.0.abs_diff(aimed.0) <= 1 && origin.1.abs_diff(aimed.1) <= 1;
        let camera_from =
            if is_near && matches!(game.prelude.settings.camera(), Camera::Zoom { .. }) { origin } else { aimed };
        (!slides.is_empty() && !changes.is_empty() && start < end).then_some(Self { slides, camera_from, start, end })
    }

    pub(crate) fn picture(&self, engine: &Engine, time: Duration) -> Picture {
        let (board, width) = (engine.board(), engine.board().width());
        let elapsed = time.saturating_sub(self.start).div_duration_f32(self.end - self.start).min(1.0);
        let eased = elapsed * (2.0 - elapsed);
        let between = |from: (usize, usize), to: (usize, usize)| {
            let part = |from: usize, to: usize| from as f32 + (to as f32 - from as f32) * eased;
            (part(from.0, to.0), part(from.1, to.1))
        };
        // Whatever lies above a slider at either end of its way is lifted too, so that layers keep their order.
        let ends = self.slides.iter().flat_map(|(&(slider, to), &from)| [(slider, from), (slider, to)]);
        let above = |(slider, cell)| board.objects_at(cell).filter(move |&o| o >= slider).map(move |o| (o, cell));
        let lifted: FxHashSet<(ObjectId, usize)> = ends.flat_map(above).collect();
        let mut picture = Picture::without(engine.game(), board, engine.origin(), &lifted);
        picture.origin = between(self.camera_from, engine.origin());
        let mut lifted: Vec<_> = lifted.into_iter().collect();
        lifted.sort_unstable();
        picture.floating.extend(lifted.into_iter().map(|(object, to)| {
            let from = self.slides.get(&(object, to)).copied().unwrap_or(to);
            Floating { object, at: between((from % width, from / width), (to % width, to / width)), ghostly: false }
        }));
        picture
    }
}

/// Rules also move things, by rewriting two cells. An object that left one cell and arrived beside it has slid.
fn add_carried(slides: &mut FxHashMap<(ObjectId, usize), usize>, changes: &[Change], width: usize) {
    let mut left: FxHashSet<usize> =
        changes.iter().filter(|change| !change.arrived).map(|change| change.cell).collect();
    let arrivals = changes.iter().filter(|change| change.arrived).map(|change| (change.object, change.cell));
    let (moved, carried): (Vec<_>, Vec<_>) = arrivals.partition(|arrival| slides.contains_key(arrival));
    for arrival in moved {
        left.remove(&slides[&arrival]);
    }
    for (object, to) in carried {
        let beside =
            [to.checked_sub(width), (to % width > 0).then(|| to - 1), (to % width + 1 < width).then_some(to + 1)];
        if let Some(from) = beside.into_iter().flatten().chain([to + width]).find(|from| left.remove(from)) {
            slides.insert((object, to), from);
        }
    }
}
