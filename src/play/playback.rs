//! Plays a log again, a turn at a time.

use std::sync::Arc;
use std::time::Duration;

use super::motion::{Motion, Movements};
use super::session::{Beginning, LONGEST_IMPLIED_CHAIN, News, Session};
use super::{Picture, checkpoint, identity, seconds};
use crate::engine::Input;
use crate::game::Game;
use crate::stored::{Replay, Step};

/// Caps the work that a damaged log can ask for: three hours of a chain that never ends, at the usual pace.
const LONGEST_CHAIN: u32 = 100_000;

pub(crate) struct Playback {
    pub(super) session: Session,
    steps: Vec<Step>,
    next: usize,
    /// How many more `again` turns may run before the next step.
    allowance: u32,
    /// How many moves have been begun.
    pub(super) moves: usize,
}

impl Playback {
    pub(crate) fn new(beginning: Beginning, steps: Vec<Step>) -> Self {
        let mut playback = Self { session: Session::new(beginning), steps, next: 0, allowance: 0, moves: 0 };
        playback.allow();
        playback
    }

    pub(crate) fn of_replay(game: &Arc<Game>, replay: &Replay) -> Result<Self, String> {
        let numbered = replay.level.checked_sub(1).filter(|&level| level < game.levels.len());
        let level = identity::level_keys(game).iter().position(|key| *key == replay.level_key).or(numbered);
        let level = level.ok_or_else(|| format!("the replay is of level {}, which the game lacks", replay.level))?;
        if replay.from.as_ref().is_some_and(|from| checkpoint::board(from, game, &game.levels[level]).is_none()) {
            return Err("the replay starts from a checkpoint that no longer fits the level".into());
        }
        let beginning =
            Beginning { game: game.clone(), level, seed: replay.seed.clone(), from: replay.from.as_deref().cloned() };
        Ok(Self::new(beginning, replay.moves.0.clone()))
    }

    /// The same playback from its start.
    pub(super) fn rewound(&self) -> Self {
        Self::new(self.session.beginning.clone(), self.steps.clone())
    }

    pub(super) fn total_moves(&self) -> usize {
        self.steps.iter().filter(|step| step.is_move()).count()
    }

    fn allow(&mut self) {
        self.allowance = LONGEST_IMPLIED_CHAIN;
        while let Some(&Step::Again(turns)) = self.steps.get(self.next) {
            self.allowance = turns.min(LONGEST_CHAIN);
            self.next += 1;
        }
    }

    /// Whether the last move still has `again` turns to come.
    pub(super) fn in_chain(&self) -> bool {
        self.allowance > 0 && self.session.again_pending()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.session.engine.won() || self.next == self.steps.len() && !self.in_chain() && self.session.message.is_none()
    }

    /// Closes any message, and plays one more turn if there is one. Returns whether it did.
    pub(crate) fn advance(&mut self) -> bool {
        self.session.turns.clear();
        self.session.close_message();
        if self.is_finished() {
            return false;
        }
        if self.in_chain() {
            self.allowance -= 1;
            self.session.again();
            return true;
        }
        let step = self.steps[self.next];
        self.next += 1;
        self.moves += usize::from(step.is_move());
        self.allow();
        match step {
            Step::Input(input) => self.session.play(input),
            Step::Goto(node) => self.session.go_to(node as usize),
            Step::Clock(seconds) => self.session.set_clock(seconds),
            Step::Again(_) => {}
        }
        true
    }

    /// Plays the next move, if the last one has settled, and then all its `again` turns.
    pub(super) fn advance_move(&mut self) -> bool {
        let advanced = self.advance();
        self.settle();
        advanced
    }

    pub(super) fn settle(&mut self) {
        while self.in_chain() && self.advance() {
            self.session.news.retain(|news| !matches!(news, News::Sound(_)));
        }
        self.session.close_message();
    }

    /// Plays to the end in silence.
    pub(super) fn finish(mut self) -> Session {
        while self.advance() {
            self.session.news.clear();
        }
        self.session.news.clear();
        self.session
    }

    /// How long a watcher should see the board before the next turn, if a move takes `pace`.
    pub(crate) fn pause(&self, pace: Duration) -> Duration {
        let prelude = &self.session.game().prelude;
        match (self.steps.get(self.next), prelude.realtime_interval) {
            _ if self.in_chain() => seconds(prelude.again_interval),
            (Some(Step::Input(Input::Tick)), Some(interval)) => seconds(interval),
            (_, Some(interval)) => pace.min(seconds(interval)) / 2,
            _ => pace,
        }
    }

    pub(crate) fn picture(&self) -> Picture {
        Picture::of_engine(&self.session.engine)
    }

    /// Like `advance`, but gives `count` pictures of the turn's movements on their way, if it has any.
    pub(crate) fn advance_sliding(&mut self, count: u32) -> Option<Vec<Picture>> {
        self.session.movements.get_or_insert_with(Movements::default);
        let origin = self.session.engine.origin();
        self.advance().then(|| {
            let motion = Motion::new(&self.session, origin, Duration::ZERO, Duration::from_secs(u64::from(count) + 1));
            let picture =
                |motion: &Motion, at: u32| motion.picture(&self.session.engine, Duration::from_secs(at.into()));
            motion.iter().flat_map(|motion| (1..=count).map(move |at| picture(motion, at))).collect()
        })
    }
}

/// Where a replay parts from its game.
pub(super) struct Misfit {
    /// The first move that goes otherwise than it did, from 1. Move 0 is the start of the level.
    pub(super) at: usize,
    pub(super) words: String,
}

/// A replay fits as long as it wins.
pub(super) fn misfit(playback: &Playback, replay: &Replay) -> Option<Misfit> {
    let mut playback = playback.rewound();
    let mut parting = None;
    playback.settle();
    loop {
        let changed = replay.check(playback.moves).is_some_and(|check| playback.session.checks.last() != Some(&check));
        parting = parting.or(changed.then_some(playback.moves));
        playback.session.news.clear();
        if !playback.advance_move() {
            break;
        }
    }
    let total = playback.total_moves();
    let words = match parting {
        _ if playback.session.engine.won() => return None,
        Some(0) => "from before move 1: the level starts differently".to_owned(),
        Some(at) => format!("at move {at} of {total}, which now does something else"),
        None => format!("at move {total} of {total}, which does not win"),
    };
    Some(Misfit { at: parting.unwrap_or(total), words: format!("the replay no longer fits the game {words}") })
}

/// Plays a replay through. The error says at which move it stops fitting the game.
pub(crate) fn check_replay(game: &Arc<Game>, replay: &Replay) -> Result<(), String> {
    misfit(&Playback::of_replay(game, replay)?, replay).map_or(Ok(()), |misfit| Err(misfit.words))
}
