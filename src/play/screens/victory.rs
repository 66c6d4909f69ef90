//! What a win adds to the player's records.

use std::time::Duration;

use super::round::{Round, Victory};
use crate::game::CounterId;
use crate::play::progress::Progress;
use crate::play::session::{Rating, Tally, is_rated_by_author};
use crate::play::wording;
use crate::stored::{Best, Par, Record, Replay, Steps};

/// A line of the victory panel.
pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    pub(crate) is_record: bool,
}

/// `time` is a stamp from `progress`.
pub(super) fn record_win(round: &mut Round, progress: &mut Progress, time: u64) {
    let (level, tally, session) = (round.level(), round.tally(), &round.session);
    let millis = tally.time.as_millis() as u64;
    let replay = Replay {
        title: wording::title(session.game()).to_owned(),
        level: level + 1,
        level_key: progress.keys()[level].clone(),
        seed: session.beginning.seed.clone(),
        from: session.beginning.from.clone().map(Box::new),
        revisit: session.beginning.is_revisit,
        lasting: session.beginning.worlds.0.iter().map(|world| world.lasting.clone()).collect(),
        room: session.beginning.worlds.entered().room(session.game(), level).and_then(|room| room.board.clone()),
        moves: Steps(session.log.clone()),
        checks: if session.is_partial { String::new() } else { Replay::spell_checks(&session.checks) },
        millis,
    };
    let rules = progress.rules_in(level, session.beginning.worlds.entered());
    let (era, replay) = (progress.era(level), progress.add_replay(replay, time));
    let best = Some(Best { moves: tally.moves, hints: tally.hints, undos: tally.undos, replay, won: time, era, rules });
    round.coach.dismiss();
    round.victory = Some(Victory { previous: progress.record(level).clone(), is_shown: false });
    progress.replace_attempt(level, round.saved.take().as_ref(), None);
    progress.improve(level, Record { solved: true, millis: Some(millis), best, won: time, ..rated(round.rating()) });
}

/// Rates the wins that came before par was proved. A random level's par holds for one seed, so it is not kept.
pub(super) fn record_par(round: &Round, moves: u32, progress: &mut Progress) {
    let (level, game) = (round.level(), round.session.game());
    let rules = progress.rules_in(level, round.session.beginning.worlds.entered());
    if round.victory.is_some() {
        progress.improve(level, rated(round.rating()));
    }
    if !game.facts().is_random {
        if let Some(best) = progress.record(level).best.as_ref().filter(|best| best.rules == rules) {
            let tally = Tally { moves: best.moves, hints: best.hints, undos: best.undos, ..Tally::default() };
            let rating = tally.against(Some(moves));
            progress
                .improve(level, rated(Rating { score: rating.score.filter(|_| !game.dialect.owns_score), ..rating }));
        }
        progress.improve(level, Record { par: Some(Par { moves, rules }), ..Record::default() });
    }
}

/// What the win cost, beside what the stars go by.
pub(crate) fn figures(round: &Round) -> Vec<Figure> {
    let (session, tally, score) = (&round.session, round.tally(), round.rating().score);
    let previous = round.victory.as_ref().map_or(Record::NONE, |victory| &victory.previous);
    let figure = |name, value: Option<String>, is_record| Some(Figure { name, value: value?, is_record });
    let set = |counter| Some(session.count(counter)).filter(|&par| par > 0);
    let unknown = if round.par.is_thinking() { "…" } else { "unknown" };
    let unknown = (score.is_none() && !is_rated_by_author(session)).then(|| unknown.to_owned());
    let is_shorter = previous.best.as_ref().is_some_and(|best| tally.moves < best.moves);
    let is_faster = previous.millis.is_some_and(|best| tally.time.as_secs() < best / 1000);
    let figures = [
        figure("Moves", Some(tally.moves.to_string()), is_shorter),
        figure("Par", round.par.moves(session).map(|par| par.to_string()).or(unknown), false),
        figure("Time", Some(wording::time(tally.time)), is_faster),
        figure("Par time", set(CounterId::PAR_TIME).map(|par| wording::time(Duration::from_secs(par.into()))), false),
        figure("Undos", Some(tally.undos.to_string()), false),
        figure("Hints", Some(tally.hints.to_string()), false),
        figure("Score", score.map(|score| score.to_string()), previous.score.is_some() && score > previous.score),
        figure("Par score", set(CounterId::PAR_SCORE).map(|par| par.to_string()), false),
    ];
    figures.into_iter().flatten().collect()
}

fn rated(rating: Rating) -> Record {
    Record { stars: rating.stars.unwrap_or(0), score: rating.score, ..Record::default() }
}
