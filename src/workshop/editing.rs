//! Joins the editor to the player and to the file.

use std::rc::Rc;

use super::editor::{Editor, Exit, Request};
use super::{Screen, Workshop, problem};
use crate::compile::compile;
use crate::debug::Subject;
use crate::game::Attachments;
use crate::play::{Effect, Event, Surface};
use crate::render::player_cells;
use crate::source::{Decoded, applied};

impl Workshop {
    pub(super) fn open_editor(&mut self) {
        let in_play = self.player.level();
        let level = in_play.map_or(0, |(level, _)| level);
        let editor = self.editor.get_or_insert_with(|| Editor::new(self.saved.clone(), level, self.now));
        editor.is_embedded = self.is_embedded;
        // In a page, play goes on to other levels while the editor waits.
        if self.is_embedded
            && in_play.is_some()
            && editor.site.level() != level
            && Rc::ptr_eq(&self.playing, &self.saved)
        {
            editor.open(level, self.now);
        }
        if let Some((_, engine)) = in_play
            && let Some(cell) = player_cells(engine.game(), engine.board()).first()
        {
            editor.look_at((cell % engine.board().width(), cell / engine.board().width()));
        }
        self.show(Screen::Edit);
    }

    pub(super) fn handle_in_editor(&mut self, event: &Event) {
        let ui = self.blank_ui();
        let request = self.editor.as_mut().and_then(|editor| editor.handle(event, ui, self.now));
        self.serve_editor(request);
    }

    pub(super) fn serve_editor(&mut self, request: Option<Request>) {
        self.redraw = true;
        let is_due = self.is_embedded && self.editor.as_ref().is_some_and(|it| it.is_unsaved() && !it.is_painting());
        if is_due && let Err(why) = self.save() {
            self.editor.iter_mut().for_each(|editor| editor.revert(self.now));
            self.notify(format!("Not changed: {why}"));
        }
        match request {
            Some(Request::Play) => self.try_out(),
            Some(Request::Leave(exit)) => self.leave_draft(exit),
            Some(Request::Save(exit)) => match self.save() {
                Ok(news) => {
                    if let Some(exit) = exit {
                        self.leave_draft(exit);
                    }
                    self.notify(news);
                }
                Err(why) => self.notify(format!("Not saved: {why}")),
            },
            None => {}
        }
    }

    /// Plays the editor's level, saved or not.
    fn try_out(&mut self) {
        let Some(editor) = &self.editor else { return };
        let level = editor.site.level();
        match editor.trial() {
            Ok(draft) => {
                self.swap_unless_playing(draft.map_or_else(|| self.saved.clone(), Rc::new));
                self.show(Screen::Play);
                self.player.start_level(level);
            }
            Err(why) => self.notify(format!("It cannot be played: {why}")),
        }
    }

    pub(super) fn swap_unless_playing(&mut self, subject: Rc<Subject>) {
        if !Rc::ptr_eq(&subject, &self.playing) {
            self.swap_game(subject);
        }
    }

    /// Once the level that is being tried out is won or left, the editor comes back.
    pub(super) fn follow_trial(&mut self) {
        let level = self.player.level().map(|(level, _)| level);
        let has_left = self.editor.as_ref().is_some_and(|editor| level != Some(editor.site.level()));
        let is_trial = !self.is_embedded || self.editor.as_ref().is_some_and(|editor| editor.start.is_some());
        if has_left && is_trial && matches!(self.screen, Screen::Play) {
            self.show(Screen::Edit);
        }
    }

    fn leave_draft(&mut self, exit: Exit) {
        match (exit, &mut self.editor) {
            (Exit::Level(level), Some(editor)) => editor.open(level.min(self.saved.game.levels.len() - 1), self.now),
            (Exit::Close, Some(editor)) => {
                let (level, was_draft) = (editor.site.anchor(), !Rc::ptr_eq(&self.playing, &self.saved));
                self.editor = None;
                self.swap_unless_playing(self.saved.clone());
                self.show(Screen::Play);
                if was_draft || self.player.level().is_none_or(|(playing, _)| playing != level) {
                    self.player.start_level(level);
                }
            }
            _ => {
                self.editor = None;
                self.effects.push(Effect::Quit);
            }
        }
    }

    /// With a level that is not saved, a window asks first. The level also goes to standard error, since the process
    /// may be ending whatever the answer.
    pub(super) fn may_quit(&mut self) -> bool {
        let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_unsaved() && !editor.is_asking_to_quit())
        else {
            return true;
        };
        let (number, rows) = (editor.site.level() + 1, editor.sketch());
        self.effects.push(Effect::Warn(format!("level {number} is not saved. It is:\n\n{}", rows.trim_end())));
        if !matches!(self.surface, Surface::Pixels { .. }) {
            return true;
        }
        editor.end_stroke();
        editor.leave(Exit::Quit);
        self.show(Screen::Edit);
        false
    }

    /// Writes the editor's level into the file as that is now. Returns what to tell the designer.
    fn save(&mut self) -> Result<String, String> {
        let old = self.file.bytes()?;
        let Decoded { text, encoding } = Decoded::new(&old)?;
        if text != self.saved.source.text() {
            self.catch_up_with_file(&text)?;
        }
        let editor = self.editor.as_mut().ok_or("there is no level")?;
        if !editor.is_unsaved() {
            return Ok("There is nothing to save".to_owned());
        }
        let mut rewrite = editor.rewrite()?;
        Attachments::of(&self.saved.game).attach_to(&mut rewrite.subject.game);
        let new =
            encoding.encode(&applied(&text, &rewrite.edits)).ok_or("the file's encoding lacks one of the glyphs")?;
        self.file.replace(&old, &new)?;
        self.file.note_edits(&self.saved.source, &rewrite.edits);
        (self.saved, self.problem) = (Rc::new(rewrite.subject), None);
        editor.mark_saved(&self.saved);
        let level = editor.site.level();
        self.swap_game(self.saved.clone());
        if !self.is_embedded {
            self.player.start_level(level);
        }
        let added: Vec<String> = rewrite.added.iter().map(char::to_string).collect();
        let legend =
            if added.is_empty() { String::new() } else { format!(", and added {} to the legend", added.join(" ")) };
        Ok(format!("Saved level {}{legend}", level + 1))
    }

    /// Takes up changes that were made elsewhere. Fails unless the draft still has its place among them.
    fn catch_up_with_file(&mut self, text: &str) -> Result<(), String> {
        let (script, name) = (self.file.script()?, self.file.name().to_owned());
        if script.text() != text {
            return Err(format!("{name} is not a plain script. `pzl extract` and `pzl import` make one"));
        }
        let subject = problem::accept(&name, compile(&script), &self.saved)
            .map_err(|problem| format!("mend the error at {} first", problem.place))?;
        self.adopt(subject).map_or(Ok(()), Err)
    }
}
