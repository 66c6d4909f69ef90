//! The commands that end a turn early: `undo`, `goto`, `link` and `quit`; and coming back from a link.

use super::{Machine, Stop};
use crate::bits::{self, BLOCK_BITS, Lanes};
use crate::engine::{Exit, History, State, Undo};
use crate::game::{Command, Effect};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// For a queue that `leaves`.
    #[inline(never)]
    pub(super) fn leave(&mut self) {
        let queue = &self.core.queue;
        match queue.first(Effect::Goto) {
            _ if queue.has(Effect::Undo) => self.undo_by_command(Undo::Command),
            Some((Command::Goto(section), _)) => self.end_turn(Some(Exit::Goto(section as usize))),
            _ => self.end_turn(self.core.link.map(Exit::Link)),
        }
    }

    /// The board stays as the rules left it, and nothing is pushed or heard.
    #[inline(never)]
    pub(super) fn end_turn(&mut self, exit: Option<Exit>) {
        self.core.changed |= self.has_changed();
        self.core.journal.commit(&self.core.board.chunks);
        self.aim();
        if exit.is_some() {
            (self.core.exit, self.core.registers.again) = (exit, false);
        }
    }

    pub(super) fn undo_by_command(&mut self, undo: Undo) {
        if self.core.journal.pop(&mut self.core.before) {
            self.go_back(undo);
        } else if self.core.options.history != History::Kept || self.game.prelude.allow_undo_level {
            return self.end_turn(Some(Exit::Undo(undo)));
        } else {
            self.end_turn(None);
        }
        self.core.registers.again = undo == Undo::Trial;
    }

    /// Answers an `Exit::Undo`, with the state to go back to if there is one.
    pub(in crate::engine) fn finish_undo(&mut self, undo: Undo, state: Option<&State>) {
        if let Some(state) = state {
            self.core.journal.assign(self.program, &state.board);
            state.registers.save(&mut self.core.before);
            (self.core.registers.status, self.core.registers.won) = (None, false);
            self.go_back(undo);
        }
        self.core.registers.again = undo == Undo::Trial;
    }

    /// The entry of the first link that lies, in the level as drawn, under a player.
    pub(super) fn find_link(&self) -> Option<usize> {
        let (layout, links) = (self.layout, &self.program.code.links);
        let drawn = bits::words(&self.program.start);
        let players = self.game.player.objects.iter().filter(|_| !links.is_empty());
        let players = players.flat_map(|&object| self.core.board.cells_with(object));
        let fitting = players.filter_map(|cell| {
            let is_drawn = |object| bits::bit(drawn, layout.plane_of(object) * layout.blocks * BLOCK_BITS + cell);
            let link = links.iter().rfind(|link| is_drawn(link.object))?;
            let is_player = self.game.player.holds(|object| self.core.board.has(object, cell));
            is_player.then_some((cell % layout.width, cell, link.entry))
        });
        fitting.min().map(|(.., entry)| entry)
    }

    /// The board is as it was left. An opening turn runs, so that the rules can see that the player is back.
    pub(in crate::engine) fn come_back(&mut self) -> Result<(), Stop> {
        self.core.registers.save(&mut self.core.before);
        self.restore_before();
        (self.core.registers.status, self.core.changed) = (None, true);
        self.opening_turn(false, false)?;
        self.centre();
        self.settle(0)
    }
}
