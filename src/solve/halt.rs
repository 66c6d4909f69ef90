//! Ends the set-up of a search when its caller's time is up.

use std::cell::Cell;

/// Asked often; true ends the work under way.
pub(crate) type Halt<'a> = &'a dyn Fn() -> bool;

/// Words of cells that are worked on between one question and the next.
const WORK_BETWEEN_QUESTIONS: usize = 1 << 16;

/// Asks a `Halt` as work mounts up. Once it has said yes, loops end early and what they leave must be thrown away.
pub(super) struct Meter<'a> {
    halt: Halt<'a>,
    work: Cell<usize>,
    has_halted: Cell<bool>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(halt: Halt<'a>) -> Self {
        Self { halt, work: Cell::new(0), has_halted: Cell::new(false) }
    }

    /// Whether to go on and do so much more.
    pub(super) fn allows(&self, work: usize) -> bool {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() >= WORK_BETWEEN_QUESTIONS && !self.has_halted() {
            self.work.set(0);
            self.has_halted.set((self.halt)());
        }
        !self.has_halted()
    }

    pub(super) fn has_halted(&self) -> bool {
        self.has_halted.get()
    }
}
