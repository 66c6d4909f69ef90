//! What a layer that wraps the player, such as a debugger or an editor, can see and do.

use super::machine::Player;
use crate::engine::Engine;
use crate::play::event::Opened;
use crate::play::screens::{Action, Stage, Tool};
#[cfg(feature = "authoring")]
use crate::play::session::Footage;
use crate::play::session::{Playback, Session, Turn};
use crate::play::view::{self, Ui};
use crate::stored::Replay;

impl Player {
    /// The level in play, as a place in `Game::levels`, and its engine.
    pub(crate) fn level(&self) -> Option<(usize, &Engine)> {
        self.screens.round().map(|round| (round.level(), &round.session.engine))
    }

    /// An empty layout for the surface.
    pub(crate) fn blank_ui(&self) -> Ui {
        view::blank(&self.context)
    }

    /// The level in play, or the one that is being watched.
    pub(crate) fn level_on_show(&self) -> Option<usize> {
        Some(self.session_on_show()?.beginning.level)
    }

    fn session_on_show(&self) -> Option<&Session> {
        match &self.screens.stage {
            Stage::Replay(viewer) => Some(&viewer.playback.session),
            _ => self.screens.round().map(|round| &round.session),
        }
    }

    /// The replay that is being watched, or else the moves so far.
    #[cfg(feature = "authoring")]
    pub(crate) fn footage(&self) -> Option<Footage> {
        let playback = match (&self.screens.stage, self.session_on_show()?) {
            (Stage::Replay(viewer), _) => viewer.playback.rewound(),
            (_, session) => Playback::new(session.beginning.clone(), session.log.clone()),
        };
        Some(Footage::Replay(Box::new(playback)))
    }

    pub(crate) fn watch(&mut self, replay: &Replay) {
        self.screens.panels.clear();
        self.ask(|screens, context, out| screens.watch(replay, context, out));
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.screens.behind.is_some()
    }

    pub(crate) fn stop_watching(&mut self) {
        self.screens.stop_watching();
    }

    pub(crate) fn show_title(&mut self) {
        self.screens.panels.clear();
        self.ask(|screens, context, out| screens.act(Action::Title, context, out));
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
