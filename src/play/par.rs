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

#[derive(Default)]
pub(super) struct Par {
    pub(super) proved: Option<u32>,
    /// The level at its start, and the search from there.
    search: Option<(Box<Engine>, Effort)>,
}

impl Par {
    /// It does no work until it is given time.
    pub(super) fn new(session: &Session, known: Option<u32>) -> Self {
        let game = session.game();
        if known.is_some() || rating::is_rated_by_author(session) {
            return Self { proved: known, search: None };
        }
        if !nature::counts_every_input(game) || !nature::can_be_won(game) {
            return Self::default();
        }
        let options = Options { quiet: true, ..Options::default() };
        let mut start = Box::new(Engine::new(game, session.engine.level(), session.engine.seed(), options));
        let effort = start.start().is_ok().then(|| Effort::new(&start, Goal::Shortest, Duration::ZERO));
        Self { proved: None, search: effort.map(|effort| (start, effort)) }
    }

    /// The author's par, or else the proved one.
    pub(super) fn moves(&self, session: &Session) -> Option<u32> {
        Some(session.count(CounterId::PAR)).filter(|&par| par > 0).or(self.proved)
    }

    pub(super) fn allow(&mut self, time: Duration) {
        if let Some((_, effort)) = &mut self.search {
            effort.budget = time;
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|(_, effort)| !effort.budget.is_zero())
    }

    /// Returns the par at the moment that it is proved.
    pub(super) fn think(&mut self, clock: Clock<'_>) -> Option<u32> {
        let verdict = self.search.as_mut()?.1.work(clock)?;
        let (mut engine, _) = self.search.take()?;
        if let Verdict::Solved { moves, optimal: true } = verdict {
            let wins = moves.into_iter().all(|input| engine.play(input).is_ok()) && engine.won();
            self.proved = wins.then(|| engine.counter(CounterId::MOVES).max(0) as u32);
        }
        self.proved
    }
}
