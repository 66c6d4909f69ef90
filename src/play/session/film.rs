//! Play as a run of pictures, each with the time for which it is on show.

use std::time::Duration;

use super::animator::{Animator, Jumps, Played};
use super::attempt::LONGEST_IMPLIED_CHAIN;
use super::motion::Style;
use super::playback::{Playback, pause};
use super::watch::Watch;
use crate::engine::{Cause, Engine, Event, Input, Outcome};
use crate::export::picture::Animation;
use crate::journey::Playthrough;
use crate::render::{self, Picture, Renderer};

/// How long a film rests on its first and last boards.
const REST: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(30);

pub(crate) enum Footage {
    Replay(Box<Playback>),
    /// At `Pace::Stepwise`, and not yet started. It may go from level to level.
    Moves(Box<Playthrough>, Vec<Input>),
}

/// Returns whether to go on.
type Show<'a> = &'a mut dyn FnMut(Picture, Duration) -> bool;

struct Camera<'a> {
    animator: Animator,
    style: Style,
    now: Duration,
    show: Show<'a>,
}

impl Camera<'_> {
    /// Shows a turn until the next one is due. With no `pause`, the film then rests.
    fn shoot(&mut self, played: Played<'_>, pause: Option<Duration>) -> Option<()> {
        self.animator.follow(played, Some(self.style), self.now);
        let end = self.now + pause.unwrap_or(REST);
        loop {
            self.now += FRAME;
            self.animator.expire(self.now);
            let is_last = self.animator.next_frame(self.now).is_none() || self.now + FRAME > end;
            let length = if is_last { pause.map_or(REST, |_| (end + FRAME).saturating_sub(self.now)) } else { FRAME };
            (self.show)(self.animator.picture(played.engine, self.now), length).then_some(())?;
            if is_last {
                self.now = self.now.max(end);
                return Some(());
            }
        }
    }
}

impl Footage {
    /// Play may go to levels of other sizes. This holds any of its pictures, at `scale` pixels to a dot.
    pub(crate) fn size(&self, scale: usize) -> (usize, usize) {
        let mut size = (0, 0);
        self.film(REST, false, &mut |picture, _| {
            let (width, height) = render::size(&picture, scale);
            size = (width.max(size.0), height.max(size.1));
            true
        });
        size
    }

    /// Each picture lies in the middle of one of this `size`.
    pub(crate) fn gif(
        &self,
        pace: Duration,
        slides: bool,
        scale: usize,
        size: (usize, usize),
    ) -> Result<Vec<u8>, String> {
        let (mut renderer, mut animation, mut result) = (Renderer::default(), None::<Animation>, Ok(()));
        self.film(pace, slides, &mut |picture, length| {
            let image = renderer.picture(&picture, scale).padded(size, picture.paper);
            result = match &mut animation {
                Some(animation) => animation.show(image),
                None => Animation::new(image).map(|new| animation = Some(new)),
            };
            animation.iter_mut().for_each(|animation| animation.wait(length));
            result.is_ok()
        });
        result.map_err(|error| error.to_string())?;
        animation.ok_or("the level does not start")?.finish().map_err(|error| error.to_string())
    }

    /// A move takes `pace`. With `slides`, things slide even if the game does not ask for it.
    fn film(&self, pace: Duration, slides: bool, show: Show<'_>) {
        let style = Style { usual_slide: slides.then_some(Style::USUAL_SLIDE.min(pace)) };
        let engine = match self {
            Self::Replay(playback) => &playback.session.engine,
            Self::Moves(run, _) => &run.engine,
        };
        let camera = Camera { animator: Animator::at_rest(engine), style, now: Duration::ZERO, show };
        match self {
            Self::Replay(playback) => replay(playback.rewound(), pace, camera),
            Self::Moves(run, inputs) => moves(Playthrough::clone(run), inputs, pace, camera),
        };
    }
}

fn replay(mut playback: Playback, pace: Duration, mut camera: Camera<'_>) -> Option<()> {
    camera.shoot(playback.session.played(), None)?;
    playback.session.movements = camera.style.observer(playback.session.game());
    while playback.advance() {
        playback.session.close_message();
        camera.shoot(playback.session.played(), (!playback.is_finished()).then(|| playback.pause(pace)))?;
    }
    Some(())
}

fn moves(mut run: Playthrough, inputs: &[Input], pace: Duration, mut camera: Camera<'_>) -> Option<()> {
    let mut movements = camera.style.observer(run.engine.game()).unwrap_or_default();
    let (mut inputs, mut next, mut chain) = (inputs.iter().copied(), Some(Cause::Start), 0);
    let mut watch = Watch::new(&run.engine);
    while let Some(cause) = next {
        let (level, mut jumps) = (run.level(), Jumps::default());
        movements.clear();
        let mut drive = |engine: &mut Engine, _, cause| {
            let is_leap = matches!(cause, Cause::Start | Cause::Return | Cause::Input(Input::Undo | Input::Restart));
            let result = engine.observe(cause, &mut movements);
            jumps.board |= is_leap || engine.events().contains(&Event::Restarted);
            jumps.camera |= is_leap || engine.events().contains(&Event::Centred);
            if engine.events().iter().any(|event| event.message().is_some())
                && !matches!(engine.outcome(), Outcome::Left(_))
            {
                engine.close_message();
            }
            result
        };
        run.cause(cause, &mut drive).ok()?;
        if jumps.board || run.level() != level {
            (watch, jumps.board) = (Watch::new(&run.engine), true);
        }
        let (engine, changes) = (&run.engine, watch.look(run.engine.board()));
        chain = if cause == Cause::Again { chain + 1 } else { 0 };
        next = match () {
            () if run.won() || run.has_ended() => None,
            () if engine.again_pending() && chain < LONGEST_IMPLIED_CHAIN => Some(Cause::Again),
            () => inputs.next().map(Cause::Input),
        };
        let pause = next.filter(|_| cause != Cause::Start).map(|next| pause(engine, next, pace));
        camera.shoot(Played { engine, movements: Some(&movements), changes: &changes, jumps }, pause)?;
    }
    Some(())
}
