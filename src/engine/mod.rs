//! Plays turns: a level's bytecode, run on bit-planes.

#[cfg(test)]
mod agreement_tests;
mod board;
mod fault;
mod input;
mod journal;
mod machine;
#[cfg(target_arch = "x86_64")]
mod native;
mod observer;
mod options;
#[cfg(test)]
mod plain;
mod queue;
mod sleep;
mod state;
mod state_text;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(target_arch = "x86_64")]
mod warmth;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use board::{Board, View};
pub use fault::Fault;
pub(crate) use fault::FaultKind;
pub(crate) use input::Cause;
pub use input::{BadMove, Input};
use machine::{Core, Machine, Stop};
pub(crate) use observer::{Observer, TurnKind};
pub(crate) use options::{Event, History, Options, Pace};
pub(crate) use state::{Change, Exit, InForce, Loss, Outcome, Registers, Snapshot, State, Undo};

#[cfg(target_arch = "x86_64")]
use crate::bits::Avx2;
use crate::bits::{BLOCK_WORDS, Baseline, Lanes};
use crate::bytecode::{Program, Shortcut, Shortcuts};
use crate::game::{Camera, CounterId, Game, Level, LineId, ObjectId, Query, Selector, Settings};

/// One level in play.
#[derive(Clone)]
pub(crate) struct Engine {
    game: Arc<Game>,
    program: Arc<Program>,
    level: Arc<Level>,
    seed: Arc<str>,
    variant: Variant,
    #[cfg(target_arch = "x86_64")]
    warmth: warmth::Warmth,
    core: Core,
}

/// Which compiled form of the machine runs this level.
#[derive(Clone, Copy)]
enum Variant {
    Narrow,
    Wide,
    #[cfg(target_arch = "x86_64")]
    NarrowAvx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    WideAvx2(Avx2),
}

impl Variant {
    fn choose(wide: bool, shortcuts: Shortcuts) -> Self {
        if !wide {
            Shortcut::NarrowBoards.taken();
        }
        if shortcuts.allow(Shortcut::Vectors) {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = Avx2::detect() {
                Shortcut::Vectors.taken();
                return if wide { Self::WideAvx2(avx2) } else { Self::NarrowAvx2(avx2) };
            }
        }
        if wide { Self::Wide } else { Self::Narrow }
    }
}

/// Evaluates `$body` with `$machine` bound to the engine's variant of the machine.
macro_rules! run {
    ($engine:ident, $observer:expr, |$machine:ident| $body:expr) => {
        match $engine.variant {
            Variant::Narrow => run!($engine, $observer, Baseline, false, $machine, $body),
            Variant::Wide => run!($engine, $observer, Baseline, true, $machine, $body),
            #[cfg(target_arch = "x86_64")]
            Variant::NarrowAvx2(lanes) => run!($engine, $observer, lanes, false, $machine, $body),
            #[cfg(target_arch = "x86_64")]
            Variant::WideAvx2(lanes) => run!($engine, $observer, lanes, true, $machine, $body),
        }
    };
    ($engine:ident, $observer:expr, $lanes:expr, $wide:literal, $machine:ident, $body:expr) => {{
        let (game, program, core) = (&*$engine.game, &*$engine.program, &mut $engine.core);
        let observer: Option<&mut dyn Observer> = $observer;
        let $machine = &mut Machine::<_, $wide> {
            // The code does not note what rules create and destroy.
            #[cfg(target_arch = "x86_64")]
            native: $engine.warmth.code().filter(|_| observer.is_none() && !core.hears_rules()),
            lanes: $lanes,
            game,
            program,
            layout: &program.layout,
            core,
            observer,
        };
        $lanes.enter(
            #[inline(always)]
            || $body,
        )
    }};
}

// After the macro, which it uses.
mod onward;

impl Engine {
    /// Sets the level up as drawn. `start` comes next.
    pub(crate) fn new(game: &Arc<Game>, level: &Level, seed: &str, options: Options) -> Self {
        Self::with_shortcuts(
            game,
            level,
            seed,
            options,
            if options.general { Shortcuts::GENERAL } else { Shortcuts::ALL },
        )
    }

    fn with_shortcuts(game: &Arc<Game>, level: &Level, seed: &str, options: Options, shortcuts: Shortcuts) -> Self {
        let program = Program::new(game, level, shortcuts);
        let wide = program.layout.blocks > 1 || !shortcuts.allow(Shortcut::NarrowBoards);
        let variant = Variant::choose(wide, shortcuts);
        Self {
            core: Core::new(game, level, &program, seed, options, wide),
            #[cfg(target_arch = "x86_64")]
            warmth: warmth::Warmth::new(&program, matches!(variant, Variant::NarrowAvx2(_))),
            game: Arc::clone(game),
            program: Arc::new(program),
            level: Arc::new(level.clone()),
            seed: seed.into(),
            variant,
        }
    }

    /// An engine at the same position, with other options and an empty undo stack. It stays general if this one is.
    pub(crate) fn with_options(&self, mut options: Options) -> Self {
        if options.general && !self.core.options.general {
            let mut engine = self.like(options);
            engine.load(&self.state());
            return engine;
        }
        options.general = self.core.options.general;
        let mut engine = self.clone();
        engine.core.set_options(&self.game, options);
        engine.core.journal.forget_stack();
        engine
    }

    /// Gets the level's machine code now, if it can have any. Clones that are made afterwards have it too.
    pub(crate) fn warm_up(&mut self) {
        #[cfg(target_arch = "x86_64")]
        self.warmth.warm_up(&self.game, &self.program, &mut self.core.sleep);
    }

    /// Plays `startlevel`, the opening turn and the level's own `input`.
    pub(crate) fn start(&mut self) -> Result<(), Fault> {
        self.cause(Cause::Start, None)
    }

    /// Any of `start`, `play` and `again`, or a return from a linked level.
    pub(crate) fn cause(&mut self, cause: Cause, observer: Option<&mut dyn Observer>) -> Result<(), Fault> {
        let is_watched = observer.is_some();
        if let Some(observer) = &observer {
            self.core.show_matches(&self.program, observer.wants_matches());
        }
        let result = match cause {
            Cause::Start if !self.core.opening_inputs.is_empty() => self.start_with_inputs(observer),
            _ => self.serve(cause, observer),
        };
        if is_watched {
            self.core.show_matches(&self.program, false);
        }
        result
    }

    /// After a fault the board is as it was before the failed turn. A won level ignores input.
    #[inline]
    pub(crate) fn play(&mut self, input: Input) -> Result<(), Fault> {
        self.serve(Cause::Input(input), None)
    }

    /// At `Pace::Stepwise`: runs the pending `again` turn. At `Pace::Settled`, the whole chain.
    pub(crate) fn again(&mut self) -> Result<(), Fault> {
        self.serve(Cause::Again, None)
    }

    /// Does `cause`, and tells `observer` how it goes.
    pub(crate) fn observe(&mut self, cause: Cause, observer: &mut dyn Observer) -> Result<(), Fault> {
        self.cause(cause, Some(observer))
    }

    #[inline]
    fn serve(&mut self, cause: Cause, observer: Option<&mut dyn Observer>) -> Result<(), Fault> {
        match self.attempt(cause, observer) {
            Ok(()) => Ok(()),
            Err(Stop) => Err(self.abandon_turn()),
        }
    }

    fn attempt(&mut self, cause: Cause, observer: Option<&mut dyn Observer>) -> Result<(), Stop> {
        #[cfg(target_arch = "x86_64")]
        if self.warmth.is_due(self.core.work) {
            self.warm_up();
        }
        self.begin_call();
        run!(self, observer, |machine| match cause {
            Cause::Start => machine.start(),
            Cause::Input(input) => machine.play(input),
            Cause::Again => machine.again(),
            Cause::Return => machine.come_back(),
        })
    }

    #[inline(always)]
    fn begin_call(&mut self) {
        if !self.core.events.is_empty() {
            self.core.events.clear();
        }
        (self.core.changed, self.core.was_taken_back, self.core.work, self.core.exit) = (false, false, 0, None);
    }

    #[cold]
    fn abandon_turn(&mut self) -> Fault {
        run!(self, None, |machine| machine.abandon_turn());
        self.core.fault.take().expect("a stop comes with its fault")
    }

    /// At `Pace::Stepwise`: does the win test that a message put off.
    pub(crate) fn close_message(&mut self) {
        self.begin_call();
        run!(self, None, |machine| machine.close_message());
    }

    /// At `Pace::Stepwise`: sets `seconds`, which loses the level if it has reached `time_limit`.
    pub(crate) fn set_clock(&mut self, seconds: i32) {
        *self.core.registers.counter(CounterId::SECONDS) = seconds;
        run!(self, None, |machine| machine.check_limits());
    }

    /// Whether the win conditions hold now.
    pub(crate) fn conditions_hold(&mut self) -> bool {
        run!(self, None, |machine| machine.conditions_hold())
    }

    /// Plays `moves`, and returns whether the last of them wins and no earlier one wins or leaves the level.
    pub(crate) fn win_with(&mut self, moves: &[Input]) -> bool {
        moves.iter().all(|&input| !self.won() && self.play(input).is_ok() && self.core.exit.is_none()) && self.won()
    }

    /// The line of each rule that can fire on this level.
    pub(crate) fn live_lines(&self) -> impl Iterator<Item = LineId> {
        self.program.code.rules.iter().map(|rule| rule.line)
    }

    /// The level's bytecode, with each run of instructions under the source line that it came from.
    pub(crate) fn bytecode(&self, script: &str) -> String {
        self.program.listing(&self.game, script)
    }
}

/// Reading the position.
impl Engine {
    pub(crate) fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn seed(&self) -> &str {
        &self.seed
    }

    pub(crate) fn board(&self) -> &Board {
        &self.core.board
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.core.events
    }

    /// Whether the last call changed the board or a counter.
    pub(crate) fn changed(&self) -> bool {
        self.core.changed
    }

    /// How much the last call did, in the units of `limits::WORK_PER_TURN`.
    #[cfg(test)]
    pub(crate) fn work(&self) -> u64 {
        self.core.work
    }

    pub(crate) fn won(&self) -> bool {
        self.core.registers.won
    }

    #[inline]
    pub(crate) fn outcome(&self) -> Outcome {
        match (self.core.exit, self.core.registers.in_force.lost) {
            _ if self.won() => Outcome::Won,
            (Some(exit), _) => Outcome::Left(exit),
            (None, Some(_)) => Outcome::Lost,
            (None, None) => Outcome::On,
        }
    }

    /// Those in force.
    pub(crate) fn settings(&self) -> Cow<'_, Settings> {
        self.game.settings(&self.core.registers.in_force.settings)
    }

    /// The words of the loss, if the level is lost.
    pub(crate) fn lost(&self) -> Option<String> {
        let limit = self.counter(CounterId::MOVE_LIMIT);
        Some(match self.core.registers.in_force.lost? {
            Loss::Rule(text) => self.game.rules.text(text).filled(|counter| self.counter(counter)),
            Loss::Limit if limit > 0 && self.counter(CounterId::MOVES) >= limit => "Out of moves".into(),
            Loss::Limit => "Out of time".into(),
        })
    }

    pub(crate) fn again_pending(&self) -> bool {
        self.core.registers.again
    }

    pub(crate) fn counter(&self, counter: CounterId) -> i32 {
        self.core.registers.counters[counter.index()]
    }

    /// The line under the board, if the game has one.
    pub(crate) fn status(&self) -> Option<String> {
        let is_shown = self.game.prelude.status_line.is_some() || !self.game.dialect.status_at_once;
        let commanded = self.core.registers.status.filter(|_| is_shown).map(|text| self.game.rules.text(text));
        Some(commanded.or(self.game.prelude.status_line.as_ref())?.filled(|counter| self.counter(counter)))
    }

    /// The viewport's top left cell, as if just aimed. A smooth camera glides towards it.
    pub(crate) fn origin(&self) -> (usize, usize) {
        let width = self.board().width();
        let player = self.cells_with(&self.game.player).map(|cell| (cell % width, cell / width)).min();
        let (x, y) = match (self.settings().camera(), player) {
            (Camera::Whole, _) => (0, 0),
            (Camera::Smooth(_), _) | (_, None) => self.core.registers.in_force.origin,
            (camera, Some(player)) => machine::camera::origin_for(camera, &self.program.layout, player, None),
        };
        (x.into(), y.into())
    }

    pub(crate) fn view(&self) -> View {
        let ((x, y), board) = (self.origin(), self.board());
        let (width, height) = self.settings().camera().size().unwrap_or((usize::MAX, usize::MAX));
        View {
            x,
            y,
            width: width.min(board.width().saturating_sub(x)),
            height: height.min(board.height().saturating_sub(y)),
        }
    }

    /// The number of cells that have A, and the number of those that have B too.
    pub(crate) fn count(&self, query: &Query) -> (usize, usize) {
        let is_on = |cell| query.on.as_ref().is_none_or(|on| on.holds(|object| self.board().has(object, cell)));
        self.cells_with(&query.subject).fold((0, 0), |(all, on), cell| (all + 1, on + usize::from(is_on(cell))))
    }

    fn cells_with<'a>(&'a self, selector: &'a Selector) -> impl Iterator<Item = usize> + 'a {
        (0..self.program.layout.cells().div_ceil(64))
            .flat_map(move |word| crate::bits::ones(self.board().selected(selector, word), word * 64))
    }
}

/// Saving and loading positions.
impl Engine {
    pub(crate) fn state(&self) -> State {
        self.core.state(&self.program)
    }

    /// Takes on the whole of `state`, and empties the undo stack.
    pub(crate) fn load(&mut self, state: &State) {
        self.begin_call();
        run!(self, None, |machine| machine.load(state));
    }

    /// Like `load`, with these states as the undo stack, from its bottom.
    pub(crate) fn load_with_stack(&mut self, stack: &[State], state: &State) {
        self.load(state);
        run!(self, None, |machine| machine.push_states(stack, state));
    }

    /// Other random choices from the same position.
    pub(crate) fn reseed(&mut self, seed: &str) {
        (self.seed, self.core.dice) = (seed.into(), crate::random::Dice::new(seed));
    }

    /// Takes on the part of `state` that undo brings back, and plays `undo`. Returns false, and does nothing, if undo
    /// would skip it.
    pub(crate) fn restore(&mut self, state: &State) -> bool {
        self.begin_call();
        run!(self, None, |machine| machine.undo_to(state))
    }

    /// For a saved checkpoint, before `resume`. Each id in it must be one of the game's.
    pub(crate) fn set_in_force(&mut self, in_force: InForce) {
        self.core.registers.in_force = in_force;
    }

    /// Continues from a saved checkpoint: `board` becomes the board and the restart point. Needs `Options::general`
    /// unless the board came from play of this very level.
    pub(crate) fn resume(&mut self, board: &Level, counters: &[i32], origin: (usize, usize)) {
        run!(self, None, |machine| machine.resume(board, counters, origin));
    }
}

/// For search, which packs states in its own way.
impl Engine {
    pub(crate) fn registers(&self) -> &Registers {
        &self.core.registers
    }

    pub(crate) fn set_registers(&mut self, registers: &Registers) {
        run!(self, None, |machine| machine.set_registers(registers));
    }

    /// Replaces an object's plane, at little cost if it is the same. Without `Options::general` the resulting board
    /// must be one that play of this level could reach, as far as constant and impossible objects go.
    pub(crate) fn put_plane(&mut self, object: ObjectId, words: &[u64]) {
        run!(self, None, |machine| machine.put_plane(object, words));
    }

    /// Remembers the present state for `rewind`. Needs `History::Off`.
    pub(crate) fn mark(&mut self) {
        self.core.mark();
    }

    /// Like `mark`, for `for_each_change` alone.
    #[inline]
    pub(crate) fn mark_board(&mut self) {
        self.core.journal.mark();
    }

    /// Each word of an object's plane that differs from the mark, once: the object, the word's place, old XOR new.
    #[inline]
    pub(crate) fn for_each_change(&self, mut visit: impl FnMut(ObjectId, usize, u64)) {
        let (journal, layout) = (&self.core.journal, &*self.program.layout);
        for index in 0..journal.unsaved.busy_words() {
            for slot in journal.unsaved.part(index).members() {
                let (plane, block) =
                    if layout.blocks == 1 { (slot, 0) } else { (slot / layout.blocks, slot % layout.blocks) };
                let flips = (journal.before[slot] ^ journal.top[slot]).0;
                let busy = flips.iter().rfold(0, |busy, &word| busy << 1 | u64::from(word != 0));
                for word in crate::bits::ones(busy, 0) {
                    visit(layout.object_of(plane), block * BLOCK_WORDS + word, flips[word % BLOCK_WORDS]);
                }
            }
        }
    }

    /// Whether the last turn was not taken back, and ended with no change and no command that decides anything.
    pub(crate) fn was_idle(&self) -> bool {
        let core = &self.core;
        !(core.changed || core.was_taken_back)
            && core.exit.is_none()
            && core.queue.entries().iter().all(|(command, _)| command.effect().is_idle())
    }

    /// The objects whose planes have been written since the mark, if only to be put back. Some may come twice.
    pub(crate) fn written(&self) -> impl Iterator<Item = ObjectId> {
        let layout = &*self.program.layout;
        self.core.journal.unsaved.iter().map(|slot| layout.object_of(slot / layout.blocks))
    }

    /// Goes back to the mark, at a cost that follows what changed. The mark stays.
    pub(crate) fn rewind(&mut self) {
        run!(self, None, |machine| machine.rewind());
    }
}
