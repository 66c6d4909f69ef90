//! What a layer that wraps the player, such as a debugger or an editor, can see and do.

use super::machine::Player;
use crate::engine::Engine;
use crate::play::event::Opened;
use crate::play::screens::Tool;
use crate::play::session::Turn;
use crate::play::view::{self, Ui};

impl Player {
    /// The level in play, as a place in `Game::levels`, and its engine.
    pub(crate) fn level(&self) -> Option<(usize, &Engine)> {
        self.screens.round().map(|round| (round.level(), &round.session.engine))
    }

    /// An empty layout for the surface.
    pub(crate) fn blank_ui(&self) -> Ui {
        view::blank(&self.context)
    }

    #[cfg(feature = "page")]
    pub(crate) fn is_muted(&self) -> bool {
        self.context.settings.muted || self.context.settings.volume == 0
    }

    /// Adds the wrapping layer's keys to the list of keys. For a designer the menu has them too, and no level is locked.
    pub(crate) fn offer_tools(&mut self, tools: &[Tool], is_designing: bool) {
        (self.context.tools, self.context.is_designing) = (tools.to_vec(), is_designing);
    }

    /// The place among the tools of one that has been chosen from the menu.
    pub(crate) fn take_tool(&mut self) -> Option<usize> {
        self.tool.take()
    }

    /// Starts a level afresh, whether or not it is unlocked.
    pub(crate) fn start_level(&mut self, level: usize) {
        self.ask(|screens, context, out| screens.start_level(level, context, out));
    }

    /// Stops or restarts the level's clock, ticks and `again` turns.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.screens.is_paused = is_paused;
        self.input.release_keys();
    }

    /// The turns played since this was last called. They are kept only from its first call on.
    /// One `advance` plays at most one turn of its own accord, so a caller can pause at any turn.
    pub(crate) fn take_turns(&mut self) -> Vec<Turn> {
        self.context.is_recording = true;
        self.screens.round_mut().map(|round| std::mem::take(&mut round.session.turns)).unwrap_or_default()
    }

    /// Swaps in a new version of the game. It stays on the level, and plays the moves so far under the new rules,
    /// short of any that would win. Nothing that is played in a draft is saved.
    pub(crate) fn reload(&mut self, opened: Opened, is_draft: bool) {
        self.ask(|screens, context, out| screens.reload(opened, is_draft, context, out));
    }
}
