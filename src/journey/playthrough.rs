//! A journey with the engine of its present level, for whatever plays without a screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::route::{Journey, Stop};
use super::trail::Trail;
use super::world::Visit;
use crate::engine::{
    Cause, Engine, Event, Exit, Fault, FaultKind, Input, Observer, Options, Outcome, Pace, State, Undo,
};
use crate::game::{Cue, Game, Level};
use crate::source::limits;

/// Makes an engine play, which is at a place in `Game::levels`.
type Driver<'a> = dyn FnMut(&mut Engine, Option<usize>, Cause) -> Result<(), Fault> + 'a;

/// Its outcomes have had their exits followed, so the only `Left` is `Exit::Quit`: play has gone to a menu.
#[derive(Clone)]
pub(crate) struct Playthrough {
    pub(crate) journey: Journey,
    /// After a win it keeps the winning board, until `go_on`.
    pub(crate) engine: Engine,
    /// The engine's place in `Game::levels`.
    level: Option<usize>,
    options: Options,
    visit: Visit,
    trail: Trail<(Option<usize>, Engine, Visit)>,
    /// For each level that has been entered, once it is entered again: an engine that has not started.
    entered: BTreeMap<usize, Option<Arc<Engine>>>,
    /// What the last call did before it came to the present engine.
    passed: Vec<Event>,
    /// The last call has put another engine in place.
    has_moved: bool,
    has_ended: bool,
    has_gone_on: bool,
}

impl Playthrough {
    /// At a place in `Game::levels`, set up as drawn. `start` comes next.
    pub(crate) fn new(game: &Arc<Game>, level: usize, seed: &str, options: Options) -> Self {
        let mut run = Self::on_board(game, &game.levels[level], seed, options);
        run.journey.enter(level);
        run.entered.insert(level, None);
        run.level = Some(level);
        run
    }

    /// On a board that is none of the game's levels, so that a win leads nowhere.
    pub(crate) fn on_board(game: &Arc<Game>, board: &Level, seed: &str, options: Options) -> Self {
        Self {
            journey: Journey::new(game),
            engine: Engine::new(game, board, seed, options),
            level: None,
            options,
            visit: Visit::default(),
            trail: Trail::default(),
            entered: BTreeMap::new(),
            passed: Vec::new(),
            has_moved: false,
            has_ended: false,
            has_gone_on: false,
        }
    }

    pub(crate) fn start(&mut self) -> Result<Outcome, Fault> {
        self.cause(Cause::Start, &mut unwatched)
    }

    #[inline]
    pub(crate) fn play(&mut self, input: Input) -> Result<Outcome, Fault> {
        if self.has_moved {
            return self.cause(Cause::Input(input), &mut unwatched);
        }
        self.engine.play(input)?;
        match self.engine.outcome() {
            Outcome::On => Ok(Outcome::On),
            _ => self.follow(&mut unwatched),
        }
    }

    /// The observer goes along to any other level.
    pub(crate) fn observe(&mut self, cause: Cause, observer: &mut dyn Observer) -> Result<Outcome, Fault> {
        self.cause(cause, &mut |engine, _, cause| engine.observe(cause, observer))
    }

    pub(crate) fn cause(&mut self, cause: Cause, drive: &mut Driver) -> Result<Outcome, Fault> {
        self.passed.clear();
        if self.has_ended {
            return Ok(Outcome::Left(Exit::Quit));
        }
        self.has_moved = false;
        drive(&mut self.engine, self.level, cause)?;
        self.follow(drive)
    }

    /// After a win: passes any messages, and starts the level that comes next.
    pub(crate) fn go_on(&mut self) -> Result<Outcome, Fault> {
        self.has_gone_on = true;
        self.engine.take_events();
        self.passed.clear();
        self.leave();
        self.arrive(&mut unwatched)?;
        self.follow(&mut unwatched)
    }

    /// Goes wherever the last turn has asked to, until play waits for an input.
    #[inline(never)]
    fn follow(&mut self, drive: &mut Driver) -> Result<Outcome, Fault> {
        let mut line = None;
        for _ in 0..limits::ENTRIES_PER_INPUT {
            line = self.engine.exit_line().or(line);
            match self.engine.outcome() {
                _ if self.has_ended => return Ok(Outcome::Left(Exit::Quit)),
                Outcome::Won if self.trail.has_link() => {
                    self.journey.win_linked_level();
                    self.pass_world_on();
                    let (level, mut engine, mut visit) = self.trail.come_back().expect("it has a link");
                    let number = visit.0.len().max(1) as u32;
                    visit.add_return(number, &self.journey.world);
                    visit.come_back(number, &mut engine);
                    engine.take_generator(&self.engine);
                    self.change_to(level, engine, visit);
                    drive(&mut self.engine, self.level, Cause::Return)?;
                }
                Outcome::On | Outcome::Won | Outcome::Lost => return Ok(self.journey.follow(&self.engine)),
                Outcome::Left(Exit::Goto(section)) => {
                    self.leave();
                    self.journey.go_to_section(section);
                    self.arrive(drive)?;
                }
                Outcome::Left(Exit::Link(entry)) => {
                    self.pass_events();
                    self.pass_world_on();
                    self.trail.link(
                        (self.level, self.engine.clone(), self.visit.clone()),
                        self.engine.game().prelude.allow_undo_level,
                    );
                    self.journey.go_to(entry);
                    self.arrive(drive)?;
                }
                Outcome::Left(Exit::Quit) => self.end(),
                Outcome::Left(Exit::Undo(undo)) => {
                    self.undo(undo);
                    if self.engine.again_pending() {
                        self.pass_events();
                        drive(&mut self.engine, self.level, Cause::Again)?;
                    }
                }
            }
        }
        self.end();
        Err(Fault::new(self.engine.game(), FaultKind::EndlessJourney, Vec::from_iter(line), Vec::new()))
    }

    fn pass_events(&mut self) {
        self.passed.extend(self.engine.take_events());
        self.has_moved = true;
    }

    fn end(&mut self) {
        self.pass_events();
        self.has_ended = true;
    }

    fn pass_world_on(&mut self) {
        self.journey.world = self.visit.left(&self.engine, self.level);
    }

    fn leave(&mut self) {
        self.pass_events();
        self.pass_world_on();
        if self.engine.game().prelude.allow_undo_level && self.engine.has_undo_stack() {
            self.trail.leave((self.level, self.engine.clone(), self.visit.clone()));
        }
    }

    fn change_to(&mut self, level: Option<usize>, engine: Engine, visit: Visit) {
        self.pass_events();
        level.inspect(|&level| self.journey.enter(level));
        (self.level, self.engine, self.visit) = (level, engine, visit);
    }

    /// Passes messages and `goto` lines, and starts the level that they lead to.
    fn arrive(&mut self, drive: &mut Driver) -> Result<(), Fault> {
        let game = Arc::clone(self.engine.game());
        let (mut gotos, is_heard) = (0, !self.options.quiet);
        let level = loop {
            match self.journey.here() {
                Stop::Level(level) => break level,
                Stop::Message(words) => {
                    self.passed.extend(is_heard.then(|| Event::Message(self.journey.filled(words))))
                }
                Stop::Goto { line } if gotos == limits::ENTRIES_PER_INPUT => {
                    self.end();
                    return Err(Fault::endless_journey(Some(line)));
                }
                Stop::Goto { .. } => {
                    gotos += 1;
                    self.passed.extend(game.sounds.cue(Cue::StartLevel).filter(|_| is_heard).map(Event::Sound));
                }
                Stop::Locked(_) | Stop::Menu | Stop::End => {
                    self.end();
                    return Ok(());
                }
            }
            self.journey.advance();
        };
        let new = || Engine::new(&game, &game.levels[level], self.engine.seed(), self.options);
        let mut engine = match self.entered.get_mut(&level) {
            Some(kept) => {
                let mut engine = Engine::clone(kept.get_or_insert_with(|| Arc::new(new())));
                engine.skip_opening_inputs();
                engine
            }
            None => new(),
        };
        self.entered.entry(level).or_default();
        self.journey.world.enter(&mut engine, level);
        self.change_to(Some(level), engine, Visit::new(&self.journey.world));
        drive(&mut self.engine, self.level, Cause::Start)
    }

    /// Goes back to the last board of an earlier level. The undo input passes over any that equals the present one.
    fn undo(&mut self, undo: Undo) {
        self.pass_events();
        let (mut trail, present) = (self.trail.clone(), self.engine.board().to_level());
        while let Some((level, mut engine, visit)) = trail.undo() {
            while let Some(state) = engine.pop_state() {
                if undo != Undo::Input || engine.board().to_level() != present {
                    engine.take_generator(&self.engine);
                    self.trail = trail;
                    self.change_to(level, engine, visit);
                    return self.engine.finish_undo(undo, Some(&state));
                }
            }
        }
        self.trail.forget_earlier();
        self.engine.finish_undo(undo, None);
    }

    /// Goes to a position of the present level, and forgets all that undo could go back to.
    pub(crate) fn load(&mut self, state: &State) {
        self.engine.load(state);
        self.passed.clear();
        self.trail.forget_earlier();
        self.has_ended = false;
    }

    /// The place in `Game::levels` of the level that the board belongs to.
    pub(crate) fn level(&self) -> Option<usize> {
        self.level
    }

    /// What the last call did, on every level that it passed.
    #[inline]
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> + Clone {
        self.passed.iter().chain(self.engine.events())
    }

    /// Whether the last call may have changed the board, or gone to another.
    pub(crate) fn changed(&self) -> bool {
        self.has_moved || self.engine.changed()
    }

    /// Whether the last call has put another engine in place.
    pub(crate) fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Whether play has left for a menu, by `quit` or because the game is over.
    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether play has gone on after a win.
    pub(crate) fn has_gone_on(&self) -> bool {
        self.has_gone_on
    }

    pub(crate) fn won(&self) -> bool {
        self.engine.won() && !self.has_ended
    }
}

fn unwatched(engine: &mut Engine, _: Option<usize>, cause: Cause) -> Result<(), Fault> {
    engine.cause(cause, None)
}

/// A level as the player first sees it, which in many games is not as it is drawn.
pub(crate) fn preview(game: &Arc<Game>, level: usize) -> Engine {
    const MOST_TURNS: usize = 30;
    let options = Options { pace: Pace::Stepwise, quiet: true, ..Options::default() };
    let mut engine = Engine::new(game, &game.levels[level], "1", options);
    let (mut result, mut turns) = (engine.start(), 0);
    while result.is_ok() && engine.again_pending() && turns < MOST_TURNS {
        engine.close_message();
        (result, turns) = (engine.again(), turns + 1);
    }
    engine
}
