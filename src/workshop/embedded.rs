//! What a page that has the panels asks of the workshop, and tells it.

use std::rc::Rc;

use super::editor::{self, Control, Editor};
use super::stepper::{self, Stepper};
use super::turns::Firing;
use super::{Screen, Workshop, problem};
use crate::compile::Compilation;
use crate::debug::{Subject, rule_on_line};
use crate::play::{self, Footage, Opened, Storage};
use crate::stored::{Replay, Step};
use crate::tools::testing::record::Win;

impl Workshop {
    /// The version of the game that is in play.
    pub(crate) fn subject(&self) -> &Subject {
        &self.playing
    }

    /// The last good version of the script.
    pub(crate) fn saved(&self) -> &Subject {
        &self.saved
    }

    /// Whether the script has an error, so that an earlier version is in play.
    pub(crate) fn is_behind(&self) -> bool {
        self.problem.is_some()
    }

    /// What has gone wrong in play, and on which line.
    pub(crate) fn fault(&self) -> Option<(Option<u32>, &str)> {
        self.warning.as_ref().map(|problem| (problem.line, problem.message.as_str()))
    }

    pub(crate) fn level(&self) -> Option<usize> {
        self.shown_editor().map(Editor::level_number).or_else(|| self.player.level_on_show())
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.player.is_watching()
    }

    pub(crate) fn is_trial(&self) -> bool {
        !Rc::ptr_eq(&self.playing, &self.saved)
    }

    pub(crate) fn shown_editor(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|_| matches!(self.screen, Screen::Edit))
    }

    /// With the number of turns that are kept.
    pub(crate) fn shown_stepper(&self) -> Option<(&Stepper, usize)> {
        if let Screen::Step(stepper) = &self.screen { Some((stepper, self.turns.len())) } else { None }
    }

    /// By `LineId`.
    pub(crate) fn firings(&mut self) -> &[Firing] {
        self.player.level().map_or(&[], |(_, live)| self.turns.firings(live))
    }

    /// For when the music or the tests have changed, and the script has not.
    pub(crate) fn attach_again(&mut self) {
        let mut compilation = crate::compile::compile(&self.saved.source);
        self.file.attach(&mut compilation);
        Subject::of(compilation).and_then(|subject| self.adopt(subject));
    }

    /// Lines that hold no rule are passed over.
    pub(crate) fn set_breaks(&mut self, lines: &[u32]) {
        self.turns.breaks = lines.iter().filter_map(|&line| rule_on_line(self.game(), line).ok()).collect();
    }

    /// For the turn in the stepper, or else the last move.
    pub(crate) fn why(&mut self, line: u32) -> Result<String, String> {
        let shown = self.shown_stepper().map(|(stepper, _)| stepper.position().0);
        let (_, live) = self.player.level().ok_or("Make a move in a level first.")?;
        let turn = shown.or_else(|| self.turns.last_of_note(live)).ok_or("Make a move first.")?;
        self.turns.why(&self.playing, line, turn, live)
    }

    pub(crate) fn footage(&self) -> Option<Footage> {
        self.player.footage()
    }

    /// Leaves the stepper, the editor, a replay or a trial, for the game as it is written.
    fn back_to_game(&mut self) {
        self.player.stop_watching();
        self.editor.iter_mut().for_each(|editor| editor.start = None);
        self.swap_unless_playing(self.saved.clone());
        self.show(Screen::Play);
    }

    /// Play goes on where it was, unless the editor or a trial has gone elsewhere.
    pub(crate) fn resume(&mut self) {
        let (edited, was_trial) = (self.shown_editor().map(Editor::level_number), self.is_trial());
        self.back_to_game();
        let playing = self.player.level().map(|(level, _)| level);
        if let Some(level) = edited.or(playing).filter(|&level| was_trial || Some(level) != playing) {
            self.player.start_level(level);
        }
        self.conclude();
    }

    /// In the editor if that is open, and otherwise in play.
    pub(crate) fn go_to_level(&mut self, level: usize) {
        let was_editing = self.shown_editor().is_some();
        self.back_to_game();
        self.warning = None;
        self.player.start_level(level);
        if let Some(editor) = self.editor.as_mut().filter(|_| was_editing && level < self.saved.game.levels.len()) {
            editor.open(level, self.now);
            self.show(Screen::Edit);
        }
        self.conclude();
    }

    pub(crate) fn go_to_title(&mut self) {
        self.back_to_game();
        self.player.show_title();
        self.conclude();
    }

    pub(crate) fn edit(&mut self) {
        self.back_to_game();
        self.open_editor();
        self.conclude();
    }

    pub(crate) fn control_editor(&mut self, control: Control) {
        let ui = self.blank_ui();
        let request = self.editor.as_mut().and_then(|it| it.press(editor::Action::Control(control), ui, self.now));
        self.serve_editor(request);
        self.conclude();
    }

    pub(crate) fn search_brushes(&mut self, words: String) {
        if let Some(editor) = &mut self.editor {
            editor.search_for(words);
        }
    }

    /// With no stepper open, any action opens one.
    pub(crate) fn control_stepper(&mut self, action: stepper::Action) {
        if let Screen::Step(stepper) = &mut self.screen {
            let request = stepper.act(action);
            self.serve_stepper(request);
        } else {
            self.player.stop_watching();
            self.open_stepper();
        }
        self.conclude();
    }

    pub(crate) fn watch(&mut self, replay: &Replay) {
        self.back_to_game();
        self.player.watch(replay);
        self.conclude();
    }

    /// Plays a level of a version that is not the script's, until that changes or another level is chosen.
    pub(crate) fn try_version(&mut self, compilation: Compilation, level: usize) -> Result<(), String> {
        let subject = problem::accept("", compilation, &self.saved).map_err(|problem| problem.message)?;
        self.back_to_game();
        self.swap_game(Rc::new(subject));
        self.player.start_level(level);
        self.conclude();
        Ok(())
    }
}

/// The best recorded win of each level, where it starts from the level's start.
pub(crate) fn own_wins(storage: &(impl Storage + Clone + 'static), opened: &Opened) -> Vec<Win> {
    let win = |(level, replay): (usize, Replay)| {
        // Redo and cut `again` chains have no letter. If leaving them out matters, the moves will fail to win.
        let inputs =
            replay.moves.0.iter().filter_map(|step| if let Step::Input(input) = step { Some(*input) } else { None });
        replay.from.is_none().then(|| Win { level, seed: replay.seed.clone(), inputs: inputs.collect() })
    };
    play::best_replays(storage, opened).into_iter().filter_map(win).collect()
}
