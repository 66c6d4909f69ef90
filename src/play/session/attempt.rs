//! One attempt at a level, apart from time: the engine, the history, and a log that can rebuild both.

use std::rc::Rc;
use std::sync::Arc;

use super::animator::{Jumps, Played};
use super::movements::Movements;
use super::tree::Tree;
use super::watch::{Change, Watch};
use crate::engine::{Cause, Engine, Event, Exit, Fault, History, Input, Options, Outcome, Pace, State, Undo};
use crate::game::{CounterId, Cue, Game, SeedId};
use crate::journey::checkpoint;
use crate::journey::{Checkpoint, Visit, World};
use crate::stored::Step;

/// The log leaves out the length of an `again` chain that ran to its end, unless it was longer than this.
pub(crate) const LONGEST_IMPLIED_CHAIN: u32 = 10_000;

/// All that decides how an attempt begins.
#[derive(Clone)]
pub(crate) struct Beginning {
    pub(crate) game: Arc<Game>,
    /// A place in `Game::levels`.
    pub(crate) level: usize,
    pub(crate) seed: String,
    pub(crate) from: Option<Checkpoint>,
    /// The level has been entered before, so its own `input` is not played.
    pub(crate) is_revisit: bool,
    pub(crate) worlds: Visit,
}

impl Beginning {
    /// At the level as it was entered, not yet started.
    pub(crate) fn engine(&self, options: Options) -> Engine {
        let (game, world) = (&self.game, self.worlds.entered());
        // A stored board may be from another version of the game.
        let general = options.general || world.room(game, self.level).is_some();
        let mut engine = Engine::new(game, &game.levels[self.level], &self.seed, Options { general, ..options });
        if self.is_revisit {
            engine.skip_opening_inputs();
        }
        world.enter(&mut engine, self.level);
        engine
    }
}

/// What a turn asks of the screen.
#[derive(Clone, PartialEq)]
pub(crate) enum News {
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

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) beginning: Beginning,
    pub(crate) engine: Engine,
    pub(crate) tree: Tree,
    pub(crate) log: Vec<Step>,
    /// For the start and for each move, twelve bits of what it changed.
    pub(crate) checks: Vec<u16>,
    /// For the caller to empty.
    pub(crate) news: Vec<News>,
    /// A rule's message that has not been closed.
    pub(crate) message: Option<String>,
    pub(crate) checkpoint: Option<Checkpoint>,
    /// What the last turn changed.
    pub(crate) changes: Vec<Change>,
    /// What it moved, if anyone wants to know.
    pub(crate) movements: Option<Movements>,
    /// A step that plays no turn makes both.
    jumps: Jumps,
    /// What the last move has asked for that takes more than this level, until the caller has seen to it.
    pub(crate) exit: Option<Exit>,
    /// In a game that can leave a level: the position, its node and its checkpoint as the last move began.
    before_move: Option<(State, usize, Option<Checkpoint>)>,
    /// The turns so far, for the caller to empty.
    pub(crate) turns: Vec<Turn>,
    /// How many turns it takes to play the log again.
    pub(crate) length: usize,
    /// Whether it was taken up from a snapshot, so that `tree` has only the latest positions and `checks` mean nothing.
    pub(crate) is_partial: bool,
    watch: Watch,
    /// The board once the level had opened.
    at_start: Watch,
    digest_as_drawn: u64,
    digest_before_move: u64,
    /// How many returns from a link there have been.
    returns: u32,
    /// An `again` turn failed, and would fail again.
    stalled: bool,
}

impl Session {
    pub(crate) fn new(beginning: Beginning) -> Self {
        let general = beginning.from.is_some();
        let engine =
            beginning.engine(Options { pace: Pace::Stepwise, history: History::Handed, quiet: false, general });
        let watch = Watch::new(&engine);
        let mut session = Self {
            checkpoint: None,
            returns: beginning.from.as_ref().map_or(0, |from| from.returns),
            beginning,
            engine,
            tree: Tree::new(),
            log: Vec::new(),
            checks: vec![0],
            news: Vec::new(),
            message: None,
            changes: Vec::new(),
            movements: None,
            jumps: Jumps::default(),
            exit: None,
            before_move: None,
            turns: Vec::new(),
            digest_as_drawn: watch.digest,
            digest_before_move: watch.digest,
            length: 0,
            is_partial: false,
            at_start: watch.clone(),
            watch,
            stalled: false,
        };
        session.turn(Cause::Start);
        if let Some(from) = &session.beginning.from {
            checkpoint::resume(from, &mut session.engine);
            (session.tree, session.checkpoint, session.exit) = (Tree::new(), Some(from.clone()), None);
            session.look();
        }
        session.open_chain();
        session
    }

    /// Follows the loading of a snapshot into the engine.
    pub(super) fn take_up(&mut self, tree: Tree, log: Vec<Step>, checkpoint: Option<Checkpoint>) {
        self.checks = vec![0; 1 + log.iter().filter(|step| step.is_move()).count()];
        (self.tree, self.log, self.checkpoint, self.message, self.is_partial) = (tree, log, checkpoint, None, true);
        self.news.clear();
        self.turns.clear();
        self.look();
    }

    /// Whether an undo would find a position in `tree` to stop at.
    pub(crate) fn can_undo(&self) -> bool {
        let mut engine = self.engine.clone();
        self.tree.undo_stack().any(|(before, _)| engine.restore(before))
    }

    pub(crate) fn game(&self) -> &Arc<Game> {
        &self.beginning.game
    }

    /// Sums up how the board differs from the level as drawn, so an edit that play has not touched leaves it the same.
    pub(crate) fn board_fingerprint(&self) -> String {
        format!("{:016x}", self.watch.digest.wrapping_sub(self.digest_as_drawn))
    }

    /// Sums up the board.
    pub(crate) fn digest(&self) -> u64 {
        self.watch.digest
    }

    pub(crate) fn changes_since_start(&self) -> Vec<Change> {
        self.at_start.clone().look(self.engine.board())
    }

    /// How many moves the log has, ways back among them.
    pub(crate) fn logged_moves(&self) -> usize {
        self.checks.len() - 1
    }

    pub(crate) fn played(&self) -> Played<'_> {
        Played { engine: &self.engine, movements: self.movements.as_ref(), changes: &self.changes, jumps: self.jumps }
    }

    /// A counter that cannot sensibly be negative.
    pub(crate) fn count(&self, counter: CounterId) -> u32 {
        self.engine.counter(counter).max(0) as u32
    }

    pub(crate) fn again_pending(&self) -> bool {
        self.engine.again_pending() && !self.stalled
    }

    pub(crate) fn is_over(&self) -> bool {
        self.engine.won() || self.engine.lost().is_some() || self.has_left()
    }

    /// Whether the last move has gone to another level.
    pub(crate) fn has_left(&self) -> bool {
        matches!(self.exit, Some(Exit::Goto(_) | Exit::Link(_)))
    }

    /// How many draws the generator has made.
    pub(crate) fn draws(&self) -> u32 {
        self.engine.registers().draws.min(Step::MOST_DRAWS as usize) as u32
    }

    /// The world that the move which has won or left the level passes on.
    pub(crate) fn world_left(&self) -> World {
        self.beginning.worlds.left(&self.engine, Some(self.beginning.level))
    }

    /// Before a `come_back` that is not being played again.
    pub(crate) fn expect_return(&mut self, world: &World) {
        self.beginning.worlds.add_return(self.returns + 1, world);
    }

    /// The linked level has been won, and its generator had made so many draws.
    pub(crate) fn come_back(&mut self, draws: u32) {
        if let Some(Exit::Link(_)) = self.exit {
            self.begin(Step::Return(draws));
            self.set_draws(draws);
            self.returns += 1;
            self.beginning.worlds.come_back(self.returns, &mut self.engine);
            self.turn(Cause::Return);
            self.open_chain();
        }
    }

    /// Takes back the move that followed a link. A level that follows one as it opens has no such move.
    pub(crate) fn stay(&mut self) {
        let is_linking = matches!(self.exit, Some(Exit::Link(_)));
        let Some((state, node, checkpoint)) = self.before_move.take_if(|_| is_linking) else { return };
        self.begin(Step::Stay);
        self.engine.load(&state);
        (self.tree.current, self.checkpoint, self.message) = (node, checkpoint, None);
        self.look();
        self.open_chain();
    }

    /// An undo in a later level has come back to this one, which was won or left.
    pub(crate) fn undo_back(&mut self, undo: Undo, draws: u32) {
        let left_from = self.before_move.take().filter(|_| self.has_left()).map(|(state, ..)| state);
        self.begin(Step::Back(undo, draws));
        self.set_draws(draws);
        self.finish_undo(undo, left_from.unwrap_or_else(|| self.engine.state()));
        self.open_chain();
    }

    fn set_draws(&mut self, draws: u32) {
        let mut registers = self.engine.registers().clone();
        registers.draws = draws as usize;
        self.engine.set_registers(&registers);
    }

    /// Returns whether there was a position to go back to.
    fn finish_undo(&mut self, undo: Undo, present: State) -> bool {
        let before = self.tree.pop(present);
        self.engine.finish_undo(undo, before.as_deref());
        self.jumps.board |= before.is_some();
        self.look();
        self.gather(None);
        before.is_some()
    }

    pub(crate) fn play(&mut self, input: Input) {
        let may_be_idle = !input.is_move() && (input != Input::Tick || self.log.last() == Some(&Step::Input(input)));
        let before = may_be_idle.then(|| self.engine.state());
        self.begin(Step::Input(input));
        if input == Input::Undo {
            self.undo();
        } else {
            self.turn(Cause::Input(input));
        }
        // A realtime game left alone, or a wandering pointer, would otherwise fill the log.
        let is_quiet = self.message.is_none() && self.news.is_empty() && self.exit.is_none() && !self.jumps.board;
        if is_quiet && before.is_some_and(|before| before == self.engine.state()) {
            self.log.pop();
            self.checks.pop();
            self.length -= 1;
        }
        self.open_chain();
    }

    fn undo(&mut self) {
        if self.engine.settings().noundo {
            return self.look();
        }
        if self.tree.undo(&mut self.engine) {
            self.news.extend(self.game().sounds.cue(Cue::Undo).map(News::Sound));
        } else if self.game().prelude.allow_undo_level {
            self.exit = Some(Exit::Undo(Undo::Input));
        }
        self.look();
    }

    pub(crate) fn go_to(&mut self, node: usize) {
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
    pub(crate) fn again(&mut self) {
        self.turn(Cause::Again);
        if let Some(Step::Again(turns)) = self.log.last_mut() {
            *turns = turns.saturating_add(1);
        }
        self.close_chain();
    }

    pub(crate) fn close_message(&mut self) {
        if self.message.take().is_some() {
            self.engine.close_message();
            self.gather(None);
            self.close_chain();
        }
    }

    /// The clock goes in the log only when it reaches the limit, since that is all that rules can tell of it.
    pub(crate) fn set_clock(&mut self, seconds: u32) {
        if !self.game().dialect.has_clock || self.engine.won() || self.message.is_some() {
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
        (self.stalled, self.exit, self.jumps) = (false, None, Jumps { board: true, camera: true });
        let can_leave = self.game().facts().can_leave;
        self.before_move = can_leave.then(|| (self.engine.state(), self.tree.current, self.checkpoint.clone()));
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
            self.at_start = self.watch.clone();
        }
    }

    fn turn(&mut self, cause: Cause) {
        self.length += 1;
        let is_leap = matches!(cause, Cause::Start | Cause::Return);
        self.jumps = Jumps { board: is_leap, camera: is_leap };
        let engine = &mut self.engine;
        self.turns.push(Turn { before: engine.state(), cause });
        self.movements.iter_mut().for_each(Movements::clear);
        let result = match (cause, &mut self.movements) {
            (Cause::Start, _) => engine.start(),
            (Cause::Input(input), None) => engine.play(input),
            (Cause::Again | Cause::Return, None) => engine.cause(cause, None),
            (_, Some(movements)) => engine.observe(cause, movements),
        };
        self.look();
        self.gather(if let Cause::Input(input) = cause { Some(input) } else { None });
        if let Err(fault) = result {
            self.stalled = true;
            self.news.push(News::Failure(fault));
        }
        self.follow_exit();
    }

    fn follow_exit(&mut self) {
        let Outcome::Left(exit) = self.engine.outcome() else { return };
        let Exit::Undo(undo) = exit else { return self.exit = Some(exit) };
        let present = self.turns.last().map_or_else(|| self.engine.state(), |turn| turn.before.clone());
        if !self.finish_undo(undo, present) && self.game().prelude.allow_undo_level {
            self.exit = Some(exit);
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
                Event::Saved(state) => self.tree.push(state.clone(), input, self.watch.digest, self.checks.len() - 1),
                Event::Centred => self.jumps.camera = true,
                Event::Restarted => {
                    self.news.push(News::Restarted);
                    self.jumps.board = true;
                }
                Event::Warning(fault) => self.news.push(News::Warning(fault.clone())),
                Event::Checkpoint => {
                    self.checkpoint = Some(checkpoint::capture(&self.engine));
                    self.news.push(News::Checkpoint);
                }
            }
        }
    }
}
