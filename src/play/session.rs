//! One attempt at a level, apart from time: the engine, the history, and a log that can rebuild both.

use std::rc::Rc;
use std::sync::Arc;

use super::checkpoint;
use super::motion::Movements;
use super::tree::Tree;
use super::watch::{Change, Watch};
use crate::engine::{Cause, Engine, Event, Fault, History, Input, Options, Pace, State};
use crate::game::{CounterId, Cue, Game, SeedId};
use crate::stored::{Checkpoint, Step};

/// The log leaves out the length of an `again` chain that ran to its end, unless it was longer than this.
pub(super) const LONGEST_IMPLIED_CHAIN: u32 = 10_000;

/// All that decides how an attempt begins.
#[derive(Clone)]
pub(crate) struct Beginning {
    pub(crate) game: Arc<Game>,
    /// A place in `Game::levels`.
    pub(crate) level: usize,
    pub(crate) seed: String,
    pub(crate) from: Option<Checkpoint>,
}

/// What a turn asks of the screen.
pub(super) enum News {
    Sound(SeedId),
    Checkpoint,
    Restarted,
    Warning(Fault),
    /// The turn could not be finished.
    Failure(Fault),
}

/// A turn that was played, with all that it takes to play it again under an observer.
#[derive(Clone)]
pub(crate) struct Turn {
    pub(crate) before: State,
    pub(crate) cause: Cause,
}

pub(super) struct Session {
    pub(super) beginning: Beginning,
    pub(super) engine: Engine,
    pub(super) tree: Tree,
    pub(super) log: Vec<Step>,
    /// For the start and for each move, twelve bits of what it changed.
    pub(super) checks: Vec<u16>,
    /// For the caller to empty.
    pub(super) news: Vec<News>,
    /// A rule's message that has not been closed.
    pub(super) message: Option<String>,
    pub(super) checkpoint: Option<Checkpoint>,
    /// What the last turn changed.
    pub(super) changes: Vec<Change>,
    /// What it moved, if anyone wants to know.
    pub(super) movements: Option<Movements>,
    /// The turns so far, for the caller to empty.
    pub(super) turns: Vec<Turn>,
    watch: Watch,
    digest_as_drawn: u64,
    digest_before_move: u64,
    /// An `again` turn failed, and would fail again.
    stalled: bool,
}

impl Session {
    pub(super) fn new(beginning: Beginning) -> Self {
        let Beginning { game, level, seed, from } = &beginning;
        let options = Options { pace: Pace::Stepwise, history: History::Handed, quiet: false, general: from.is_some() };
        let engine = Engine::new(game, &game.levels[*level], seed, options);
        let watch = Watch::new(&engine);
        let mut session = Self {
            checkpoint: None,
            beginning,
            engine,
            tree: Tree::new(),
            log: Vec::new(),
            checks: vec![0],
            news: Vec::new(),
            message: None,
            changes: Vec::new(),
            movements: None,
            turns: Vec::new(),
            digest_as_drawn: watch.digest,
            digest_before_move: watch.digest,
            watch,
            stalled: false,
        };
        session.turn(Cause::Start);
        if let Some(from) = &session.beginning.from {
            checkpoint::resume(from, &mut session.engine);
            (session.tree, session.checkpoint) = (Tree::new(), Some(from.clone()));
            session.look();
        }
        session.open_chain();
        session
    }

    pub(super) fn game(&self) -> &Arc<Game> {
        &self.beginning.game
    }

    /// Sums up how the board differs from the level as drawn, so an edit that play has not touched leaves it the same.
    pub(super) fn board_fingerprint(&self) -> String {
        format!("{:016x}", self.watch.digest.wrapping_sub(self.digest_as_drawn))
    }

    /// A counter that cannot sensibly be negative.
    pub(super) fn count(&self, counter: CounterId) -> u32 {
        self.engine.counter(counter).max(0) as u32
    }

    pub(super) fn again_pending(&self) -> bool {
        self.engine.again_pending() && !self.stalled
    }

    pub(super) fn is_over(&self) -> bool {
        self.engine.won() || self.engine.lost().is_some()
    }

    pub(super) fn play(&mut self, input: Input) {
        let is_idle_tick = input == Input::Tick && self.log.last() == Some(&Step::Input(Input::Tick));
        let before = is_idle_tick.then(|| self.engine.state());
        self.begin(Step::Input(input));
        if input == Input::Undo {
            self.undo();
        } else {
            self.turn(Cause::Input(input));
        }
        // A realtime game left alone would otherwise fill the log.
        if self.message.is_none() && self.news.is_empty() && before.is_some_and(|before| before == self.engine.state())
        {
            self.log.pop();
            self.checks.pop();
        }
        self.open_chain();
    }

    fn undo(&mut self) {
        if !self.game().prelude.noundo && self.tree.undo(&mut self.engine) {
            self.news.extend(self.game().sounds.cue(Cue::Undo).map(News::Sound));
        }
        self.look();
    }

    pub(super) fn go_to(&mut self, node: usize) {
        let step = Step::Goto(node as u32);
        match self.log.last_mut() {
            Some(last @ Step::Goto(_)) => *last = step,
            _ => self.begin(step),
        }
        self.tree.go_to(node, &mut self.engine);
        self.look();
        self.open_chain();
    }

    /// Runs the pending `again` turn.
    pub(super) fn again(&mut self) {
        self.turn(Cause::Again);
        if let Some(Step::Again(turns)) = self.log.last_mut() {
            *turns = turns.saturating_add(1);
        }
        self.close_chain();
    }

    pub(super) fn close_message(&mut self) {
        if self.message.take().is_some() {
            self.engine.close_message();
            self.gather(None);
            self.close_chain();
        }
    }

    /// The clock goes in the log only when it reaches the limit, since that is all that rules can tell of it.
    pub(super) fn set_clock(&mut self, seconds: u32) {
        if !self.game().prelude.extended || self.engine.won() || self.message.is_some() {
            return;
        }
        self.engine.set_clock(seconds.try_into().unwrap_or(i32::MAX));
        let limit = self.count(CounterId::TIME_LIMIT);
        let last_step = self.log.iter().rfind(|step| !matches!(step, Step::Again(_)));
        if limit > 0 && seconds >= limit && !matches!(last_step, Some(Step::Clock(_))) {
            self.log.push(Step::Clock(seconds));
            self.open_chain();
        }
    }

    fn begin(&mut self, step: Step) {
        self.log.push(step);
        self.checks.push(0);
        self.digest_before_move = self.watch.digest;
        self.stalled = false;
        self.movements.iter_mut().for_each(Movements::clear);
    }

    fn open_chain(&mut self) {
        if self.again_pending() {
            self.log.push(Step::Again(0));
        }
        self.close_chain();
    }

    fn close_chain(&mut self) {
        if self.again_pending() {
            return;
        }
        self.log.pop_if(|last| matches!(last, Step::Again(..=LONGEST_IMPLIED_CHAIN)));
        if self.tree.current == 0 && self.tree.state(0).is_none() && self.message.is_none() {
            self.tree.keep(Rc::new(self.engine.state()));
        }
    }

    fn turn(&mut self, cause: Cause) {
        let engine = &mut self.engine;
        self.turns.push(Turn { before: engine.state(), cause });
        self.movements.iter_mut().for_each(Movements::clear);
        let result = match (cause, &mut self.movements) {
            (Cause::Start, _) => engine.start(),
            (Cause::Input(input), None) => engine.play(input),
            (Cause::Again, None) => engine.again(),
            (_, Some(movements)) => engine.observe(cause, movements),
        };
        self.look();
        self.gather(if let Cause::Input(input) = cause { Some(input) } else { None });
        if let Err(fault) = result {
            self.stalled = true;
            self.news.push(News::Failure(fault));
        }
    }

    fn look(&mut self) {
        self.changes = self.watch.look(self.engine.board());
        if let Some(check) = self.checks.last_mut() {
            *check = (self.watch.digest.wrapping_sub(self.digest_before_move) >> 52) as u16;
        }
    }

    fn gather(&mut self, input: Option<Input>) {
        for event in self.engine.events() {
            match event {
                Event::Sound(seed) => self.news.push(News::Sound(*seed)),
                Event::Message(text) => self.message = Some(text.clone()),
                Event::Saved(state) => self.tree.push(state.clone(), input, self.watch.digest),
                Event::Restarted => self.news.push(News::Restarted),
                Event::Warning(fault) => self.news.push(News::Warning(fault.clone())),
                Event::Checkpoint => {
                    self.checkpoint = Some(checkpoint::capture(&self.engine));
                    self.news.push(News::Checkpoint);
                }
            }
        }
    }
}
