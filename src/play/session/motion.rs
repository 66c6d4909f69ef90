//! The slides and animations of one turn.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clock::seconds;
use super::movements::{Movements, Trigger};
use super::watch::Change;
use crate::engine::Engine;
use crate::game::{Camera, Direction, Game, ObjectId, Pose};
use crate::render::{Picture, Stamp};

/// What the player wants of motion, given that there is to be any.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// How long a slide takes in a game that does not say, if things are to slide there.
    pub(crate) usual_slide: Option<Duration>,
}

impl Style {
    pub(crate) const USUAL_SLIDE: Duration = Duration::from_millis(120);

    fn slide(self, game: &Game) -> Option<Duration> {
        game.presentation.tween_length.map(seconds).or(self.usual_slide)
    }

    /// What must watch a turn, if anything can move in this game.
    pub(crate) fn observer(self, game: &Game) -> Option<Movements> {
        Some(Movements::with_animations(game)).filter(|it| it.has_animations() || self.slide(game).is_some())
    }

    /// Whether a turn ends the motion of the one before.
    pub(super) fn replaces(self, engine: &Engine, movements: &Movements, changes: &[Change]) -> bool {
        !changes.is_empty()
            || !movements.is_cancelled && (slides_last_step(engine.game()) || movements.has_animations())
    }
}

fn slides_last_step(game: &Game) -> bool {
    game.dialect.slides_last_step && game.presentation.tween_length.is_some()
}

#[derive(Clone, Copy)]
enum Slide {
    /// All the way from this cell, slowing down.
    From(usize),
    /// One step, as the game's `tween_` settings say. Action fades in.
    Step(Option<Direction>),
}

pub(super) struct Motion {
    /// By object and cell.
    slides: FxHashMap<(ObjectId, usize), Slide>,
    animations: FxHashMap<(ObjectId, usize), Trigger>,
    camera_from: (usize, usize),
    start: Duration,
    slide_length: Duration,
    animation_length: Duration,
    pub(super) end: Duration,
}

impl Motion {
    /// The motion of a turn, if it has any. `origin` is where the camera was before it.
    pub(super) fn new(
        engine: &Engine,
        movements: &Movements,
        changes: &[Change],
        origin: (usize, usize),
        style: Style,
        start: Duration,
    ) -> Option<Self> {
        let (game, board, settings, aimed) = (engine.game(), engine.board(), engine.settings(), engine.origin());
        let on =
            |layer, cell| game.layer(layer).members().filter(move |&it| board.has(it, cell)).map(move |it| (it, cell));
        let (mut slides, mut slide_length, mut camera_from) =
            (FxHashMap::default(), style.slide(game).unwrap_or_default(), aimed);
        if slides_last_step(game) {
            for (&(layer, cell), &step) in &movements.steps {
                slides.extend(on(layer, cell).map(|arrival| (arrival, Slide::Step(step))));
            }
        } else if !changes.is_empty() {
            let mut origins = FxHashMap::default();
            for (&(layer, to), &from) in &movements.origins {
                origins.extend(on(layer, to).map(|arrival| (arrival, from)));
            }
            for changes in changes.chunk_by(|a, b| a.object == b.object) {
                add_carried(&mut origins, changes, board.width());
            }
            // The author's animation comes before a slide that only the player has asked for.
            origins.retain(|arrival, _| {
                game.presentation.tween_length.is_some() || !movements.triggers.contains_key(arrival)
            });
            slides.extend(origins.into_iter().map(|(arrival, from)| (arrival, Slide::From(from))));
            if engine.again_pending() {
                slide_length = slide_length.min(seconds(settings.again_interval));
            }
            let is_near = origin.0.abs_diff(aimed.0) <= 1 && origin.1.abs_diff(aimed.1) <= 1;
            if is_near && matches!(settings.camera(), Camera::Zoom { .. }) {
                camera_from = origin;
            }
        }
        if slides.is_empty() || slide_length.is_zero() {
            (slides, slide_length) = Default::default();
        }
        let mut animations = movements.triggers.clone();
        animations.retain(|arrival, _| !movements.is_cancelled && !slides.contains_key(arrival));
        let animation_length = seconds(if animations.is_empty() { 0.0 } else { game.presentation.animate_interval });
        let end = start + slide_length.max(animation_length);
        (start < end).then_some(Self { slides, animations, camera_from, start, slide_length, animation_length, end })
    }

    pub(super) fn holds_keys(&self) -> bool {
        self.animations.is_empty() && matches!(self.slides.values().next(), Some(Slide::From(_)))
    }

    /// `camera` is the viewport's top left, if something else moves it.
    pub(super) fn picture(&self, engine: &Engine, camera: Option<(f32, f32)>, time: Duration) -> Picture {
        let (game, width) = (engine.game(), engine.board().width());
        let elapsed = time.saturating_sub(self.start);
        let done = |length: Duration| (elapsed < length).then(|| elapsed.div_duration_f32(length));
        let place = |cell: usize| (cell % width, cell / width);
        let way_back = |from: (usize, usize), to: (usize, usize)| {
            let left = done(self.slide_length).map_or(0.0, |done| (1.0 - done).powi(2));
            ((from.0 as f32 - to.0 as f32) * left, (from.1 as f32 - to.1 as f32) * left)
        };
        let mut poses: Vec<((ObjectId, usize), Pose)> = Vec::new();
        if let Some(done) = done(self.slide_length) {
            let snap = game.presentation.tween_snap.map_or(game.presentation.cell.0 as f32, |snap| snap as f32);
            let left = (game.presentation.tween_easing.at(1.0 - done) * snap).floor() / snap;
            poses.extend(self.slides.iter().map(|(&arrival, slide)| {
                let pose = match *slide {
                    Slide::From(from) => Pose { offset: way_back(place(from), place(arrival.1)), ..Pose::REST },
                    Slide::Step(Some(way)) => Pose { offset: (-left * step(way).0, -left * step(way).1), ..Pose::REST },
                    Slide::Step(None) => Pose { opacity: 1.0 - left, ..Pose::REST },
                };
                (arrival, pose)
            }));
        }
        if let Some(done) = done(self.animation_length) {
            poses.extend(self.animations.iter().filter_map(|(&arrival, trigger)| {
                Some((
                    arrival,
                    game.sounds.animation(trigger.seed)?.pose(trigger.cause, trigger.direction.map(step), done),
                ))
            }));
        }
        poses.sort_unstable_by_key(|&(arrival, _)| arrival);
        let (aimed, back) = (engine.origin(), way_back(self.camera_from, engine.origin()));
        let origin = camera.unwrap_or((aimed.0 as f32 + back.0, aimed.1 as f32 + back.1));
        let mut picture = Picture::without(engine, origin, &poses.iter().map(|&(arrival, _)| arrival).collect());
        // What is sliding out of view is still seen.
        let is_near = |at: usize, span: &std::ops::Range<usize>| at + 1 >= span.start && at <= span.end;
        let stamps = poses.into_iter().map(|((object, cell), pose)| Stamp { object, cell: place(cell), pose });
        let stamps = stamps.filter(|it| is_near(it.cell.0, &picture.columns) && is_near(it.cell.1, &picture.rows));
        picture.posed = stamps.collect();
        picture
    }
}

fn step(direction: Direction) -> (f32, f32) {
    (direction.delta().0 as f32, direction.delta().1 as f32)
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
