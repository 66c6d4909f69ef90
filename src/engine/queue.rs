//! The commands that a turn's rules have asked for, and the sounds that its changes have earned.

use crate::game::{Command, Line, LineId, SeedId};

/// An ordered list with no command twice.
#[derive(Clone, Default)]
pub(super) struct Queue {
    entries: Vec<(Command, LineId)>,
    held: u32,
}

#[inline(always)]
fn flag(command: Command) -> u32 {
    1 << match command {
        Command::Cancel => 0,
        Command::Checkpoint => 1,
        Command::Restart => 2,
        Command::Win => 3,
        Command::Again => 4,
        Command::Message => 5,
        Command::NoSave => 6,
        Command::Status => 7,
        Command::Lose => 8,
        Command::Sfx(number) => 9 + u32::from(number),
    }
}

impl Queue {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.held = 0;
    }

    #[inline(always)]
    pub(super) fn has(&self, command: Command) -> bool {
        self.held & flag(command) != 0
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[(Command, LineId)] {
        &self.entries
    }

    pub(super) fn line_of(&self, command: Command) -> Option<LineId> {
        self.entries.iter().find(|(queued, _)| *queued == command).map(|&(_, line)| line)
    }

    /// Adds a line's commands, and returns those that were new.
    pub(super) fn add(&mut self, id: LineId, line: &Line) -> &[(Command, LineId)] {
        let wanted = line.commands.iter().fold(0, |wanted, &command| wanted | flag(command));
        let (cancel, restart) = (flag(Command::Cancel), flag(Command::Restart));
        if self.held & cancel != 0 || self.held & restart != 0 && wanted & cancel == 0 {
            return &[];
        }
        if wanted & (cancel | restart) != 0 {
            self.clear();
        }
        let old = self.entries.len();
        for &command in &line.commands {
            if !self.has(command) {
                self.held |= flag(command);
                self.entries.push((command, id));
            }
        }
        &self.entries[old..]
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
    pub(super) fn clear_all_but_blocked(&mut self) {
        self.moved.clear();
        self.created.fill(0);
        self.destroyed.fill(0);
    }
}

pub(super) fn push_new(seeds: &mut Vec<SeedId>, seed: SeedId) {
    if !seeds.contains(&seed) {
        seeds.push(seed);
    }
}
