//! All that is still moving after a turn: its objects, and a `smoothscreen` camera. It only ever changes the picture.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::motion::{Motion, Style};
use super::movements::Movements;
use super::watch::Change;
use crate::engine::Engine;
use crate::game::Camera;
use crate::render::Picture;

pub(crate) const FRAME: Duration = Duration::from_millis(16);
/// In cells. A camera that is so near its target is on it, to the pixel.
const NEAR: f32 = 0.002;

/// A turn that has just been played.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) movements: Option<&'a Movements>,
    pub(crate) changes: &'a [Change],
    pub(crate) jumps: Jumps,
}

/// What a turn has put in place at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Jumps {
    pub(crate) board: bool,
    pub(crate) camera: bool,
}

#[derive(Clone, Copy)]
struct Glide {
    from: (f32, f32),
    start: Duration,
    /// The share of the way that is left after a sixtieth of a second.
    keeps: f32,
}

pub(crate) struct Animator {
    motion: Option<Motion>,
    glide: Option<Glide>,
    /// Where the camera is, or is bound for.
    origin: (usize, usize),
}

impl Animator {
    pub(crate) fn at_rest(engine: &Engine) -> Self {
        Self { motion: None, glide: None, origin: engine.origin() }
    }

    /// With no `style`, nothing moves.
    pub(crate) fn follow(&mut self, played: Played<'_>, style: Option<Style>, now: Duration) {
        let Some(style) = style else { return *self = Self::at_rest(played.engine) };
        let (from, origin) = (self.camera(now), played.engine.origin());
        if played.jumps.board {
            self.motion = None;
        } else if let Some(movements) = played.movements.filter(|it| style.replaces(played.engine, it, played.changes))
        {
            self.motion = Motion::new(played.engine, movements, played.changes, self.origin, style, now);
        }
        self.glide = match played.engine.settings().camera() {
            Camera::Smooth(smooth) if !played.jumps.camera => {
                Some(Glide { from, start: now, keeps: 1.0 - smooth.rate as f32 })
            }
            _ => None,
        };
        self.origin = origin;
        self.expire(now);
    }

    fn camera(&self, now: Duration) -> (f32, f32) {
        let to = (self.origin.0 as f32, self.origin.1 as f32);
        let Some(Glide { from, start, keeps }) = self.glide else { return to };
        let left = keeps.clamp(0.0, 1.0).powf(60.0 * now.saturating_sub(start).as_secs_f32());
        let along = |from: f32, to: f32| if (from - to).abs() * left < NEAR { to } else { to + (from - to) * left };
        (along(from.0, to.0), along(from.1, to.1))
    }

    /// Forgets whatever has come to rest.
    pub(crate) fn expire(&mut self, now: Duration) {
        self.motion.take_if(|motion| motion.end <= now);
        if self.camera(now) == (self.origin.0 as f32, self.origin.1 as f32) {
            self.glide = None;
        }
    }

    /// How long until the picture next changes, if it will.
    pub(crate) fn next_frame(&self, now: Duration) -> Option<Duration> {
        let motion = self.motion.as_ref().map(|motion| motion.end.saturating_sub(now).min(FRAME));
        motion.or(self.glide.filter(|glide| glide.keeps < 1.0).map(|_| FRAME))
    }

    /// Whether a key that the player's buffer holds should wait.
    pub(crate) fn holds_keys(&self) -> bool {
        self.motion.as_ref().is_some_and(Motion::holds_keys)
    }

    pub(crate) fn picture(&self, engine: &Engine, now: Duration) -> Picture {
        let camera = self.glide.map(|_| self.camera(now));
        match (&self.motion, camera) {
            (Some(motion), _) => motion.picture(engine, camera, now),
            (None, Some(camera)) => Picture::without(engine, camera, &FxHashSet::default()),
            (None, None) => Picture::of_engine(engine),
        }
    }
}
