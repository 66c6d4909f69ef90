//! Looks for the fewest moves that win a level, in the background.

use std::time::Duration;

use crate::engine::{Engine, Options};
use crate::game::CounterId;
use crate::play::event::Clock;
use crate::play::session::{Beginning, Session, is_rated_by_author};
use crate::solve::{Errand, Goal, Verdict};

pub(crate) struct Par {
    pub(crate) proved: Option<u32>,
    is_wanted: bool,
    /// How much longer the search may work.
    budget: Duration,
    /// The level at its start, and the search from there. Both wait for the first spare moment.
    search: Option<(Box<Engine>, Errand)>,
}

impl Par {
    /// Short, so that a window left alone is soon idle.
    pub(crate) const AT_START: Duration = Duration::from_millis(1500);
    pub(crate) const AT_WIN: Duration = Duration::from_secs(3);

    /// It does no work until it is allowed time.
    pub(crate) fn new(session: &Session, known: Option<u32>) -> Self {
        let can_prove = session.game().facts().counts_every_input && session.game().facts().can_be_won;
        let is_wanted = session.game().extras.stars && known.is_none() && can_prove && !is_rated_by_author(session);
        Self { proved: known, is_wanted, budget: Duration::ZERO, search: None }
    }

    /// The author's par, or else the proved one.
    pub(crate) fn moves(&self, session: &Session) -> Option<u32> {
        Some(session.count(CounterId::PAR))
            .filter(|&par| par > 0)
            .or(self.proved)
            .filter(|_| session.game().extras.stars)
    }

    pub(crate) fn allow(&mut self, time: Duration) {
        self.budget = time;
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.is_wanted && !self.budget.is_zero()
    }

    /// Returns the par at the moment that it is proved.
    pub(crate) fn think(&mut self, session: &Session, has_threads: bool, clock: Clock<'_>) -> Option<u32> {
        let Some((engine, errand)) = &mut self.search else {
            self.search = begin(session, has_threads);
            self.is_wanted = self.search.is_some();
            return None;
        };
        errand.budget = self.budget;
        let verdict = errand.work(clock);
        self.budget = errand.budget;
        if let Verdict::Solved { moves, optimal: true } = verdict? {
            let wins = moves.into_iter().all(|input| engine.play(input).is_ok()) && engine.won();
            self.proved = wins.then(|| engine.counter(CounterId::MOVES).max(0) as u32);
        }
        (self.is_wanted, self.search) = (false, None);
        self.proved
    }
}

fn begin(session: &Session, has_threads: bool) -> Option<(Box<Engine>, Errand)> {
    let options = Options { quiet: true, ..Options::default() };
    let mut start = Box::new(Beginning { is_revisit: false, ..session.beginning.clone() }.engine(options));
    start.start().ok()?;
    let errand = Errand::new(&start, Goal::Shortest, Duration::ZERO, has_threads);
    Some((start, errand))
}
