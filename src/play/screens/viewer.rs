//! Watching a replay.

use std::time::Duration;

use super::action::{Request, Requests};
use super::context::Context;
use crate::play::keys::Command;
use crate::play::session::{Animator, Misfit, News, Playback};
use crate::render::Picture;

const PACE: Duration = Duration::from_millis(250);
const OPENING: Duration = Duration::from_millis(700);
const TO_READ_MESSAGE: Duration = Duration::from_secs(2);
const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;

pub(crate) struct Viewer {
    pub(crate) playback: Playback,
    pub(crate) total: usize,
    misfit: Option<Misfit>,
    pub(crate) is_paused: bool,
    speed: usize,
    due: Duration,
    animator: Animator,
}

impl Viewer {
    pub(super) fn new(misfit: Option<Misfit>, playback: Playback, context: &Context) -> Self {
        let (total, is_paused, due) = (playback.total_moves(), context.is_spoken(), context.now + OPENING);
        let animator = Animator::at_rest(&playback.session.engine);
        Self { playback, total, misfit, is_paused, speed: USUAL_SPEED, due, animator }
    }

    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// Why the replay goes no further, once it has got that far.
    pub(crate) fn trouble(&self) -> Option<&str> {
        let is_reached = |misfit: &&Misfit| self.playback.moves >= misfit.at && !self.playback.in_chain();
        self.misfit.as_ref().filter(is_reached).map(|misfit| misfit.words.as_str())
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.playback.is_finished() || self.trouble().is_some()
    }

    pub(crate) fn picture(&self, now: Duration) -> Picture {
        self.animator.picture(&self.playback.session.engine, now)
    }

    pub(crate) fn wake_at(&self, now: Duration) -> Option<Duration> {
        let turn = (!self.is_paused && !self.is_at_end()).then_some(self.due);
        turn.into_iter().chain(self.animator.next_frame(now).map(|wait| now + wait)).min()
    }

    pub(crate) fn advance(&mut self, context: &Context, out: &mut Requests) {
        out.redraw_if(self.animator.next_frame(context.now).is_some());
        self.animator.expire(context.now);
        if self.is_paused || self.is_at_end() || context.now < self.due {
            return;
        }
        let session = &mut self.playback.session;
        session.movements = context.motion_style().and_then(|style| style.observer(session.game()));
        self.playback.advance();
        let pause = if self.playback.session.message.is_some() { TO_READ_MESSAGE } else { self.playback.pause(PACE) };
        self.due = context.now + pause.div_f32(self.speed());
        // At a speed that leaves no time for a slide, nothing moves.
        let style = context.motion_style().filter(|_| self.speed() <= 2.0);
        self.animator.follow(self.playback.session.played(), style, context.now);
        out.push(Request::Redraw);
        let session = &mut self.playback.session;
        for news in std::mem::take(&mut session.news) {
            if let News::Sound(seed) = news {
                out.sound(session.game(), seed);
            }
        }
    }

    /// Goes to just after so many moves, and pauses.
    pub(crate) fn seek(&mut self, moves: usize) {
        if moves < self.playback.moves {
            self.playback = self.playback.rewound();
        }
        self.playback.settle();
        while self.playback.moves < moves && !self.is_at_end() {
            self.playback.advance_move();
        }
        self.playback.session.news.clear();
        (self.is_paused, self.animator) = (true, Animator::at_rest(&self.playback.session.engine));
    }

    pub(crate) fn command(&mut self, command: Command, context: &Context) {
        match command {
            Command::Action if !self.is_at_end() => (self.is_paused, self.due) = (!self.is_paused, context.now),
            Command::Action | Command::Restart => {
                self.seek(0);
                (self.is_paused, self.due) = (context.is_spoken(), context.now + OPENING);
            }
            Command::Right | Command::Redo => self.seek(self.playback.moves + 1),
            Command::Left | Command::Undo => self.seek(self.playback.moves.saturating_sub(1)),
            Command::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }
}
