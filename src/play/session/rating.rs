//! Stars and scores.

use std::time::Duration;

use super::attempt::Session;
use crate::game::CounterId;

pub(crate) const MOST_STARS: u8 = 3;

/// What a win cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) moves: u32,
    pub(crate) time: Duration,
    pub(crate) undos: u32,
    pub(crate) hints: u32,
}

/// Both are `None` while there is nothing to measure a win against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    pub(crate) stars: Option<u8>,
    pub(crate) score: Option<i32>,
}

impl Tally {
    pub(crate) fn against(self, par: Option<u32>) -> Rating {
        let moves = i64::from(self.moves);
        let par = par.map(i64::from);
        let stars = |par: i64| 1 + u8::from(2 * moves <= 3 * par) + u8::from(moves <= par);
        let score = |par: i64| {
            let for_moves = (1000 + (par - moves) * if moves < par { 50 } else { 25 }).clamp(100, 2000);
            (for_moves - 100 * i64::from(self.hints) - 10 * i64::from(self.undos)).max(100) as i32
        };
        Rating { stars: par.map(|par| self.after_hints(stars(par))), score: par.map(score) }
    }

    fn after_hints(self, stars: u8) -> u8 {
        stars.min(u32::from(MOST_STARS).saturating_sub(self.hints) as u8).max(1)
    }

    /// Rates the session's win. A script's own stars and score come before those that par gives.
    pub(crate) fn rate(self, session: &Session, par: Option<u32>) -> Rating {
        let (game, by_par) = (session.game(), self.against(par));
        // The engine has rated its own clock, which leaves out the time before a restart at a checkpoint.
        let (par_time, seconds) = (u64::from(session.count(CounterId::PAR_TIME)), self.time.as_secs());
        let is_timed = par_time > 0 && !game.facts().writes_stars && seconds > session.count(CounterId::SECONDS).into();
        let most =
            MOST_STARS - if is_timed { u8::from(seconds > par_time) + u8::from(seconds > 2 * par_time) } else { 0 };
        let own_stars = self.after_hints(session.count(CounterId::STARS).min(most.into()) as u8);
        let own_score = game.facts().writes_score.then(|| session.engine.counter(CounterId::SCORE));
        let stars = by_par.stars.filter(|_| !is_rated_by_author(session));
        Rating { stars: stars.or(game.dialect.rates_every_win.then_some(own_stars)), score: own_score.or(by_par.score) }
    }
}

pub(crate) fn is_rated_by_author(session: &Session) -> bool {
    let is_set = |&(counter, _): &(CounterId, i32)| counter == CounterId::STARS;
    [CounterId::PAR, CounterId::PAR_SCORE, CounterId::PAR_TIME].into_iter().any(|par| session.count(par) > 0)
        || session.game().facts().writes_stars
        || session.engine.level().counters.iter().any(is_set)
}
