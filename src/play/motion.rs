//! Slides what a turn moved from its old cell to its new one. It only ever changes the picture.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::seconds;
use super::session::Session;
use super::shell::Shell;
use super::watch::Change;
use crate::engine::{Board, Engine, Observer, TurnKind};
use crate::game::{Camera, Game, LayerId, LineId, ObjectId};
use crate::render::{Floating, Picture};

const USUAL_SLIDE: Duration = Duration::from_millis(120);
pub(super) const FRAME: Duration = Duration::from_millis(16);

/// How long a slide takes, if things slide.
pub(super) fn length(game: &Game, shell: &Shell) -> Option<Duration> {
    let length = game.prelude.tween_length.map(seconds).or(shell.settings.sliding.then_some(USUAL_SLIDE));
    length.filter(|_| !shell.settings.reduced_motion && !shell.is_spoken())
}

/// Hears of a turn's movements.
#[derive(Default)]
pub(super) struct Movements {
    /// Where the objects now on a layer of a cell started from.
    origins: FxHashMap<(LayerId, usize), usize>,
    trials: usize,
}

impl Movements {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    pub(super) fn has_left(&self, layer: LayerId, cell: usize) -> bool {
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

pub(super) struct Motion {
    /// Where each sliding object, given with its cell, comes from.
    slides: FxHashMap<(ObjectId, usize), usize>,
    camera_from: (usize, usize),
    start: Duration,
    pub(super) end: Duration,
}

impl Motion {
    /// Like `new`, at the length that the game and the settings ask for, but over before the next `again` turn.
    pub(super) fn after_turn(
        session: &Session,
        origin: (usize, usize),
        start: Duration,
        shell: &Shell,
    ) -> Option<Self> {
        let length = length(session.game(), shell)?;
        let until_again = if session.again_pending() { seconds(session.game().prelude.again_interval) } else { length };
        Self::new(session, origin, start, length.min(until_again))
    }

    /// The motion of the session's last turn, if it moved anything. `origin` is where the camera was before it.
    pub(super) fn new(session: &Session, origin: (usize, usize), start: Duration, length: Duration) -> Option<Self> {
        let (game, board) = (session.game(), session.engine.board());
        let mut slides = FxHashMap::default();
        for (&(layer, to), &from) in &session.movements.as_ref().filter(|_| !session.changes.is_empty())?.origins {
            let arrivals = game.layer(layer).members().filter(|&object| board.has(object, to));
            slides.extend(arrivals.map(|object| ((object, to), from)));
        }
        for changes in session.changes.chunk_by(|a, b| a.object == b.object) {
            add_carried(&mut slides, changes, board.width());
        }
        let aimed = session.engine.origin();
        let is_near = origin.0.abs_diff(aimed.0) <= 1 && origin.1.abs_diff(aimed.1) <= 1;
        let camera_from = if is_near && matches!(game.prelude.camera, Camera::Zoom { .. }) { origin } else { aimed };
        (!slides.is_empty() && !length.is_zero()).then_some(Self { slides, camera_from, start, end: start + length })
    }

    pub(super) fn picture(&self, engine: &Engine, time: Duration) -> Picture {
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
