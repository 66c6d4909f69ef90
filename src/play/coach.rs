//! Hints from the present position, and warnings that it is lost.

use std::time::Duration;

use super::advice::{Advice, Lesson, Offer};
use super::effort::Effort;
use super::session::Session;
use super::{Clock, nature, wording};
use crate::engine::Input;
use crate::game::CounterId;
use crate::solve::{Goal, Verdict};

const FOR_SHORTEST: Duration = Duration::from_secs(1);
const FOR_ANY: Duration = Duration::from_secs(6);
const FOR_WARNING: Duration = Duration::from_secs(1);
const FOR_EACH_EARLIER: Duration = Duration::from_millis(1500);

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

#[derive(Default)]
pub(super) struct Coach {
    /// How many hints have been given.
    pub(super) used: u32,
    pub(super) shown: Option<Advice>,
    /// How many of the three steps have been given in this position.
    step: u8,
    /// A way to win from here that a hint found, and any way that a warning's search did.
    plan: Vec<Input>,
    proof: Vec<Input>,
    /// How many more moves of the plan the last hint spelt out.
    guided: usize,
    has_quoted_author: bool,
    job: Option<(Job, Effort)>,
}

impl Coach {
    pub(super) fn new(used: u32) -> Self {
        Self { used, ..Self::default() }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    /// What asking again would do.
    pub(super) fn offer(&self) -> Option<Offer> {
        self.shown.as_ref()?.offer
    }

    pub(super) fn dismiss(&mut self) {
        (self.shown, self.job, self.guided) = (None, None, 0);
    }

    /// Gives the next hint, or returns the offer that the player has just taken up.
    pub(super) fn ask(&mut self, session: &Session, may_go_back: bool) -> Option<Offer> {
        let limit = session.count(CounterId::HINT_LIMIT);
        let authors = session.engine.level().hint.as_ref().filter(|_| !self.has_quoted_author && self.step == 0);
        match self.offer() {
            _ if matches!(self.job, Some((Job::Shortest | Job::Any | Job::Rescue(_), _))) => {}
            Some(offer @ (Offer::GoBack(..) | Offer::Restart | Offer::CleanStart)) => return Some(offer),
            _ if self.step == Lesson::STEPS => self.teach(session),
            _ if limit > 0 && self.used >= limit => {
                self.shown = Some(Advice::plain("No hints are left in this level."))
            }
            Some(Offer::Rescue) => self.rescue(session, may_go_back),
            _ if authors.is_some() => {
                (self.step, self.used, self.has_quoted_author) = (1, self.used.saturating_add(1), true);
                self.shown = authors.map(|words| Advice::step(1, wording::filled(words, &session.engine)));
            }
            _ if !self.plan.is_empty() => self.next_step(session),
            _ if !nature::can_be_won(session.game()) => {
                self.shown = Some(Advice::plain("This game has no way to win, so there is nothing to hint at."));
            }
            _ => {
                self.job = Some((Job::Shortest, Effort::new(&session.engine, Goal::Shortest, FOR_SHORTEST)));
                self.shown = Some(Advice::plain("Thinking…"));
            }
        }
        None
    }

    fn next_step(&mut self, session: &Session) {
        self.step += 1;
        self.used = self.used.saturating_add(1);
        self.teach(session);
    }

    fn teach(&mut self, session: &Session) {
        let lesson = Lesson::new(&session.engine, &self.plan);
        self.guided = if self.step == Lesson::STEPS { lesson.moves().len() } else { 0 };
        self.shown = Some(lesson.advice(self.step));
    }

    /// The position has changed: by `input`, or else by a way back.
    pub(super) fn moved(&mut self, input: Option<Input>) {
        for plan in [&mut self.plan, &mut self.proof] {
            let followed = input.is_some() && plan.first().copied() == input;
            plan.drain(..if followed { 1 } else { plan.len() });
        }
        self.guided = self.guided.saturating_sub(1).min(self.plan.len());
        (self.step, self.shown, self.job) = (0, None, None);
    }

    /// The board has come to rest after a move.
    pub(super) fn settled(&mut self, session: &Session, warn: bool) {
        if self.guided > 0 && session.game().prelude.realtime_interval.is_none() {
            self.step = Lesson::STEPS;
            self.shown = Some(Lesson::new(&session.engine, &self.plan[..self.guided]).advice(self.step));
        } else if warn && self.plan.is_empty() && self.proof.is_empty() && nature::can_be_won(session.game()) {
            self.job = Some((Job::Warning, Effort::new(&session.engine, Goal::First, FOR_WARNING)));
        }
    }

    /// Returns whether there is something new to show.
    pub(super) fn think(&mut self, session: &Session, may_go_back: bool, clock: Clock<'_>) -> bool {
        let Some(verdict) = self.job.as_mut().and_then(|(_, effort)| effort.work_or_give_up(clock)) else {
            return false;
        };
        match (self.job.take().map(|(job, _)| job), verdict) {
            (Some(Job::Rescue(rescue)), verdict) => self.go_on_rescuing(session, rescue, &verdict),
            (Some(Job::Warning), Verdict::Solved { moves, .. }) => self.proof = moves,
            (Some(Job::Warning), Verdict::Unsolvable) => {
                self.shown = Some(Advice::lost("The level can no longer be won from here.", Some(Offer::Rescue)));
            }
            (Some(Job::Warning), _) => {}
            (_, Verdict::Solved { moves, .. }) if !moves.is_empty() => {
                self.plan = moves;
                self.next_step(session);
            }
            (_, Verdict::Unsolvable) => self.rescue(session, may_go_back),
            (Some(Job::Shortest), _) => self.job = Some((Job::Any, Effort::new(&session.engine, Goal::Any, FOR_ANY))),
            _ => {
                self.shown =
                    Some(Advice::plain("The search found no win in time. It does not know whether there is one."))
            }
        }
        true
    }

    fn rescue(&mut self, session: &Session, may_go_back: bool) {
        self.used = self.used.saturating_add(1);
        let earlier = if may_go_back { session.tree.since_restart() } else { Vec::new() };
        self.probe(session, Rescue { earlier, passed: 0, winnable: None, is_sure: true });
    }

    fn go_on_rescuing(&mut self, session: &Session, mut rescue: Rescue, verdict: &Verdict) {
        let probed = rescue.probe().unwrap_or_default();
        match verdict {
            Verdict::Solved { .. } => rescue.winnable = Some(probed),
            _ => (rescue.passed, rescue.is_sure) = (probed + 1, *verdict == Verdict::Unsolvable),
        }
        self.probe(session, rescue);
    }

    fn probe(&mut self, session: &Session, rescue: Rescue) {
        const LOST: &str = "This position cannot be won.";
        if let Some(state) = rescue.probe().and_then(|place| session.tree.state(rescue.earlier[place])) {
            let mut engine = session.engine.clone();
            engine.load(state);
            self.job = Some((Job::Rescue(rescue), Effort::new(&engine, Goal::First, FOR_EACH_EARLIER)));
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
            None => Advice::lost(LOST, (!session.game().prelude.norestart).then_some(Offer::Restart)),
        });
    }
}
