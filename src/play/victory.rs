//! What a win adds to the player's records.

use super::progress::Progress;
use super::rating::{Rating, Tally};
use super::round::Round;
use super::shell::Shell;
use super::{nature, wording};
use crate::stored::{Best, Par, Record, Replay, Steps};

pub(super) struct Victory {
    /// The level's record before this win.
    pub(super) previous: Record,
    pub(super) is_shown: bool,
}

/// A line of the victory panel.
pub(super) struct Figure {
    pub(super) name: &'static str,
    pub(super) value: String,
    pub(super) is_record: bool,
}

impl Round {
    pub(super) fn rating(&self) -> Rating {
        self.tally().rate(&self.session, self.par.moves(&self.session))
    }

    pub(super) fn record_win(&mut self, progress: &mut Progress, shell: &mut Shell) {
        let (level, tally, session) = (self.level(), self.tally(), &self.session);
        let millis = tally.time.as_millis() as u64;
        let replay = Replay {
            title: nature::title(session.game()).to_owned(),
            level: level + 1,
            level_key: progress.keys()[level].clone(),
            seed: session.beginning.seed.clone(),
            from: session.beginning.from.clone().map(Box::new),
            moves: Steps(session.log.clone()),
            checks: Replay::spell_checks(&session.checks),
            millis,
        };
        let replay = progress.write_replay(shell, &replay);
        let best = Best { moves: tally.moves, hints: tally.hints, undos: tally.undos, replay };
        self.victory = Some(Victory { previous: progress.record(level), is_shown: false });
        progress
            .improve(level, Record { solved: true, millis: Some(millis), best: Some(best), ..rated(self.rating()) });
    }

    /// Rates the wins that came before par was proved. A random level's par holds for one seed, so it is not kept.
    pub(super) fn record_par(&self, moves: u32, progress: &mut Progress) {
        let level = self.level();
        if self.victory.is_some() {
            progress.improve(level, rated(self.rating()));
        }
        if !nature::is_random(self.session.game()) {
            if let Some(Best { moves: best, hints, undos, .. }) = progress.record(level).best {
                let rating = Tally { moves: best, hints, undos, ..Tally::default() }.against(Some(moves));
                let score = rating.score.filter(|_| !self.session.game().prelude.extended);
                progress.improve(level, rated(Rating { score, ..rating }));
            }
            let par = Par { moves, rules: progress.rules().to_owned() };
            progress.improve(level, Record { par: Some(par), ..Record::default() });
        }
    }

    pub(super) fn figures(&self, victory: &Victory) -> Vec<Figure> {
        let (tally, score, previous) = (self.tally(), self.rating().score, &victory.previous);
        let unknown = if self.par.is_thinking() { "…" } else { "unknown" };
        let par = self.par.moves(&self.session).map(|par| par.to_string());
        let figure = |name, value, is_record| Figure { name, value, is_record };
        let is_faster = previous.millis.is_some_and(|best| tally.time.as_secs() < best / 1000);
        let mut figures = vec![
            figure(
                "Moves",
                tally.moves.to_string(),
                previous.best.as_ref().is_some_and(|best| tally.moves < best.moves),
            ),
            figure("Par", par.clone().unwrap_or(unknown.into()), false),
            figure("Time", wording::time(tally.time), is_faster),
            figure("Undos", tally.undos.to_string(), false),
            figure("Hints", tally.hints.to_string(), false),
        ];
        if par.is_none() && score.is_some() {
            figures.remove(1);
        }
        let is_higher = previous.score.is_some() && score > previous.score;
        figures.extend(score.map(|score| figure("Score", score.to_string(), is_higher)));
        figures
    }
}

fn rated(rating: Rating) -> Record {
    Record { stars: rating.stars.unwrap_or(0), score: rating.score, ..Record::default() }
}
