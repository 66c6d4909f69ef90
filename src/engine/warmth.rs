//! When a level gets its machine code.

use std::sync::{Arc, OnceLock};

use super::native::Native;
use super::sleep::Sleep;
use crate::bytecode::{Program, Shortcut};
use crate::game::Game;

/// Writing the code for a rule takes about half as long as this much work.
const WORK_PER_RULE: u64 = if cfg!(test) { 1 } else { 150 };
/// The code that every level has, counted in rules.
const FIXED_COST: usize = if cfg!(test) { 0 } else { 30 };
/// A larger program would stall a turn while its code was written.
const MOST_RULES: usize = 8_000;

#[derive(Clone)]
pub(super) struct Warmth {
    /// One for all the clones of an engine.
    shared: Arc<OnceLock<Option<Arc<Native>>>>,
    code: Option<Arc<Native>>,
    work_left: u64,
}

impl Warmth {
    pub(super) fn new(program: &Program, is_narrow_avx2: bool) -> Self {
        let rules = program.code.rules.len();
        let is_allowed = [Shortcut::NativeCode, Shortcut::Sleep].into_iter().all(|it| program.shortcuts.allow(it));
        let can_have_code = is_allowed && is_narrow_avx2 && rules <= MOST_RULES;
        let work_left = if can_have_code { (rules + FIXED_COST) as u64 * WORK_PER_RULE } else { u64::MAX };
        Self { shared: Arc::default(), code: None, work_left }
    }

    #[inline(always)]
    pub(super) fn code(&self) -> Option<&Native> {
        self.code.as_deref()
    }

    /// Counts the work of a call. True once the code is worth writing.
    #[inline(always)]
    pub(super) fn is_due(&mut self, work: u64) -> bool {
        self.work_left = self.work_left.saturating_sub(work + 1);
        self.work_left == 0
    }

    #[cold]
    pub(super) fn warm_up(&mut self, game: &Game, program: &Program, sleep: &mut Sleep) {
        if std::mem::replace(&mut self.work_left, u64::MAX) < u64::MAX / 2 {
            self.code = self.shared.get_or_init(|| Native::new(game, program).map(Arc::new)).clone();
            self.code.iter().for_each(|code| sleep.park_only(code.interpreted()));
        }
    }
}
