//! Watching a replay.

use std::time::Duration;

use super::flow::Playing;
use super::motion::{self, FRAME, Motion, Movements};
use super::playback::{self, Misfit, Playback};
use super::session::News;
use super::shell::Shell;
use super::{Command, Opened, Picture};
use crate::stored::Replay;

const PACE: Duration = Duration::from_millis(250);
const OPENING: Duration = Duration::from_millis(700);
const TO_READ_MESSAGE: Duration = Duration::from_secs(2);
const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;

pub(super) struct Viewer {
    pub(super) playback: Playback,
    pub(super) total: usize,
    misfit: Option<Misfit>,
    pub(super) is_paused: bool,
    speed: usize,
    due: Duration,
    motion: Option<Motion>,
    /// The game to go back to, if the replay was chosen from its menu.
    pub(super) behind: Option<Box<Playing>>,
}

impl Viewer {
    pub(super) fn new(opened: &Opened, replay: &Replay, shell: &Shell) -> Result<Self, String> {
        let playback = Playback::of_replay(&opened.game, replay)?;
        Ok(Self {
            misfit: playback::misfit(&playback, replay),
            total: playback.total_moves(),
            playback,
            is_paused: shell.is_spoken(),
            speed: USUAL_SPEED,
            due: shell.now + OPENING,
            motion: None,
            behind: None,
        })
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// Why the replay goes no further, once it has got that far.
    pub(super) fn trouble(&self) -> Option<&str> {
        let is_reached = |misfit: &&Misfit| self.playback.moves >= misfit.at && !self.playback.in_chain();
        self.misfit.as_ref().filter(is_reached).map(|misfit| misfit.words.as_str())
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.playback.is_finished() || self.trouble().is_some()
    }

    pub(super) fn picture(&self, now: Duration) -> Picture {
        let sliding = self.motion.as_ref().map(|motion| motion.picture(&self.playback.session.engine, now));
        sliding.unwrap_or_else(|| self.playback.picture())
    }

    pub(super) fn wake_at(&self, now: Duration) -> Option<Duration> {
        let turn = (!self.is_paused && !self.is_at_end()).then_some(self.due);
        turn.into_iter().chain(self.motion.as_ref().map(|motion| motion.end.min(now + FRAME))).min()
    }

    pub(super) fn advance(&mut self, shell: &mut Shell) {
        shell.redraw |= self.motion.is_some();
        self.motion.take_if(|motion| motion.end <= shell.now);
        if self.is_paused || self.is_at_end() || shell.now < self.due {
            return;
        }
        let session = &mut self.playback.session;
        let origin = session.engine.origin();
        session.movements = motion::length(session.game(), shell).map(|_| Movements::default());
        self.playback.advance();
        let pause = if self.playback.session.message.is_some() { TO_READ_MESSAGE } else { self.playback.pause(PACE) };
        self.due = shell.now + pause.div_f32(self.speed());
        self.motion = Motion::after_turn(&self.playback.session, origin, shell.now, shell);
        self.motion.take_if(|motion| motion.end > self.due);
        self.sound(shell);
        shell.redraw = true;
    }

    fn sound(&mut self, shell: &mut Shell) {
        let session = &mut self.playback.session;
        for news in std::mem::take(&mut session.news) {
            if let News::Sound(seed) = news {
                shell.sound(session.game(), seed);
            }
        }
    }

    /// Goes to just after so many moves, and pauses.
    pub(super) fn seek(&mut self, moves: usize) {
        if moves < self.playback.moves {
            self.playback = self.playback.rewound();
        }
        self.playback.settle();
        while self.playback.moves < moves && !self.is_at_end() {
            self.playback.advance_move();
        }
        self.playback.session.news.clear();
        (self.is_paused, self.motion) = (true, None);
    }

    pub(super) fn command(&mut self, command: Command, shell: &mut Shell) {
        match command {
            Command::Action if !self.is_at_end() => (self.is_paused, self.due) = (!self.is_paused, shell.now),
            Command::Action | Command::Restart => {
                self.seek(0);
                (self.is_paused, self.due) = (shell.is_spoken(), shell.now + OPENING);
            }
            Command::Right | Command::Redo => self.seek(self.playback.moves + 1),
            Command::Left | Command::Undo => self.seek(self.playback.moves.saturating_sub(1)),
            Command::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }
}
