//! Going back: undo, restart, checkpoints, and the states that players and search keep.

use std::sync::Arc;

use super::{Core, Machine, Stop};
use crate::bits::{self, BLOCK_WORDS, Chunk, Lanes};
use crate::bytecode::{EMPTY_PLANE, Meaning, Program};
use crate::engine::state::{Change, Registers, Snapshot, State};
use crate::engine::{Event, Exit, History, Undo};
use crate::game::{CounterId, Cue, Level, Moves, ObjectId};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// Pushes the board as the turn began on the undo stack.
    #[inline(always)]
    pub(super) fn push_before(&mut self) {
        match self.core.options.history {
            History::Kept => self.core.journal.push(self.lanes, &self.core.before),
            History::Handed => self.hand_over_before(),
            History::Off => {}
        }
    }

    #[inline(never)]
    fn hand_over_before(&mut self) {
        let mut state = self.core.state(self.program);
        state.registers.bring_back(&self.core.before, self.game.prelude.undo_random);
        self.game.keys.iter().for_each(|key| *state.registers.counter(key.counter) = 0);
        self.core.events.push(Event::Saved(state));
    }

    /// Makes `Journal::before` the board again, with what goes with it.
    #[inline(never)]
    pub(super) fn restore_before(&mut self) {
        self.revert();
        self.core.registers.bring_back(&self.core.before, self.game.prelude.undo_random);
        self.core.registers.again = false;
        self.wipe_status();
        if !self.core.registers.leftovers.is_empty() {
            self.clear_leftovers_in_part();
        }
    }

    /// The reference clears movements by the cell count, though a cell takes a word to each five layers, or four.
    fn clear_leftovers_in_part(&mut self) {
        let layout = self.layout;
        let in_fours = self.game.dialect.packs_four_layers;
        let words_per_cell = layout.layers.len().div_ceil(if in_fours { 4 } else { 5 });
        self.core.registers.leftovers.retain(|&leftover| {
            let (bit, cell) = (leftover as usize / layout.cells(), leftover as usize % layout.cells());
            let in_column_order = cell % layout.width * layout.height + cell / layout.width;
            let (layer, movement) = (bit / Moves::COUNT, bit % Moves::COUNT);
            let word = if in_fours { layer / 4 } else { (5 * layer + movement) / 32 };
            in_column_order * words_per_cell + word >= layout.cells()
        });
        self.lay_leftovers();
    }

    /// Notes the movements that late rules have left on the board.
    #[inline(never)]
    pub(super) fn collect_leftovers(&mut self) {
        let Core { board, registers, .. } = &mut *self.core;
        registers.leftovers.clear();
        for plane in self.layout.moves.parts().iter().flat_map(|&part| board.present_of(part).members()) {
            if let Meaning::Movement(layer, index) = self.layout.meanings[plane] {
                let first = (Moves::COUNT * layer.index() + index) * self.layout.cells();
                registers.leftovers.extend(board.cells_of(plane).map(|cell| (first + cell) as u32));
            }
        }
    }

    /// Makes the board's movements those of `Registers::leftovers`.
    #[inline(never)]
    pub(super) fn lay_leftovers(&mut self) {
        outlined!(self, {
            self.empty_planes(self.layout.moves.parts());
            for index in 0..self.core.registers.leftovers.len() {
                let (leftover, cells) = (self.core.registers.leftovers[index] as usize, self.layout.cells());
                let (bit, cell) = (leftover / cells, leftover % cells);
                self.add_cell(self.layout.layers[bit / Moves::COUNT].by_move[bit % Moves::COUNT] as usize, cell);
            }
        });
    }

    /// Whether undo would stop at `Journal::before`, and not skip it as the present state.
    fn before_is_another_state(&self) -> bool {
        self.has_changed() || self.core.registers.in_force.lost != self.core.before.in_force.lost
    }

    #[inline(never)]
    pub(super) fn undo(&mut self) {
        let limit = *self.core.registers.counter(CounterId::UNDO_LIMIT);
        if !self.game.dialect.status_at_once {
            self.core.registers.status = None;
        }
        if self.settings().noundo || limit > 0 && self.core.undos >= limit {
            return;
        }
        while self.core.journal.pop(&mut self.core.before) {
            if self.before_is_another_state() {
                self.core.undos = self.core.undos.saturating_add(1);
                return self.go_back(Undo::Input);
            }
        }
        if self.game.prelude.allow_undo_level {
            self.core.exit = Some(Exit::Undo(Undo::Input));
        }
    }

    /// Goes back to the top of the undo stack, whatever it is, in silence. False if there is none.
    pub(in crate::engine) fn pop(&mut self) -> bool {
        let has_top = self.core.journal.pop(&mut self.core.before);
        if has_top {
            self.restore_before();
        }
        has_top
    }

    /// Undoes to `Journal::before`.
    pub(super) fn go_back(&mut self, undo: Undo) {
        self.restore_before();
        (self.core.changed, self.core.put_off) = (true, None);
        self.sound(Cue::Undo);
        if undo == Undo::Input { self.centre() } else { self.aim() }
    }

    /// Undoes to a state that was handed over. False if undo would skip it.
    pub(in crate::engine) fn undo_to(&mut self, state: &State) -> bool {
        self.core.journal.assign(self.program, &state.board);
        state.registers.save(&mut self.core.before);
        let differs = self.before_is_another_state();
        if differs {
            (self.core.registers.status, self.core.registers.won) = (None, false);
            self.go_back(Undo::Input);
        }
        differs
    }

    #[inline(never)]
    pub(super) fn restart(&mut self) -> Result<(), Stop> {
        if self.settings().norestart {
            return Ok(());
        }
        self.core.registers.save(&mut self.core.before);
        self.push_before();
        (self.core.registers.status, self.core.put_off) = (None, None);
        self.core.changed = true;
        self.reset()?;
        self.aim();
        Ok(())
    }

    /// The turn goes on afterwards, and compares the reset board with the one that it began with.
    #[inline(never)]
    pub(super) fn restart_by_command(&mut self, in_reset: bool) -> Result<(), Stop> {
        self.announce();
        self.push_before();
        if in_reset {
            return Ok(());
        }
        let mut outer = std::mem::take(&mut self.core.scratch.outer);
        self.core.journal.describe(self.program, &mut outer.changes);
        outer.restorable.copy_from(&self.core.before);
        let reset = self.reset();
        self.core.journal.assign(self.program, &outer.changes);
        self.core.before.copy_from(&outer.restorable);
        self.core.scratch.outer = outer;
        reset
    }

    fn reset(&mut self) -> Result<(), Stop> {
        let core = &mut *self.core;
        let (changes, restorable) = match core.registers.checkpoint.as_deref() {
            Some(Snapshot { changes, restorable }) => (&changes[..], restorable),
            None => (&[][..], &core.start),
        };
        core.journal.assign(self.program, changes);
        core.before.copy_from(restorable);
        (core.registers.ticks, core.undos) = (0, 0);
        *core.registers.counter(CounterId::SECONDS) = 0;
        if !core.options.quiet {
            core.events.push(Event::Restarted);
        }
        self.restore_before();
        self.sound(Cue::Restart);
        self.open(true)?;
        self.centre_if_smooth();
        self.core.queue.clear();
        Ok(())
    }

    /// Makes the board, which has been committed, the restart point.
    #[inline(never)]
    pub(super) fn set_checkpoint(&mut self) {
        let core = &mut *self.core;
        let mut checkpoint = core.scratch.spare_checkpoint.take().unwrap_or_default();
        let Snapshot { changes, restorable } = Arc::make_mut(&mut checkpoint);
        core.journal.describe(self.program, changes);
        restorable.copy_from(&core.start);
        core.registers.save(restorable);
        restorable.draws = if self.game.prelude.undo_random { restorable.draws } else { 0 };
        core.scratch.spare_checkpoint = core.registers.checkpoint.replace(checkpoint);
        if !core.options.quiet {
            core.events.push(Event::Checkpoint);
        }
    }

    /// Takes back the turn that a fault has stopped.
    #[cold]
    pub(in crate::engine) fn abandon_turn(&mut self) {
        if self.core.blame.is_some() {
            self.core.blame = None;
            self.core.detailed = false;
        }
        if self.core.fault.as_ref().is_none_or(|fault| fault.kind != crate::engine::FaultKind::EndlessAgain) {
            self.restore_before();
        }
        self.core.registers.again = false;
        self.forget_cause();
        self.core.marks.clear();
        self.core.queue.clear();
        self.core.sleep.wake_all();
        self.lay_leftovers();
    }

    pub(in crate::engine) fn load(&mut self, state: &State) {
        self.core.journal.assign(self.program, &state.board);
        self.revert();
        self.core.journal.forget_stack();
        self.set_registers(&state.registers);
    }

    /// Pushes `stack` on the undo stack, below the `present` position.
    pub(in crate::engine) fn push_states(&mut self, stack: &[State], present: &State) {
        for state in stack {
            self.core.journal.assign(self.program, &state.board);
            state.registers.save(&mut self.core.before);
            self.push_before();
        }
        self.core.journal.assign(self.program, &present.board);
        self.revert();
    }

    pub(in crate::engine) fn resume(&mut self, board: &Level, counters: &[i32], origin: (usize, usize)) {
        let layout = self.layout;
        let planes = layout.draw(board, layout.object_planes.end);
        for plane in layout.object_planes.clone() {
            self.put_plane(layout.object_of(plane), &bits::words(&planes)[plane * layout.words()..][..layout.words()]);
        }
        let registers = &mut self.core.registers;
        registers.counters.iter_mut().zip(counters).for_each(|(counter, saved)| *counter = *saved);
        (registers.in_force.origin, registers.in_force.lost) = ((origin.0 as u16, origin.1 as u16), None);
        registers.again = false;
        self.set_checkpoint();
        self.centre();
    }

    #[inline(always)]
    pub(in crate::engine) fn set_registers(&mut self, registers: &Registers) {
        self.core.registers.clone_from(registers);
        self.core.put_off = None;
        if self.program.code.leaks {
            self.lay_leftovers();
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn put_plane(&mut self, object: ObjectId, words: &[u64]) {
        let plane = self.layout.plane_of(object);
        if plane == EMPTY_PLANE {
            return;
        }
        for block in 0..self.blocks() {
            let chunk = Chunk(std::array::from_fn(|word| words.get(block * BLOCK_WORDS + word).copied().unwrap_or(0)));
            self.replace(plane, block, self.lanes.load(&chunk));
        }
        self.core.journal.commit(&self.core.board.chunks);
    }

    #[inline(always)]
    pub(in crate::engine) fn rewind(&mut self) {
        let core = &mut *self.core;
        core.journal.recall_top();
        core.registers.clone_from(&core.marked);
        self.revert();
        if self.program.code.leaks {
            self.lay_leftovers();
        }
    }
}

impl Core {
    pub(in crate::engine) fn state(&self, program: &Program) -> State {
        let mut board = Vec::<Change>::new();
        self.journal.describe(program, &mut board);
        State { board, registers: self.registers.clone() }
    }

    #[inline]
    pub(in crate::engine) fn mark(&mut self) {
        self.journal.mark();
        self.marked.clone_from(&self.registers);
    }
}
