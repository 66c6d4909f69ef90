//! Plays a log again, a turn at a time.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use super::attempt::{Beginning, LONGEST_IMPLIED_CHAIN, News, Session, Turn};
use super::clock::{seconds, tick_interval};
use crate::journey::checkpoint;

use crate::engine::{Cause, Engine, Input};
use crate::game::Game;
use crate::render::Picture;
use crate::stored::{Replay, Step};

/// Caps the work that a damaged log can ask for: three hours of a chain that never ends, at the usual pace.
const LONGEST_CHAIN: u32 = 100_000;

pub(crate) struct Playback {
    pub(crate) session: Session,
    steps: Vec<Step>,
    next: usize,
    /// How many more `again` turns may run before the next step.
    allowance: u32,
    /// How many moves have been begun.
    pub(crate) moves: usize,
    /// The places of the steps to show, if the others are to pass unseen and uncounted.
    shown: Option<BTreeSet<usize>>,
}

impl Playback {
    pub(crate) fn new(beginning: Beginning, steps: Vec<Step>) -> Self {
        let session = Session::new(beginning);
        let mut playback = Self { session, steps, next: 0, allowance: 0, moves: 0, shown: None };
        playback.allow();
        playback
    }

    pub(crate) fn of_replay(game: &Arc<Game>, replay: &Replay) -> Result<Self, String> {
        let numbered = replay.level.checked_sub(1).filter(|&level| level < game.levels.len());
        let level = game.level_keys().iter().position(|key| *key == replay.level_key).or(numbered);
        let level = level.ok_or_else(|| format!("the replay is of level {}, which the game lacks", replay.level))?;
        if replay.from.as_ref().is_some_and(|from| checkpoint::board(from, game, &game.levels[level]).is_none()) {
            return Err("the replay starts from a checkpoint that no longer fits the level".into());
        }
        let (seed, from) = (replay.seed.clone(), replay.from.as_deref().cloned());
        let beginning = Beginning {
            game: game.clone(),
            level,
            seed,
            from,
            is_revisit: replay.revisit,
            worlds: replay.worlds(game, level),
        };
        Ok(Self::new(beginning, replay.moves.0.clone()))
    }

    /// The session after the steps, or after all but the last move if that wins, with its faults and latest turns.
    pub(crate) fn short_of_winning(beginning: &Beginning, steps: Vec<Step>) -> Session {
        const MOST_TURNS: usize = 500;
        let mut playback = Self::new(beginning.clone(), steps);
        let mut turns: VecDeque<Turn> = playback.session.turns.drain(..).collect();
        while playback.advance() {
            playback.session.news.retain(|news| matches!(news, News::Warning(_) | News::Failure(_)));
            turns.extend(playback.session.turns.drain(..));
            turns.drain(..turns.len().saturating_sub(MOST_TURNS));
        }
        let mut session = playback.session;
        session.turns = turns.into();
        match session.log.iter().rposition(|step| step.is_move()).filter(|_| session.engine.won()) {
            Some(last) => Self::short_of_winning(beginning, session.log[..last].to_vec()),
            None => session,
        }
    }

    /// The same playback from its start.
    pub(crate) fn rewound(&self) -> Self {
        Self { shown: self.shown.clone(), ..Self::new(self.session.beginning.clone(), self.steps.clone()) }
    }

    pub(super) fn showing_only(&self, places: BTreeSet<usize>) -> Self {
        Self { shown: Some(places), ..self.rewound() }
    }

    pub(crate) fn total_moves(&self) -> usize {
        self.shown.as_ref().map_or_else(|| self.steps.iter().filter(|step| step.is_move()).count(), BTreeSet::len)
    }

    /// Those of its moves on show that are plain inputs.
    pub(crate) fn inputs(&self) -> Vec<Input> {
        let shown =
            self.steps.iter().enumerate().filter(|(at, _)| self.shown.as_ref().is_none_or(|shown| shown.contains(at)));
        shown.filter_map(|(_, step)| if let Step::Input(input) = step { Some(*input) } else { None }).collect()
    }

    /// The step that comes next, and its place.
    pub(super) fn next_step(&self) -> Option<(usize, Step)> {
        self.steps.get(self.next).filter(|_| !self.is_finished()).map(|&step| (self.next, step))
    }

    fn allow(&mut self) {
        self.allowance = LONGEST_IMPLIED_CHAIN;
        while let Some(&Step::Again(turns)) = self.steps.get(self.next) {
            self.allowance = turns.min(LONGEST_CHAIN);
            self.next += 1;
        }
    }

    /// Whether the last move still has `again` turns to come.
    pub(crate) fn in_chain(&self) -> bool {
        self.allowance > 0 && self.session.again_pending()
    }

    pub(crate) fn is_finished(&self) -> bool {
        match self.steps.get(self.next) {
            Some(Step::Back(..)) => false,
            _ if self.session.engine.won() => true,
            Some(step) => self.session.has_left() && !matches!(step, Step::Return(_) | Step::Stay),
            None => !self.in_chain() && self.session.message.is_none(),
        }
    }

    /// Closes any message, and plays one more turn if there is one. Returns whether it did.
    pub(crate) fn advance(&mut self) -> bool {
        let is_hidden = |it: &Self| it.shown.as_ref().is_some_and(|shown| !shown.contains(&it.next));
        let moves = self.moves;
        while is_hidden(self) && !self.in_chain() && self.play_turn() {
            while self.in_chain() && self.play_turn() {}
            self.session.news.clear();
        }
        self.moves = moves;
        self.play_turn()
    }

    fn play_turn(&mut self) -> bool {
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
            Step::Return(draws) => self.session.come_back(draws),
            Step::Stay => self.session.stay(),
            Step::Back(undo, draws) => self.session.undo_back(undo, draws),
            Step::Again(_) => {}
        }
        true
    }

    /// Plays the next move, if the last one has settled, and then all its `again` turns.
    pub(crate) fn advance_move(&mut self) -> bool {
        let advanced = self.advance();
        self.settle();
        advanced
    }

    pub(crate) fn settle(&mut self) {
        while self.in_chain() && self.advance() {
            self.session.news.retain(|news| !matches!(news, News::Sound(_)));
        }
        self.session.close_message();
    }

    /// Plays at most so many turns in silence. Returns whether it is at the end.
    pub(crate) fn skip(&mut self, turns: usize) -> bool {
        (0..turns).any(|_| {
            let has_advanced = self.advance();
            self.session.news.clear();
            !has_advanced
        })
    }

    pub(crate) fn pause(&self, pace: Duration) -> Duration {
        let next = match self.steps.get(self.next) {
            _ if self.in_chain() => Cause::Again,
            Some(&Step::Input(input)) => Cause::Input(input),
            _ => Cause::Return,
        };
        pause(&self.session.engine, next, pace)
    }

    pub(crate) fn picture(&self) -> Picture {
        Picture::of_engine(&self.session.engine)
    }
}

/// How long a watcher should see the board before the `next` turn, if a move takes `pace`.
pub(super) fn pause(engine: &Engine, next: Cause, pace: Duration) -> Duration {
    match (next, tick_interval(engine)) {
        (Cause::Again, _) => seconds(engine.settings().again_interval),
        (Cause::Input(Input::Tick), Some(interval)) => interval,
        (_, Some(interval)) => pace.min(interval) / 2,
        _ => pace,
    }
}

/// Where a replay parts from its game.
pub(crate) struct Misfit {
    /// The first move that goes otherwise than it did, from 1. Move 0 is the start of the level.
    pub(crate) at: usize,
    pub(crate) words: String,
    /// It ends by leading to another level.
    pub(crate) leads_out: bool,
}

/// A replay fits as long as it wins.
pub(crate) fn misfit(playback: &Playback, replay: &Replay) -> Option<Misfit> {
    let mut playback = playback.rewound();
    let mut parting = None;
    playback.settle();
    loop {
        let changed = replay.check(playback.moves).is_some_and(|check| playback.session.checks.last() != Some(&check));
        parting = parting.or(changed.then_some(playback.moves));
        playback.session.news.clear();
        if matches!(playback.next_step(), Some((_, Step::Input(Input::Action))))
            && playback.session.game().prelude.noaction
        {
            let (at, total) = (playback.moves + 1, playback.total_moves());
            let words = format!("the replay no longer fits the game at move {at} of {total}: it has no action key now");
            return Some(Misfit { at: at - 1, words, leads_out: false });
        }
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
    let (words, leads_out) =
        (format!("the replay no longer fits the game {words}"), playback.session.engine.is_finished());
    Some(Misfit { at: parting.unwrap_or(total), words, leads_out })
}

/// Plays a replay through. The error says at which move it stops fitting the game.
pub(crate) fn check_replay(game: &Arc<Game>, replay: &Replay) -> Result<(), String> {
    misfit(&Playback::of_replay(game, replay)?, replay).map_or(Ok(()), |misfit| Err(misfit.words))
}
