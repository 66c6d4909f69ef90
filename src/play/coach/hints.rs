//! Hints from the present position, and warnings that it is lost.

use std::collections::BTreeSet;
use std::time::Duration;

use super::advice::{Advice, Offer};
use super::gesture::{self, Hand};
use super::known::KnownWins;
use super::lesson::{self, Lesson};
use crate::engine::{Engine, Input, State};
use crate::game::level_key::fingerprint;
use crate::game::{CounterId, Effect, Mouse};
use crate::play::event::Clock;
use crate::play::session::{Change, Session, tick_interval};
use crate::play::wording::{self, Role};
use crate::solve::{Aim, Approach, Errand, Goal, Timed, Verdict};

const FOR_SHORTEST: Duration = Duration::from_secs(1);
const FOR_ANY: Duration = Duration::from_secs(6);
/// Where a known win can answer at once, the search need only not be slower than that seems.
const FOR_BETTER: Duration = Duration::from_millis(100);
const FOR_APPROACH: Duration = Duration::from_secs(2);
const FOR_WARNING: Duration = Duration::from_secs(1);
const FOR_EACH_EARLIER: Duration = Duration::from_millis(1500);

const NOT_FOUND: &str = "The search found no win in time. It does not know whether there is one.";

enum Job {
    Shortest,
    Any,
    Warning,
    Rescue(Rescue),
}

/// Looks for the last position that can be won: back in growing strides, then by halves.
struct Rescue {
    /// The positions before the present one, the latest first.
    earlier: Vec<usize>,
    /// So many of them are not known to be winnable.
    passed: usize,
    winnable: Option<usize>,
    /// Whether all that were passed are proved lost.
    is_sure: bool,
}

impl Rescue {
    /// The place in `earlier` to try next.
    fn probe(&self) -> Option<usize> {
        match self.winnable {
            Some(winnable) => (self.passed < winnable).then(|| self.passed.midpoint(winnable)),
            None => (self.passed < self.earlier.len()).then(|| (2 * self.passed).min(self.earlier.len() - 1)),
        }
    }
}

/// Who asks, as far as that decides the answer.
#[derive(Clone, Copy)]
pub(crate) struct Asker {
    pub(crate) hand: Hand,
    pub(crate) is_spoken: bool,
    pub(crate) may_go_back: bool,
    pub(crate) has_threads: bool,
}

#[derive(Default)]
pub(crate) struct Coach {
    /// How many hints have been counted, and a fingerprint of each, so that none is counted twice.
    pub(crate) used: u32,
    pub(crate) counted: BTreeSet<u32>,
    pub(crate) shown: Option<Advice>,
    /// How many of the three steps have been given in this position.
    step: u8,
    /// A way to win from here that a hint found, and the shortest that any other search has.
    plan: Vec<Input>,
    proof: Vec<Input>,
    /// How many more moves of the plan the last hint spelt out.
    guided: usize,
    job: Option<(Job, Errand)>,
    /// A search for a known win, or with the flag for a checkpoint.
    approach: Option<(Timed<Approach>, bool)>,
    /// From the first time that a hint is asked for.
    known: Option<KnownWins>,
    /// Whether the plan only leads to a checkpoint.
    is_for_checkpoint: bool,
}

impl Coach {
    pub(crate) fn is_thinking(&self) -> bool {
        self.job.is_some() || self.approach.is_some()
    }

    pub(crate) fn has_known_wins(&self) -> bool {
        self.known.is_some()
    }

    pub(crate) fn learn_wins(&mut self, session: &Session, best_run: Option<Vec<Input>>) {
        self.known = Some(KnownWins::new(session, best_run));
    }

    fn known_rest(&self, engine: &Engine) -> Option<&[Input]> {
        self.known.as_ref()?.rest_from(engine)
    }

    /// What asking again would do.
    pub(crate) fn offer(&self) -> Option<Offer> {
        self.shown.as_ref()?.offer
    }

    pub(crate) fn dismiss(&mut self) {
        self.end_job();
        (self.shown, self.guided) = (None, 0);
    }

    fn begin_job(&mut self, job: Job, from: &Engine, asker: Asker) {
        let (goal, budget) = match job {
            Job::Shortest if self.known_rest(from).is_some() => (Goal::Shortest, FOR_BETTER),
            Job::Shortest => (Goal::Shortest, FOR_SHORTEST),
            Job::Any => (Goal::Any, FOR_ANY),
            Job::Warning => (Goal::First, FOR_WARNING),
            Job::Rescue(_) => (Goal::First, FOR_EACH_EARLIER),
        };
        self.end_job();
        self.job = Some((job, Errand::new(from, goal, budget, asker.has_threads)));
    }

    /// A way to win that the search has found outlives it.
    fn end_job(&mut self) -> Option<Job> {
        self.approach = None;
        let (job, errand) = self.job.take()?;
        let best = errand.best();
        if !matches!(job, Job::Rescue(_))
            && !best.is_empty()
            && (self.proof.is_empty() || best.len() < self.proof.len())
        {
            self.proof = best;
        }
        Some(job)
    }

    /// Gives the next hint, or returns the offer that the player has just taken up.
    pub(crate) fn ask(&mut self, session: &Session, asker: Asker) -> Option<Offer> {
        let is_opening = session.engine.level().hint.is_some() && self.step == 0 && session.tree.depth() == 0;
        match self.offer() {
            _ if self.approach.is_some()
                || matches!(self.job, Some((Job::Shortest | Job::Any | Job::Rescue(_), _))) => {}
            Some(offer @ (Offer::GoBack(..) | Offer::Restart | Offer::CleanStart)) => return Some(offer),
            Some(Offer::Rescue) => self.rescue(session, asker),
            _ if !self.plan.is_empty() || is_opening && !session.is_over() && session.beginning.from.is_none() => {
                self.next_step(session, asker);
            }
            _ if !session.game().facts().can_be_won && self.known.as_ref().is_none_or(|it| it.waypoints.is_empty()) => {
                self.give_up(session, asker, "This game has no way to win, so there is nothing to hint at.");
            }
            _ => {
                self.begin_job(Job::Shortest, &session.engine, asker);
                self.shown = Some(Advice::plain("Thinking…"));
            }
        }
        None
    }

    /// The author's own hint, if it is the next step. It is about the level as it starts, so no piece may have moved.
    fn authors_step(&self, session: &Session) -> Option<String> {
        let (engine, words) = (&session.engine, session.engine.level().hint.as_ref().filter(|_| self.step == 0)?);
        let is_piece = |it: &Change| {
            wording::is_visible(engine.game(), it.object) && wording::role(engine, it.object) != Role::Player
        };
        (!session.changes_since_start().iter().any(is_piece)).then(|| wording::filled(words, engine))
    }

    fn next_step(&mut self, session: &Session, asker: Asker) {
        let (authors, step) = (self.authors_step(session), (self.step + 1).min(Advice::STEPS));
        let print =
            if authors.is_some() { 0 } else { fingerprint([session.digest(), step.into()].map(u64::to_le_bytes)) };
        let limit = session.count(CounterId::HINT_LIMIT);
        if step > self.step && !self.counted.contains(&(print as u32)) {
            if limit > 0 && self.used >= limit {
                self.shown = Some(Advice::plain("No hints are left in this level."));
                return;
            }
            self.used = self.used.saturating_add(1);
            self.counted.insert(print as u32);
        }
        self.step = step;
        if let Some(words) = authors {
            self.shown = Some(Advice::step(step, words));
            return;
        }
        let distance = if step == 1 { lesson::distance(&session.engine, &self.plan) } else { 0 };
        if step > 1 {
            self.plan = gesture::by_hand(&session.engine, &self.plan, asker.hand).unwrap_or(self.plan.clone());
        }
        let lesson = Lesson::new(&session.engine, &self.plan, asker.hand, asker.is_spoken);
        self.guided = if step == Advice::STEPS { lesson.moves().len() } else { 0 };
        let mut end = gesture::settled(&session.engine);
        let goal = match step == 1 && end.finish_with(&self.plan) && !end.won() {
            true => "a way on",
            false if self.is_for_checkpoint => "no win in sight, but a checkpoint",
            false => "a win",
        };
        self.shown = Some(lesson.towards(goal).advice(step, distance));
    }

    /// With nothing to say of this position, the author's words about the start are better than none, and are free.
    fn give_up(&mut self, session: &Session, asker: Asker, why: &str) {
        match &session.engine.level().hint {
            _ if self.authors_step(session).is_some() => self.next_step(session, asker),
            Some(words) if self.step == 0 => {
                let words = wording::filled(words, &session.engine);
                self.shown = Some(Advice::plain(format!("{why} For the start of the level, the author says: {words}")));
            }
            _ => self.shown = Some(Advice::plain(why)),
        }
    }

    /// The position has changed: by `input`, or else by a way back.
    pub(crate) fn moved(&mut self, input: Option<Input>) {
        self.end_job();
        for plan in [&mut self.plan, &mut self.proof] {
            let followed = input.is_some() && plan.first().copied() == input;
            plan.drain(..if followed { 1 } else { plan.len() });
        }
        self.guided = self.guided.saturating_sub(1).min(self.plan.len());
        (self.step, self.shown) = (0, None);
    }

    /// An input has changed nothing, as letting go of a button often does, but it may still be the plan's next.
    pub(crate) fn passed(&mut self, input: Input) {
        if matches!(input, Input::Mouse(..)) && self.plan.first() == Some(&input) {
            self.plan.remove(0);
            self.guided = self.guided.saturating_sub(1);
        }
    }

    /// The board has come to rest after a move.
    pub(crate) fn settled(&mut self, session: &Session, asker: Asker, warn: bool) {
        let rest = &self.plan[..self.guided];
        let is_left = |input: &Input| !matches!(input, Input::Mouse(Mouse::Up, ..));
        if rest.iter().any(is_left) && tick_interval(&session.engine).is_none() {
            let rest = &rest[rest.iter().position(is_left).unwrap_or(0)..];
            self.step = Advice::STEPS;
            self.shown = Some(Lesson::new(&session.engine, rest, asker.hand, asker.is_spoken).advice(self.step, 0));
        } else if warn && self.plan.is_empty() && self.proof.is_empty() && session.game().facts().can_be_won {
            self.begin_job(Job::Warning, &session.engine, asker);
        }
    }

    /// Returns whether there is something new to show.
    pub(crate) fn think(&mut self, session: &Session, asker: Asker, clock: Clock<'_>) -> bool {
        if let Some((approach, is_for_checkpoint)) = &mut self.approach {
            let (Some(found), is_for_checkpoint) = (approach.work_or_give_up(clock), *is_for_checkpoint) else {
                return false;
            };
            self.approach = None;
            match found {
                Some(moves) => self.adopt(moves, is_for_checkpoint, session, asker),
                None if is_for_checkpoint => self.give_up(session, asker, NOT_FOUND),
                None => self.begin_job(Job::Any, &session.engine, asker),
            }
            return true;
        }
        let Some(verdict) = self.job.as_mut().and_then(|(_, search)| search.work_or_give_up(clock)) else {
            return false;
        };
        match (self.end_job(), verdict) {
            (Some(Job::Rescue(rescue)), verdict) => self.go_on_rescuing(session, asker, rescue, &verdict),
            (Some(Job::Warning), Verdict::Unsolvable) => {
                self.shown = Some(Advice::lost("The level can no longer be won from here.", Some(Offer::Rescue)));
            }
            (Some(Job::Warning), _) => {}
            (_, Verdict::Unsolvable) => self.rescue(session, asker),
            (job, verdict) => {
                let found = if let Verdict::Solved { moves, .. } = &verdict { &moves[..] } else { &[] };
                let plans = [found, &self.proof, self.known_rest(&session.engine).unwrap_or_default()];
                match plans.into_iter().filter(|plan| !plan.is_empty()).min_by_key(|plan| plan.len()) {
                    Some(plan) => self.adopt(plan.to_vec(), false, session, asker),
                    None => self.try_otherwise(matches!(job, Some(Job::Shortest)), session, asker),
                }
            }
        }
        true
    }

    fn adopt(&mut self, plan: Vec<Input>, is_for_checkpoint: bool, session: &Session, asker: Asker) {
        (self.plan, self.is_for_checkpoint) = (plan, is_for_checkpoint);
        self.next_step(session, asker);
    }

    /// A search has found no win. `is_first` if it was the short one.
    fn try_otherwise(&mut self, is_first: bool, session: &Session, asker: Asker) {
        let approach = |aim| Timed::new(Approach::new(&session.engine, aim), FOR_APPROACH);
        let waypoints = self.known.as_ref().map(|known| known.waypoints.clone()).unwrap_or_default();
        if self.authors_step(session).is_some() {
            self.next_step(session, asker);
        } else if is_first && !waypoints.is_empty() {
            self.approach = Some((approach(Aim::Waypoints(waypoints)), false));
        } else if is_first {
            self.begin_job(Job::Any, &session.engine, asker);
        } else if let Some((offer, words)) = self.way_back(session, asker) {
            self.shown = Some(Advice {
                offer: Some(offer),
                ..Advice::plain(format!("The search found no win in time. {words}"))
            });
        } else if session.game().rules.lines.iter().any(|line| line.has(Effect::Checkpoint)) {
            self.approach = Some((approach(Aim::Checkpoint), true));
        } else {
            self.give_up(session, asker, NOT_FOUND);
        }
    }

    /// To the last position that was on the way of a known win.
    fn way_back(&self, session: &Session, asker: Asker) -> Option<(Offer, String)> {
        self.known.as_ref().filter(|known| !known.waypoints.is_empty())?;
        let is_on_way = |node: &usize| session.tree.state(*node).is_some_and(|state| self.is_known_win(state, session));
        if let Some((back, node)) =
            (1..).zip(session.tree.since_restart()).find(|(_, node)| asker.may_go_back && is_on_way(node))
        {
            return Some((
                Offer::GoBack(node, back),
                format!("You left the way of a known one {} back.", wording::count(back, "move")),
            ));
        }
        let restarts_level = session.checkpoint.is_none() && !session.engine.settings().norestart;
        restarts_level.then(|| (Offer::Restart, "One is known from the start.".to_owned()))
    }

    fn is_known_win(&self, state: &State, session: &Session) -> bool {
        self.known.as_ref().is_some_and(|known| !known.with_board_of(state).is_empty()) && {
            let mut engine = session.engine.clone();
            engine.load(state);
            self.known_rest(&engine).is_some()
        }
    }

    /// To be told that a position is lost, and how far back, is not counted as a hint.
    fn rescue(&mut self, session: &Session, asker: Asker) {
        let earlier = if asker.may_go_back { session.tree.since_restart() } else { Vec::new() };
        let winnable =
            earlier.iter().position(|&node| session.tree.state(node).is_some_and(|it| self.is_known_win(it, session)));
        self.probe(session, asker, Rescue { earlier, passed: 0, winnable, is_sure: true });
    }

    fn go_on_rescuing(&mut self, session: &Session, asker: Asker, mut rescue: Rescue, verdict: &Verdict) {
        let probed = rescue.probe().unwrap_or_default();
        match verdict {
            Verdict::Solved { .. } => rescue.winnable = Some(probed),
            _ => (rescue.passed, rescue.is_sure) = (probed + 1, *verdict == Verdict::Unsolvable),
        }
        self.probe(session, asker, rescue);
    }

    fn probe(&mut self, session: &Session, asker: Asker, rescue: Rescue) {
        const LOST: &str = "This position cannot be won.";
        if let Some(state) = rescue.probe().and_then(|place| session.tree.state(rescue.earlier[place])) {
            let mut engine = session.engine.clone();
            engine.load(state);
            self.begin_job(Job::Rescue(rescue), &engine, asker);
            self.shown = Some(Advice::lost(format!("{LOST} Looking for the last that can…"), None));
            return;
        }
        let is_all_lost = rescue.is_sure && rescue.earlier == session.tree.since_restart();
        self.shown = Some(match rescue.winnable {
            Some(place) => {
                let which = if rescue.is_sure { "The last that can" } else { "One that can" };
                let words = format!("{LOST} {which} is {} back.", wording::count(place + 1, "move"));
                Advice::lost(words, Some(Offer::GoBack(rescue.earlier[place], place as u32 + 1)))
            }
            None if is_all_lost && session.beginning.from.is_some() && session.engine.lost().is_none() => {
                Advice::lost(format!("{LOST} The game has changed since your checkpoint."), Some(Offer::CleanStart))
            }
            None => Advice::lost(LOST, (!session.engine.settings().norestart).then_some(Offer::Restart)),
        });
    }
}
