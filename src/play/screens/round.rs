//! A level in play: an attempt, and everything about it that depends on time.

use std::collections::VecDeque;
use std::time::Duration;

use super::action::{Action, Request, Requests};
use super::context::{Context, Device};
use super::drag::StraightDrag;
use crate::engine::Input;
use crate::game::{CounterId, Mouse, Values};
use crate::play::coach::{Asker, Coach, Hand, Offer, Par};
use crate::play::event::{Clock, Effect};
use crate::play::session::{
    Animator, Ghost, LevelClock, News, Rating, Session, Tally, seconds, snapshot, tick_interval,
};
use crate::play::wording;
use crate::render::Picture;
use crate::stored::{Attempt, Record, Steps};

const BUFFERED_INPUTS: usize = 2;
const SHORTEST_TICK: Duration = Duration::from_millis(4);
/// Seconds before a time limit.
const WARNINGS: [u64; 3] = [30, 10, 5];

pub(crate) struct Victory {
    /// The level's record before this win.
    pub(crate) previous: Record,
    pub(crate) is_shown: bool,
}

/// What has been played here since the round began.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    Unsaved,
    /// Since then only the clock or a chain can have gone on.
    Saved,
}

pub(crate) struct Round {
    pub(crate) session: Session,
    location: String,
    /// Time that stands still behind a panel or a message. The timers below are in it.
    time: Duration,
    again_at: Duration,
    tick_at: Duration,
    pub(crate) clock: LevelClock,
    animator: Animator,
    /// The settings that were in force after the last turn.
    settings: Values,
    buffer: VecDeque<Input>,
    /// The last direction that `throttle_movement` let through, and when.
    throttle: Option<(Input, Duration)>,
    /// Whether the coach has yet to hear that the last move has settled.
    is_unsettled: bool,
    pub(crate) undos: u32,
    pub(crate) coach: Coach,
    pub(crate) par: Par,
    pub(crate) ghost: Option<Ghost>,
    /// While the timeline is open, the node that it was opened at.
    pub(crate) timeline: Option<usize>,
    pub(crate) victory: Option<Victory>,
    /// Whether the board was last played by pointing at it.
    is_pointing: bool,
    line: StraightDrag,
    /// The session and the clock as a stroke began, in case it is cancelled.
    before_stroke: Option<Box<(Session, LevelClock)>>,
    /// The attempt in the save that this carries on, and when the player last did anything in it.
    pub(crate) saved: Option<Attempt>,
    pub(crate) played: u64,
    pub(super) change: Change,
    /// Whether a checkpoint, or something that the player did, has come since the game last looked.
    pub(super) has_checkpoint: bool,
    pub(super) has_input: bool,
}

impl Round {
    /// `costs` has the time, undos and hints that the session has taken so far.
    pub(super) fn new(
        session: Session,
        location: String,
        costs: Option<&Attempt>,
        par: Par,
        context: &Context,
        out: &mut Requests,
    ) -> Self {
        let mut round = Self {
            animator: Animator::at_rest(&session.engine),
            settings: session.engine.registers().in_force.settings,
            is_pointing: session.game().facts().takes_mouse,
            session,
            location,
            time: Duration::ZERO,
            again_at: Duration::ZERO,
            tick_at: Duration::ZERO,
            clock: LevelClock::default(),
            buffer: VecDeque::new(),
            throttle: None,
            is_unsettled: false,
            undos: 0,
            coach: Coach::default(),
            par,
            ghost: None,
            timeline: None,
            victory: None,
            line: StraightDrag::default(),
            before_stroke: None,
            saved: None,
            played: 0,
            change: Change::None,
            has_checkpoint: false,
            has_input: false,
        };
        if let Some(costs) = costs {
            let [elapsed, carried] = [costs.millis, costs.carried].map(Duration::from_millis);
            round.clock = LevelClock { elapsed, carried, resets: costs.resets.clone() };
            round.clock.resets.retain(|&(moves, _)| moves <= round.session.logged_moves());
            (round.undos, round.coach.used, round.coach.counted) = (costs.undos, costs.hints, costs.hinted.clone());
        }
        round.tick_at = round.tick_interval().unwrap_or_default();
        round.after_turn(context, out);
        round.animator = Animator::at_rest(&round.session.engine);
        round
    }

    pub(crate) fn level(&self) -> usize {
        self.session.beginning.level
    }

    pub(crate) fn tally(&self) -> Tally {
        Tally {
            moves: self.session.count(CounterId::MOVES),
            time: self.clock.total(),
            undos: self.undos,
            hints: self.coach.used,
        }
    }

    pub(crate) fn rating(&self) -> Rating {
        let rating = self.tally().rate(&self.session, self.par.moves(&self.session));
        if self.session.game().extras.stars { rating } else { Rating { stars: None, score: None } }
    }

    pub(crate) fn attempt(&self, rules: String) -> Attempt {
        // Links are not saved, so play goes on from just before this one.
        let mut stayed = self.session.has_left().then(|| self.session.clone());
        stayed.iter_mut().for_each(Session::stay);
        let session = stayed.as_ref().unwrap_or(&self.session);
        Attempt {
            seed: session.beginning.seed.clone(),
            from: session.beginning.from.clone(),
            revisit: session.beginning.is_revisit,
            worlds: session.beginning.worlds.clone(),
            moves: Steps(session.log.clone()),
            board: session.board_fingerprint(),
            checkpoint: session.checkpoint.clone(),
            millis: self.clock.elapsed.as_millis() as u64,
            undos: self.undos,
            hints: self.coach.used,
            played: self.played,
            rules,
            snapshot: snapshot::capture(session),
            carried: self.clock.carried.as_millis() as u64,
            resets: self.clock.resets.clone(),
            hinted: self.coach.counted.clone(),
        }
    }

    /// Whether the game, and its limit on undos, allow so many more.
    pub(crate) fn may_go_back(&self, moves: u32) -> bool {
        let limit = self.session.count(CounterId::UNDO_LIMIT);
        !self.session.engine.settings().noundo && (limit == 0 || self.undos.saturating_add(moves) <= limit)
    }

    /// Whether going back could save a lost position. It gives back no time.
    pub(crate) fn may_undo_a_loss(&self) -> bool {
        self.may_go_back(1) && self.time_limit().is_none_or(|limit| self.clock.elapsed < limit)
    }

    pub(crate) fn picture(&self, context: &Context) -> Picture {
        let mut picture = self.animator.picture(&self.session.engine, self.time);
        if let Some(ghost) =
            self.ghost.as_ref().filter(|_| context.settings.ghost && self.session.game().extras.timeline)
        {
            picture.floating.extend(ghost.after(self.session.count(CounterId::MOVES)));
        }
        picture
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.session.count(CounterId::TIME_LIMIT).into())).filter(|limit| !limit.is_zero())
    }

    fn tick_interval(&self) -> Option<Duration> {
        tick_interval(&self.session.engine).map(|interval| interval.max(SHORTEST_TICK))
    }

    fn is_running(&self) -> bool {
        self.session.message.is_none() && self.timeline.is_none()
    }

    /// Lets time go by, with the board on show.
    pub(crate) fn pass(&mut self, time: Duration, context: &Context, out: &mut Requests) {
        if self.is_running() {
            self.time += time;
            // Reading by ear is slow, so there only waiting uses up a time limit.
            if !(context.is_spoken() && self.time_limit().is_some()) {
                self.run_clock(time, context, out);
            }
        }
    }

    pub(crate) fn run_clock(&mut self, time: Duration, context: &Context, out: &mut Requests) {
        let before = self.clock.elapsed.as_secs();
        if self.session.is_over() {
            return;
        }
        self.clock.elapsed = self.clock.elapsed.saturating_add(time);
        if self.clock.elapsed.as_secs() == before {
            return;
        }
        out.redraw_if(self.shows_clock(context));
        if let Some(limit) = self.time_limit().map(|limit| limit.as_secs()) {
            self.clock.elapsed = self.clock.elapsed.min(Duration::from_secs(limit.max(before)));
            let left = limit.saturating_sub(self.clock.elapsed.as_secs());
            if left > 0 && WARNINGS.iter().any(|&warning| left <= warning && limit.saturating_sub(before) > warning) {
                out.notify(format!("{} left", wording::count(left, "second")));
            }
        }
        self.tell_clock();
        if self.session.is_over() {
            // A hint would hide the loss, and its plan no longer wins.
            self.coach.moved(None);
        }
    }

    fn tell_clock(&mut self) {
        self.session.set_clock(self.clock.elapsed.as_secs().try_into().unwrap_or(u32::MAX));
    }

    pub(crate) fn has_status_bar(&self, context: &Context) -> bool {
        context.settings.status_bar && !self.session.game().extras.is_plain()
    }

    fn shows_clock(&self, context: &Context) -> bool {
        self.has_status_bar(context) || self.time_limit().is_some() || self.session.game().facts().shows_seconds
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
    pub(crate) fn next_due(&self, context: &Context) -> Option<Duration> {
        let is_ticking = self.shows_clock(context) && !self.session.is_over();
        let second = is_ticking.then(|| Duration::from_secs(1) - Duration::new(0, self.clock.elapsed.subsec_nanos()));
        let frame = self.animator.next_frame(self.time);
        let turn = self.turn_due().map(|due| due.saturating_sub(self.time));
        let is_free = !self.animator.holds_keys() && !self.session.again_pending();
        let buffered = (is_free && !self.buffer.is_empty()).then_some(Duration::ZERO);
        [second, frame, turn, buffered].into_iter().flatten().min().filter(|_| self.is_running())
    }

    /// Plays at most one turn that is due.
    pub(crate) fn advance(&mut self, context: &Context, out: &mut Requests) {
        if !self.is_running() {
            return;
        }
        out.redraw_if(self.animator.next_frame(self.time).is_some());
        self.animator.expire(self.time);
        let is_due = self.turn_due().is_some_and(|due| due <= self.time);
        if self.session.again_pending() {
            if is_due {
                self.again(context, out);
            }
        } else if let Some(input) = self.buffer.pop_front_if(|_| !self.animator.holds_keys()) {
            self.offer(input, false, context, out);
        } else if let Some(interval) = self.tick_interval().filter(|_| is_due) {
            self.tick_at = (self.tick_at + interval).max(self.time + interval / 2);
            self.play(Input::Tick, context, out);
        }
    }

    pub(crate) fn again(&mut self, context: &Context, out: &mut Requests) {
        self.watch_movements(context);
        self.session.again();
        if self.session.engine.changed() {
            out.push(Request::DelayKeys);
            self.tick_at = self.time + self.tick_interval().unwrap_or_default();
        }
        self.after_turn(context, out);
    }

    pub(crate) fn close_message(&mut self, context: &Context, out: &mut Requests) {
        self.session.close_message();
        self.session.changes.clear();
        self.after_turn(context, out);
        self.animator = Animator::at_rest(&self.session.engine);
    }

    /// A direction, action, or one of the game's own keys.
    pub(super) fn press(&mut self, input: Input, is_repeat: bool, context: &Context, out: &mut Requests) {
        let prelude = &self.session.game().prelude;
        let is_refused = match input {
            Input::Key(_) => is_repeat && prelude.norepeat_action,
            Input::Action => prelude.nokeyboard || prelude.noaction || is_repeat && prelude.norepeat_action,
            _ => prelude.nokeyboard,
        };
        if !is_refused {
            self.is_pointing = false;
            self.offer(input, is_repeat, context, out);
        }
    }

    /// A click, or the beginning or the cancelling of a stroke.
    pub(super) fn point(&mut self, action: Action, context: &Context, out: &mut Requests) {
        let (board, prelude) = (self.session.engine.board(), &self.session.game().prelude);
        match action {
            Action::Click(event, (x, y)) if x < board.width() && y < board.height() => {
                let Some((x, y)) = (if prelude.straight_drag && event != Mouse::Hover {
                    self.line.follow(event, (x, y))
                } else {
                    Some((x, y))
                }) else {
                    return;
                };
                if let (true, Ok(x), Ok(y)) = (prelude.takes(event), x.try_into(), y.try_into()) {
                    self.is_pointing |= event != Mouse::Hover;
                    self.offer(
                        Input::Mouse(event, x, y),
                        matches!(event, Mouse::Drag | Mouse::RightDrag | Mouse::Hover),
                        context,
                        out,
                    );
                }
            }
            Action::BeginStroke if self.tick_interval().is_none() => {
                self.before_stroke = Some(Box::new((self.session.clone(), self.clock.clone())));
            }
            Action::CancelStroke => {
                if let Some((session, clock)) = self.before_stroke.take().map(|before| *before) {
                    (self.session, self.clock.resets) = (session, clock.resets);
                    self.after_leap(context, out);
                }
            }
            _ => {}
        }
    }

    /// Plays the input if it can act now. If not it is dropped, or with the setting a press is kept for a moment.
    fn offer(&mut self, input: Input, is_repeat: bool, context: &Context, out: &mut Requests) {
        if self.session.is_over() || self.session.exit.is_some() || !self.is_running() {
            return;
        }
        let buffers = context.settings.input_buffer && !is_repeat;
        if self.session.again_pending() || buffers && self.animator.holds_keys() {
            if buffers && self.buffer.len() < BUFFERED_INPUTS {
                self.buffer.push_back(input);
            }
            return;
        }
        let prelude = &self.session.game().prelude;
        if prelude.throttle_movement && Input::DIRECTIONS.contains(&input) && !context.is_spoken() {
            let interval = seconds(self.session.engine.settings().key_repeat_interval);
            if self.throttle.is_some_and(|(last, at)| last == input && self.time < at + interval) {
                return;
            }
            self.throttle = Some((input, self.time));
        }
        self.play(input, context, out);
    }

    pub(crate) fn play(&mut self, input: Input, context: &Context, out: &mut Requests) {
        let draws = self.session.engine.registers().draws;
        self.watch_movements(context);
        self.session.play(input);
        let (engine, has_exit) = (&self.session.engine, self.session.exit.is_some());
        let has_changed = engine.changed() || !self.session.changes.is_empty() || has_exit;
        if matches!(input, Input::Mouse(Mouse::Hover, ..)) && !has_exit {
            // A hint must outlast the pointer's way to the cell that it marks.
            self.coach.passed(input);
        } else if has_changed
            || engine.registers().draws != draws
            || engine.registers().in_force.settings != self.settings
        {
            self.coach.moved(Some(input));
            self.is_unsettled |= input != Input::Tick;
            self.has_input |= input != Input::Tick || context.is_spoken();
            self.change = Change::Unsaved;
        } else if self.tick_interval().is_some() && input != Input::Tick {
            self.coach.dismiss();
        } else {
            self.coach.passed(input);
        }
        self.after_turn(context, out);
    }

    fn watch_movements(&mut self, context: &Context) {
        self.session.movements = context.motion_style().and_then(|style| style.observer(self.session.game()));
    }

    fn after_turn(&mut self, context: &Context, out: &mut Requests) {
        let game = self.session.game().clone();
        for news in std::mem::take(&mut self.session.news) {
            match news {
                News::Sound(seed) => out.sound(&game, seed),
                News::Checkpoint => self.has_checkpoint = true,
                News::Restarted if game.dialect.restart_zeroes_clock || self.session.checkpoint.is_none() => {
                    self.clock.reset(self.session.logged_moves(), self.session.checkpoint.is_some());
                }
                News::Restarted => {}
                News::Warning(fault) => out.effect(Effect::Fault { location: self.location.clone(), fault }),
                News::Failure(fault) => {
                    out.notify(format!("The game's rules failed: {fault}"));
                    out.effect(Effect::Fault { location: self.location.clone(), fault });
                }
            }
        }
        if !context.is_recording {
            self.session.turns.clear();
        }
        self.again_at = self.time + seconds(self.session.engine.settings().again_interval);
        let (played, settings) = (self.session.played(), self.session.engine.registers().in_force.settings);
        self.animator.follow(played, context.motion_style(), self.time);
        if std::mem::replace(&mut self.settings, settings) != settings
            || played.jumps.board && game.prelude.changes_settings
        {
            self.tick_at = self.time + self.tick_interval().unwrap_or_default();
        }
        self.tell_clock();
        if self.session.message.is_some() {
            out.push(Request::ReleaseKeys);
            self.buffer.clear();
            self.animator = Animator::at_rest(&self.session.engine);
        } else if !self.session.again_pending() && std::mem::take(&mut self.is_unsettled) && !self.session.is_over() {
            self.coach.settled(
                &self.session,
                self.asker(context),
                context.settings.dead_end_warning && game.extras.hints,
            );
        }
        out.push(Request::Redraw);
    }

    /// Follows an undo, a restart or a jump.
    pub(crate) fn after_leap(&mut self, context: &Context, out: &mut Requests) {
        self.buffer.clear();
        self.coach.moved(None);
        (self.is_unsettled, self.has_input, self.before_stroke) = (self.timeline.is_none(), true, None);
        self.after_turn(context, out);
        self.animator = Animator::at_rest(&self.session.engine);
    }

    fn asker(&self, context: &Context) -> Asker {
        let hand = match context.device {
            Device::Touch if self.session.game().facts().takes_mouse => Hand::Finger,
            Device::Keys if self.is_pointing => Hand::Mouse,
            _ => Hand::Keys,
        };
        let may_go_back = self.may_undo_a_loss() && !self.session.is_partial;
        Asker { hand, is_spoken: context.is_spoken(), may_go_back, has_threads: context.has_threads }
    }

    /// Gives the next hint, or returns the offer that the player has just taken up.
    pub(super) fn ask_hint(&mut self, context: &Context) -> Option<Offer> {
        if self.session.again_pending() || self.session.engine.won() {
            return None;
        }
        let used = self.coach.used;
        let offer = self.coach.ask(&self.session, self.asker(context));
        self.has_input |= self.coach.used != used;
        offer
    }

    pub(super) fn think(&mut self, clock: Clock<'_>, context: &Context, out: &mut Requests) {
        let used = self.coach.used;
        out.redraw_if(self.coach.think(&self.session, self.asker(context), clock));
        self.has_input |= self.coach.used != used;
    }
}
