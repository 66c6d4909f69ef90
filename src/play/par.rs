//! Looks for the fewest moves that win a level, in the background.

use std::time::Duration;

use super::effort::Effort;
use super::session::Session;
use super::{Clock, nature, rating};
use crate::engine::{Engine, Options};
use crate::game::CounterId;
use crate::solve::{Goal, Verdict};

/// Short, so that a window left alone is soon idle.
pub(super) const AT_START: Duration = Duration::from_millis(1500);
pub(super) const AT_WIN: Duration = Duration::from_secs(3);

pub(super) struct Par {
    pub(super) proved: Option<u32>,
    is_wanted: bool,
    /// How much longer the search may work.
    budget: Duration,
    /// The level at its start, and the search from there. Both wait for the first spare moment.
    search: Option<(Box<Engine>, Effort)>,
}

impl Par {
    /// It does no work until it is allowed time.
    pub(super) fn new(session: &Session, known: Option<u32>) -> Self {
        let can_prove = nature::counts_every_input(session.game()) && nature::can_be_won(session.game());
        let is_wanted = known.is_none() && can_prove && !rating::is_rated_by_author(session);
        Self { proved: known, is_wanted, budget: Duration::ZERO, search: None }
    }

    /// The author's par, or else the proved one.
    pub(super) fn moves(&self, session: &Session) -> Option<u32> {
        Some(session.count(CounterId::PAR)).filter(|&par| par > 0).or(self.proved)
    }

    pub(super) fn allow(&mut self, time: Duration) {
        self.budget = time;
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.is_wanted && !self.budget.is_zero()
    }

    /// Returns the par at the moment that it is proved.
    pub(super) fn think(&mut self, session: &Session, clock: Clock<'_>) -> Option<u32> {
        let Some((engine, effort)) = &mut self.search else {
            self.search = begin(session);
            self.is_wanted = self.search.is_some();
            return None;
        };
        effort.budget = self.budget;
        let verdict = effort.work(clock);
        self.budget = effort.budget;
        if let Verdict::Solved { moves, optimal: true } = verdict? {
            let wins = moves.into_iter().all(|input| engine.play(input).is_ok()) && engine.won();
            self.proved = wins.then(|| engine.counter(CounterId::MOVES).max(0) as u32);
        }
        (self.is_wanted, self.search) = (false, None);
        self.proved
    }
}

fn begin(session: &Session) -> Option<(Box<Engine>, Effort)> {
    let options = Options { quiet: true, ..Options::default() };
    let mut start = Box::new(Engine::new(session.game(), session.engine.level(), session.engine.seed(), options));
    start.start().ok()?;
    let effort = Effort::new(&start, Goal::Shortest, Duration::ZERO);
    Some((start, effort))
}
