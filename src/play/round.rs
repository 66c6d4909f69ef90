//! A level in play: an attempt, and everything about it that depends on time.

use std::collections::VecDeque;
use std::time::Duration;

use super::advice::Offer;
use super::coach::Coach;
use super::ghost::Ghost;
use super::motion::{self, FRAME, Motion, Movements};
use super::par::Par;
use super::rating::Tally;
use super::session::{News, Session};
use super::shell::Shell;
use super::victory::Victory;
use super::{Command, Effect, Picture, nature, seconds, wording};
use crate::engine::Input;
use crate::game::{CounterId, Mouse};
use crate::stored::{Attempt, Steps};

const BUFFERED_INPUTS: usize = 2;
const SHORTEST_TICK: Duration = Duration::from_millis(4);
/// Seconds before a time limit.
const WARNINGS: [u64; 3] = [30, 10, 5];

pub(super) struct Round {
    pub(super) session: Session,
    location: String,
    /// Time that stands still behind a panel or a message. The timers below are in it.
    time: Duration,
    again_at: Duration,
    tick_at: Duration,
    /// The level's clock.
    pub(super) elapsed: Duration,
    motion: Option<Motion>,
    buffer: VecDeque<Input>,
    /// The last direction that `throttle_movement` let through, and when.
    throttle: Option<(Input, Duration)>,
    /// Whether the coach has yet to hear that the last move has settled.
    is_unsettled: bool,
    pub(super) undos: u32,
    pub(super) coach: Coach,
    pub(super) par: Par,
    pub(super) ghost: Option<Ghost>,
    /// While the timeline is open, the node that it was opened at.
    pub(super) timeline: Option<usize>,
    pub(super) victory: Option<Victory>,
    /// Whether a checkpoint, or a move, has come since the game last looked.
    pub(super) has_checkpoint: bool,
    pub(super) has_moved: bool,
}

impl Round {
    /// `spent` is what the attempt has cost so far.
    pub(super) fn new(session: Session, location: String, spent: Tally, par: Par, shell: &mut Shell) -> Self {
        let origin = session.engine.origin();
        let mut round = Self {
            session,
            location,
            time: Duration::ZERO,
            again_at: Duration::ZERO,
            tick_at: Duration::ZERO,
            elapsed: spent.time,
            motion: None,
            buffer: VecDeque::new(),
            throttle: None,
            is_unsettled: false,
            undos: spent.undos,
            coach: Coach::new(spent.hints),
            par,
            ghost: None,
            timeline: None,
            victory: None,
            has_checkpoint: false,
            has_moved: false,
        };
        round.tick_at = round.tick_interval().unwrap_or_default();
        round.after_turn(shell, origin);
        round
    }

    pub(super) fn level(&self) -> usize {
        self.session.beginning.level
    }

    pub(super) fn tally(&self) -> Tally {
        Tally {
            moves: self.session.count(CounterId::MOVES),
            time: self.elapsed,
            undos: self.undos,
            hints: self.coach.used,
        }
    }

    pub(super) fn attempt(&self) -> Attempt {
        Attempt {
            seed: self.session.beginning.seed.clone(),
            from: self.session.beginning.from.clone(),
            moves: Steps(self.session.log.clone()),
            board: self.session.board_fingerprint(),
            checkpoint: self.session.checkpoint.clone(),
            millis: self.elapsed.as_millis() as u64,
            undos: self.undos,
            hints: self.coach.used,
        }
    }

    pub(super) fn picture(&self, shell: &Shell) -> Picture {
        let engine = &self.session.engine;
        let mut picture = match &self.motion {
            Some(motion) => motion.picture(engine, self.time),
            None => Picture::of_engine(engine),
        };
        if let Some(ghost) = self.ghost.as_ref().filter(|_| shell.settings.ghost) {
            picture.floating.extend(ghost.after(self.session.count(CounterId::MOVES)));
        }
        picture
    }

    pub(super) fn has_limits(&self) -> bool {
        self.session.count(CounterId::MOVE_LIMIT) > 0 || self.time_limit().is_some()
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.session.count(CounterId::TIME_LIMIT).into())).filter(|limit| !limit.is_zero())
    }

    fn tick_interval(&self) -> Option<Duration> {
        self.session.game().prelude.realtime_interval.map(|interval| seconds(interval).max(SHORTEST_TICK))
    }

    fn is_running(&self) -> bool {
        self.session.message.is_none() && self.timeline.is_none()
    }

    /// Lets time go by, with the board on show.
    pub(super) fn pass(&mut self, time: Duration, shell: &mut Shell) {
        if self.is_running() {
            self.time += time;
            // Reading by ear is slow, so there only waiting uses up a time limit.
            if !(shell.is_spoken() && self.time_limit().is_some()) {
                self.run_clock(time, shell);
            }
        }
    }

    pub(super) fn run_clock(&mut self, time: Duration, shell: &mut Shell) {
        let before = self.elapsed.as_secs();
        if self.session.is_over() {
            return;
        }
        self.elapsed = self.elapsed.saturating_add(time);
        if self.elapsed.as_secs() == before {
            return;
        }
        shell.redraw |= self.shows_clock(shell);
        if let Some(limit) = self.time_limit().map(|limit| limit.as_secs()) {
            self.elapsed = self.elapsed.min(Duration::from_secs(limit.max(before)));
            let left = limit.saturating_sub(self.elapsed.as_secs());
            if left > 0 && WARNINGS.iter().any(|&warning| left <= warning && limit.saturating_sub(before) > warning) {
                shell.notify(format!("{} left", wording::count(left, "second")));
            }
        }
        self.tell_clock();
        if self.session.is_over() {
            // A hint would hide the loss, and its plan no longer wins.
            self.coach.moved(None);
        }
    }

    fn tell_clock(&mut self) {
        self.session.set_clock(self.elapsed.as_secs().try_into().unwrap_or(u32::MAX));
    }

    fn shows_clock(&self, shell: &Shell) -> bool {
        shell.settings.status_bar || self.time_limit().is_some() || nature::shows_seconds(self.session.game())
    }

    /// When the next `again` turn or tick is due. A realtime game waits while the player reads a hint.
    fn turn_due(&self) -> Option<Duration> {
        let is_reading = self.coach.shown.as_ref().is_some_and(|advice| advice.offer != Some(Offer::Rescue));
        match self.tick_interval() {
            _ if self.session.again_pending() => Some(self.again_at),
            Some(_) if !self.session.is_over() && !is_reading => Some(self.tick_at),
            _ => None,
        }
    }

    /// How long until `advance` has something to do.
    pub(super) fn next_due(&self, shell: &Shell) -> Option<Duration> {
        let is_ticking = self.shows_clock(shell) && !self.session.is_over();
        let second = is_ticking.then(|| Duration::from_secs(1) - Duration::new(0, self.elapsed.subsec_nanos()));
        let frame = self.motion.as_ref().map(|motion| motion.end.saturating_sub(self.time).min(FRAME));
        let turn = self.turn_due().map(|due| due.saturating_sub(self.time));
        let is_free = self.motion.is_none() && !self.session.again_pending();
        let buffered = (is_free && !self.buffer.is_empty()).then_some(Duration::ZERO);
        [second, frame, turn, buffered].into_iter().flatten().min().filter(|_| self.is_running())
    }

    /// Plays at most one turn that is due.
    pub(super) fn advance(&mut self, shell: &mut Shell) {
        if !self.is_running() {
            return;
        }
        shell.redraw |= self.motion.is_some();
        self.motion.take_if(|motion| motion.end <= self.time);
        let is_due = self.turn_due().is_some_and(|due| due <= self.time);
        if self.session.again_pending() {
            if is_due {
                self.again(shell);
            }
        } else if let Some(input) = self.buffer.pop_front_if(|_| self.motion.is_none()) {
            self.offer(input, false, shell);
        } else if let Some(interval) = self.tick_interval().filter(|_| is_due) {
            self.tick_at = (self.tick_at + interval).max(self.time + interval / 2);
            self.play(Input::Tick, shell);
        }
    }

    pub(super) fn again(&mut self, shell: &mut Shell) {
        let origin = self.session.engine.origin();
        self.session.again();
        if self.session.engine.changed() {
            shell.held.zero(shell.now);
            self.tick_at = self.time + self.tick_interval().unwrap_or_default();
        }
        self.after_turn(shell, origin);
    }

    pub(super) fn close_message(&mut self, shell: &mut Shell) {
        self.session.close_message();
        self.session.changes.clear();
        self.after_turn(shell, self.session.engine.origin());
    }

    pub(super) fn command(&mut self, command: Command, is_repeat: bool, shell: &mut Shell) {
        let prelude = &self.session.game().prelude;
        let may_repeat = shell.held.action_armed && !prelude.norepeat_action;
        match command {
            Command::Undo => self.undo(shell),
            Command::Redo => self.redo(shell),
            Command::Restart if !is_repeat => self.restart(shell),
            Command::Hint => self.hint(shell),
            Command::Timeline => self.open_timeline(shell),
            Command::Action if prelude.noaction || is_repeat && !may_repeat => {}
            _ if prelude.nokeyboard => {}
            _ => command.input().into_iter().for_each(|input| self.offer(input, is_repeat, shell)),
        }
    }

    pub(super) fn click(&mut self, event: Mouse, (x, y): (usize, usize), shell: &mut Shell) {
        if let (Some(_), Ok(x), Ok(y)) = (self.session.game().prelude.mouse[event as usize], x.try_into(), y.try_into())
        {
            self.offer(Input::Mouse(event, x, y), event == Mouse::Drag, shell);
        }
    }

    /// Plays the input if it can act now. If not it is dropped, or with the setting a press is kept for a moment.
    fn offer(&mut self, input: Input, is_repeat: bool, shell: &mut Shell) {
        if self.session.is_over() || !self.is_running() {
            return;
        }
        let buffers = shell.settings.input_buffer && !is_repeat;
        if self.session.again_pending() || buffers && self.motion.is_some() {
            if buffers && self.buffer.len() < BUFFERED_INPUTS {
                self.buffer.push_back(input);
            }
            return;
        }
        let prelude = &self.session.game().prelude;
        if prelude.throttle_movement && Input::DIRECTIONS.contains(&input) && !shell.is_spoken() {
            let interval = seconds(prelude.key_repeat_interval);
            if self.throttle.is_some_and(|(last, at)| last == input && self.time < at + interval) {
                return;
            }
            self.throttle = Some((input, self.time));
        }
        self.play(input, shell);
    }

    pub(super) fn play(&mut self, input: Input, shell: &mut Shell) {
        let (origin, draws) = (self.session.engine.origin(), self.session.engine.registers().draws);
        self.session.movements = motion::length(self.session.game(), shell).map(|_| Movements::default());
        self.session.play(input);
        if self.session.engine.changed() || self.session.engine.registers().draws != draws {
            self.coach.moved(Some(input));
            self.is_unsettled |= input != Input::Tick;
            self.has_moved |= input != Input::Tick;
        } else if self.tick_interval().is_some() && input != Input::Tick {
            self.coach.dismiss();
        }
        self.after_turn(shell, origin);
    }

    /// `origin` is where the camera was before the turn.
    fn after_turn(&mut self, shell: &mut Shell, origin: (usize, usize)) {
        let game = self.session.game().clone();
        for news in std::mem::take(&mut self.session.news) {
            match news {
                News::Sound(seed) => shell.sound(&game, seed),
                News::Checkpoint => self.has_checkpoint = true,
                News::Restarted if game.prelude.extended || self.session.checkpoint.is_none() => {
                    self.elapsed = Duration::ZERO;
                }
                News::Restarted => {}
                News::Warning(fault) => shell.effects.push(Effect::Fault { location: self.location.clone(), fault }),
                News::Failure(fault) => {
                    shell.notify(format!("The game's rules failed: {fault}"));
                    shell.effects.push(Effect::Fault { location: self.location.clone(), fault });
                }
            }
        }
        if !shell.recording {
            self.session.turns.clear();
        }
        self.again_at = self.time + seconds(game.prelude.again_interval);
        if !self.session.changes.is_empty() {
            self.motion = Motion::after_turn(&self.session, origin, self.time, shell);
        }
        self.tell_clock();
        if self.session.message.is_some() {
            shell.held.clear();
            self.buffer.clear();
            self.motion = None;
        } else if !self.session.again_pending() && std::mem::take(&mut self.is_unsettled) && !self.session.is_over() {
            self.coach.settled(&self.session, shell.settings.dead_end_warning);
        }
        shell.redraw = true;
    }

    /// Follows an undo, a restart or a jump.
    pub(super) fn after_leap(&mut self, shell: &mut Shell) {
        self.buffer.clear();
        self.coach.moved(None);
        (self.is_unsettled, self.has_moved) = (self.timeline.is_none(), true);
        self.after_turn(shell, self.session.engine.origin());
        self.motion = None;
    }

    fn hint(&mut self, shell: &mut Shell) {
        if self.session.again_pending() || self.session.engine.won() {
            return;
        }
        match self.coach.ask(&self.session, self.may_undo_a_loss()) {
            Some(Offer::GoBack(node, moves)) if self.check_going_back(moves, shell) => {
                self.undos = self.undos.saturating_add(moves);
                self.go_to(node, shell);
            }
            Some(Offer::Restart) => self.restart(shell),
            _ => {}
        }
    }
}
