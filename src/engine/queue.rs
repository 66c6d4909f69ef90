//! The commands that a turn's rules have asked for, and the sounds that its changes have earned.

use crate::game::{Command, Effect, LineId, SeedId};

/// An ordered list in which no command repeats another.
#[derive(Clone, Default)]
pub(super) struct Queue {
    entries: Vec<(Command, LineId)>,
    /// One bit to each `Effect` of the entries.
    effects: u32,
}

impl Queue {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.effects = 0;
    }

    #[inline(always)]
    pub(super) fn has(&self, effect: Effect) -> bool {
        self.effects & 1 << effect as u32 != 0
    }

    #[inline(always)]
    pub(super) fn has_message(&self) -> bool {
        self.entries.iter().any(|(command, _)| matches!(command, Command::Message(_)))
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[(Command, LineId)] {
        &self.entries
    }

    #[inline]
    pub(super) fn first(&self, effect: Effect) -> Option<(Command, LineId)> {
        self.entries.iter().copied().find(|(command, _)| command.effect() == effect)
    }

    /// Whether a turn ends here by `undo`, `goto` or `link`, whatever else is queued.
    #[inline(always)]
    pub(super) fn leaves(&self) -> bool {
        self.effects & (1 << Effect::Undo as u32 | 1 << Effect::Goto as u32 | 1 << Effect::Link as u32) != 0
    }

    /// Whether a line with these effects can still add its commands.
    #[inline(always)]
    pub(super) fn takes(&self, effects: u32) -> bool {
        !(self.has(Effect::Cancel) || self.has(Effect::Restart) && effects & 1 << Effect::Cancel as u32 == 0)
    }

    /// Returns whether the command is new.
    #[inline(always)]
    pub(super) fn add(&mut self, id: LineId, command: Command) -> bool {
        let is_new = !self.entries.iter().any(|&(queued, _)| command.repeats(queued));
        if is_new {
            self.effects |= 1 << command.effect() as u32;
            self.entries.push((command, id));
        }
        is_new
    }
}

#[derive(Clone, Default)]
pub(super) struct SoundRecord {
    pub(super) blocked: Vec<SeedId>,
    pub(super) moved: Vec<SeedId>,
    /// The planes that rules have added to and taken from, 64 to an entry. Empty if no sound depends on them.
    pub(super) created: Vec<u64>,
    pub(super) destroyed: Vec<u64>,
}

impl SoundRecord {
    /// A rigid retry keeps what was blocked.
    pub(super) fn clear_all_but_blocked(&mut self, keeps_moved: bool) {
        if !keeps_moved {
            self.moved.clear();
        }
        self.created.fill(0);
        self.destroyed.fill(0);
    }
}

pub(super) fn push_new(seeds: &mut Vec<SeedId>, seed: SeedId) {
    if !seeds.contains(&seed) {
        seeds.push(seed);
    }
}
