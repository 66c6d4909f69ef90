//! The machine that runs bytecode.
//!
//! It is compiled once for each kind of `Lanes`, and once each for boards of one block and for `WIDE` ones. Code
//! that computes on blocks is either inlined or wrapped in `outlined!`, so that it gets the lanes' instructions.

/// A method's body, as a function of its own that is compiled for the machine's lanes.
macro_rules! outlined {
    ($machine:ident, $body:expr) => {
        $machine.lanes.enter(
            #[inline(always)]
            || $body,
        )
    };
}

pub(super) mod camera;
mod commands;
mod draw;
mod exits;
mod flow;
mod found;
mod full;
mod gaps;
mod history;
mod input;
mod matches;
mod movement;
mod movers;
#[cfg(target_arch = "x86_64")]
mod native;
mod phase;
mod radius;
mod rewrite;
mod rows;
mod rule;
mod scan;
mod script;
mod select;
mod turn;
mod write;

use super::board::Board;
use super::fault::{Blame, Fault, FaultKind};
use super::journal::Journal;
use super::queue::{Queue, SoundRecord};
use super::sleep::{Sleep, Trail};
use super::state::{Exit, Registers, Restorable, Snapshot};
use super::{Event, Input, Observer, Options};
use crate::bits::Lanes;
use crate::bytecode::{Layout, Program, Shortcut};
use crate::game::{CounterKind, Cue, Game, Level, LineId, Settings};
use crate::random::Dice;

pub(super) struct Machine<'a, 'o, L, const WIDE: bool> {
    pub(super) lanes: L,
    pub(super) game: &'a Game,
    pub(super) program: &'a Program,
    pub(super) layout: &'a Layout,
    pub(super) core: &'a mut Core,
    pub(super) observer: Option<&'a mut (dyn Observer + 'o)>,
    #[cfg(target_arch = "x86_64")]
    pub(super) native: Option<&'a super::native::Native>,
}

/// Play cannot go on. `Core::fault` says why.
pub(super) struct Stop;

/// All of an engine that changes.
#[derive(Clone)]
pub(super) struct Core {
    pub(super) options: Options,
    pub(super) board: Board,
    pub(super) registers: Registers,
    pub(super) journal: Journal,
    pub(super) events: Vec<Event>,
    /// Whether the present call has changed the board or a counter.
    pub(super) changed: bool,
    /// Whether the last call has cancelled a turn, or begun one anew.
    pub(super) was_taken_back: bool,
    pub(super) fault: Option<Fault>,
    /// How the present call has left the level, if it has.
    pub(super) exit: Option<Exit>,
    /// What is played as the level starts.
    pub(super) opening_inputs: Vec<Input>,
    pub(super) dice: Dice,
    pub(super) sleep: Sleep,
    trail: Trail,
    pub(super) queue: Queue,
    sounds: SoundRecord,
    marks: movers::Marks,
    scratch: Scratch,
    /// What goes with `Journal::before`.
    before: Restorable,
    /// What goes with the level as drawn.
    pub(super) start: Restorable,
    /// The level is as it was once left, so it opens with a turn whatever the prelude says.
    pub(super) is_revisited: bool,
    /// What goes with `Journal::top`, in search.
    marked: Registers,
    /// The rigid numbers that are banned in this turn.
    banned: Vec<u32>,
    /// Whether each match is taken by itself, for an observer or a `Blame`.
    detailed: bool,
    /// Whether rules are kept from sleeping.
    never_sleeps: bool,
    blame: Option<Blame>,
    /// The caps that have been reported, each by its first rule.
    warned: Vec<(FaultKind, usize)>,
    /// The line that last asked for `again`.
    asked_again: Option<LineId>,
    pub(super) work: u64,
    /// The `work` at which the present turn is stopped.
    work_limit: u64,
    calls: u32,
    /// Where the last `gosub` that was queued leads, with its line.
    pending_call: Option<(usize, LineId)>,
    /// How many `repeat`s of a flow are under way.
    depth: usize,
    /// The entry that a `link` would lead to in this turn.
    link: Option<usize>,
    /// The cell that the plane of `local_radius` is laid round.
    near: Option<(usize, usize)>,
    undos: i32,
    /// Whether a message has put off the win test, and if so whether a `win` command came with it.
    put_off: Option<bool>,
    /// False if the last turn is known to have left a win condition unmet.
    may_win: bool,
    /// By win condition, the block that last settled it, which is the best place to look first.
    win_hints: Vec<usize>,
}

/// Buffers that are kept only so that a turn need not allocate.
#[derive(Clone, Default)]
struct Scratch {
    found: found::Found,
    matches: found::Matches,
    movers: Vec<movers::Mover>,
    /// Shaped like the board, for what `Way::DrawsAtOnce` has drawn. Empty between uses.
    drawn: Vec<crate::bits::Chunk>,
    /// The blocks that held a player as the turn began, for `require_player_movement`.
    players: Vec<(usize, crate::bits::Chunk)>,
    /// The rules of a random group that match, each with its number of matches.
    candidates: Vec<(usize, u64)>,
    /// The board before a turn that restarts.
    outer: Snapshot,
    /// A checkpoint that has been replaced, to be written over by the next.
    spare_checkpoint: Option<std::sync::Arc<Snapshot>>,
}

impl Core {
    pub(super) fn new(game: &Game, level: &Level, program: &Program, seed: &str, options: Options, wide: bool) -> Self {
        let mut registers =
            Registers { counters: game.counters.iter().map(|c| c.start).collect(), ..Registers::default() };
        level.counters.iter().for_each(|&(counter, value)| *registers.counter(counter) = value);
        game.counters_where(|it| it.kind == CounterKind::Level)
            .for_each(|(id, _)| *registers.counter(id) = level.number as i32);
        let counters = registers.writable(game.restored_counters()).to_vec();
        let start = Restorable { counters, ..Restorable::default() };
        let mut core = Self {
            options,
            board: Board::new(program, wide),
            marked: registers.clone(),
            registers,
            journal: Journal::new(program),
            events: Vec::new(),
            changed: false,
            was_taken_back: false,
            fault: None,
            exit: None,
            opening_inputs: level.inputs.as_deref().and_then(|moves| Input::parse_all(moves).ok()).unwrap_or_default(),
            dice: Dice::new(seed),
            sleep: Sleep::new(program),
            trail: if wide { Trail::new(program.code.rules.len()) } else { Trail::default() },
            queue: Queue::default(),
            sounds: SoundRecord::default(),
            marks: movers::Marks::default(),
            scratch: Scratch::default(),
            before: start.clone(),
            start,
            is_revisited: false,
            banned: Vec::new(),
            detailed: false,
            never_sleeps: !program.shortcuts.allow(Shortcut::Sleep),
            blame: None,
            warned: Vec::new(),
            asked_again: None,
            work: 0,
            work_limit: 0,
            calls: 0,
            pending_call: None,
            depth: 0,
            link: None,
            near: None,
            undos: 0,
            put_off: None,
            may_win: true,
            win_hints: vec![0; game.win_conditions.len()],
        };
        core.set_options(game, options);
        core
    }

    pub(super) fn set_options(&mut self, game: &Game, options: Options) {
        self.options = options;
        let listens = !(options.quiet || game.sounds.create.is_empty() && game.sounds.destroy.is_empty());
        let planes = vec![0; if listens { self.board.flags.len() } else { 0 }];
        self.sounds = SoundRecord { created: planes.clone(), destroyed: planes, ..SoundRecord::default() };
    }

    /// Whether a sound depends on what rules create or destroy.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn hears_rules(&self) -> bool {
        !self.sounds.created.is_empty()
    }

    /// Turns the shortcuts that hide matches off, or on again.
    pub(super) fn show_matches(&mut self, program: &Program, shown: bool) {
        self.detailed = shown;
        self.never_sleeps = shown || !program.shortcuts.allow(Shortcut::Sleep);
        if shown {
            self.sleep.wake_all();
        }
    }
}

impl<'a, L: Lanes, const WIDE: bool> Machine<'a, '_, L, WIDE> {
    #[inline(always)]
    fn settings(&self) -> std::borrow::Cow<'a, Settings> {
        self.game.settings(&self.core.registers.in_force.settings)
    }

    /// To a plane.
    #[inline(always)]
    fn blocks(&self) -> usize {
        if WIDE { self.layout.blocks } else { 1 }
    }

    #[inline(always)]
    fn allows(&self, shortcut: Shortcut) -> bool {
        !cfg!(test) || self.program.shortcuts.allow(shortcut)
    }

    #[inline(always)]
    fn observe(&mut self, tell: impl FnOnce(&mut dyn Observer, &Board)) {
        if let Some(observer) = &mut self.observer {
            tell(*observer, &self.core.board);
        }
    }

    /// One draw among `count` items.
    fn draw(&mut self, count: u64) -> u64 {
        let Core { dice, registers, .. } = &mut *self.core;
        registers.draws += 1;
        dice.draw(registers.draws - 1, count)
    }

    #[inline(always)]
    fn sound(&mut self, cue: Cue) {
        if !self.core.options.quiet {
            self.core.events.extend(self.game.sounds.cue(cue).map(Event::Sound));
        }
    }

    #[cold]
    fn stop(&mut self, kind: FaultKind, line: impl Into<Option<LineId>>) -> Stop {
        self.core.fault = Some(Fault::new(self.game, kind, line.into().into_iter().collect(), Vec::new()));
        Stop
    }

    /// Starts to note which lines change which cells. False if that is being noted already.
    #[cold]
    fn start_blame(&mut self) -> bool {
        let called = self.core.blame.is_none();
        self.core.blame.get_or_insert_default();
        self.core.detailed = true;
        called
    }

    /// Stops noting, and gives what was noted as a fault.
    #[cold]
    fn finish_blame(&mut self, kind: FaultKind, chief: Option<LineId>) -> Fault {
        let Blame { lines, cells } = self.core.blame.take().unwrap_or_default();
        self.core.detailed = self.observer.as_ref().is_some_and(|observer| observer.wants_matches());
        let lines = chief.into_iter().chain(lines.into_iter().filter(|&line| Some(line) != chief)).collect();
        let width = self.layout.width;
        Fault::new(self.game, kind, lines, cells.into_iter().map(|cell| (cell % width, cell / width)).collect())
    }
}
