//! The ways back in a level: undo, redo, restart and the timeline.

use std::time::Duration;

use super::Command;
use super::round::Round;
use super::shell::Shell;
use crate::engine::Input;
use crate::game::CounterId;

impl Round {
    /// Whether the game, and its limit on undos, allow so many more.
    pub(super) fn may_go_back(&self, moves: u32) -> bool {
        let limit = self.session.count(CounterId::UNDO_LIMIT);
        !self.session.game().prelude.noundo && (limit == 0 || self.undos.saturating_add(moves) <= limit)
    }

    /// Whether going back could save a lost position. It gives back no time.
    pub(super) fn may_undo_a_loss(&self) -> bool {
        self.may_go_back(1) && self.time_limit().is_none_or(|limit| self.elapsed < limit)
    }

    /// Like `may_go_back`, but tells the player of a limit.
    pub(super) fn check_going_back(&self, moves: u32, shell: &mut Shell) -> bool {
        let allowed = self.may_go_back(moves);
        if !allowed && !self.session.game().prelude.noundo {
            shell.notify("Not enough undos are left in this level.");
        }
        allowed
    }

    pub(super) fn undo(&mut self, shell: &mut Shell) {
        if self.session.tree.depth() > 0 && self.check_going_back(1, shell) {
            self.session.play(Input::Undo);
            self.undos = self.undos.saturating_add(1);
            self.after_leap(shell);
        }
    }

    pub(super) fn redo(&mut self, shell: &mut Shell) {
        if let Some(node) = self.session.tree.redo_target().filter(|_| !self.session.game().prelude.noundo) {
            self.go_to(node, shell);
        }
    }

    pub(super) fn restart(&mut self, shell: &mut Shell) {
        let prelude = &self.session.game().prelude;
        if prelude.norestart {
            return;
        }
        if self.session.again_pending() && !prelude.noundo {
            self.session.play(Input::Undo);
        }
        self.session.play(Input::Restart);
        self.after_leap(shell);
    }

    /// Goes to the start of the level, from where redo leads back here.
    pub(super) fn rewind(&mut self, shell: &mut Shell) {
        self.elapsed = Duration::ZERO;
        self.go_to(0, shell);
    }

    pub(super) fn go_to(&mut self, node: usize, shell: &mut Shell) {
        self.session.go_to(node);
        self.after_leap(shell);
    }

    pub(super) fn open_timeline(&mut self, shell: &mut Shell) {
        if self.session.game().prelude.noundo {
            return shell.notify("This game allows no way back.");
        }
        self.coach.dismiss();
        self.timeline = Some(self.session.tree.current);
        shell.held.clear();
    }

    /// Looking round costs nothing. Staying somewhere costs the undos that it would have taken to get there.
    pub(super) fn close_timeline(&mut self, shell: &mut Shell) {
        if let Some(opened_at) = self.timeline.take() {
            let tree = &self.session.tree;
            self.undos = self.undos.saturating_add(tree.steps_back(opened_at, tree.current) as u32);
            shell.held.clear();
            self.after_leap(shell);
        }
    }

    pub(super) fn timeline_command(&mut self, command: Command, shell: &mut Shell) {
        let tree = &self.session.tree;
        let (branch, depth) = (tree.nodes[tree.tip()].branch, tree.depth());
        match command {
            Command::Left | Command::Undo => self.scrub(branch, depth.saturating_sub(1), shell),
            Command::Right | Command::Redo => self.scrub(branch, depth + 1, shell),
            Command::Restart => self.scrub(branch, 0, shell),
            Command::Up => self.scrub(branch.saturating_sub(1), depth, shell),
            Command::Down => self.scrub(branch + 1, depth, shell),
            Command::Action | Command::Timeline | Command::Menu => self.close_timeline(shell),
            _ => {}
        }
    }

    /// Goes to the position `depth` moves along a branch, or to its end.
    pub(super) fn scrub(&mut self, branch: usize, depth: usize, shell: &mut Shell) {
        let tree = &self.session.tree;
        let (Some(opened_at), Some(&branch)) = (self.timeline, tree.branches.get(branch)) else { return };
        let node = tree.path(branch.last).get(depth).copied().unwrap_or(branch.last);
        if self.check_going_back(tree.steps_back(opened_at, node) as u32, shell) {
            if node != self.session.tree.current {
                self.go_to(node, shell);
            }
            self.session.tree.head_for(branch.last);
        }
    }
}
