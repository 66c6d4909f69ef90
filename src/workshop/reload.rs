//! Takes up the file when it changes, and keeps the last good game when it is wrong.

use std::rc::Rc;
use std::time::Duration;

use super::problem::{self, Problem, accept};
use super::{Screen, Workshop};
use crate::compile::{compile, compile_with_listing};
use crate::debug::Subject;
use crate::play::{Effect, Opened, Surface};
use crate::source::Source;
use crate::source::prose::count;

/// Some file systems tell of no changes, so the file is also read this often.
const POLL: Duration = Duration::from_secs(1);
/// An editor may delete or empty the file before it writes, so for this long a file that cannot be read is no error.
const GRACE: Duration = Duration::from_millis(500);

impl Workshop {
    pub(super) fn watch_file(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        if let Some(settling) = self.file.take_touch() {
            watcher.due = Some(self.now + settling);
        }
        if watcher.due.is_none_or(|due| due > self.now) {
            return;
        }
        // Typed lines are read only while nothing is due.
        watcher.due = (self.surface != Surface::Lines).then_some(self.now + POLL);
        let bytes = self.file.bytes().ok();
        if bytes.is_some() && bytes == watcher.seen {
            return;
        }
        watcher.seen = None;
        let script = self.file.script();
        if script.is_err() {
            let patient_until = *watcher.unreadable_since.get_or_insert(self.now) + GRACE;
            if self.now < patient_until {
                watcher.due = Some(patient_until);
                return;
            }
        }
        (watcher.seen, watcher.unreadable_since) = (bytes, watcher.unreadable_since.filter(|_| script.is_err()));
        self.take_up(script);
    }

    /// Makes a version of the file the game in play, or else shows what is wrong with it.
    pub(crate) fn take_up(&mut self, script: Result<Source, String>) {
        let file = self.file.name();
        let outcome = match script {
            Ok(source) if source.text() == self.saved.source.text() => Ok(None),
            Ok(source) => {
                let mut compilation = compile(&source);
                self.file.attach(&mut compilation);
                accept(file, compilation, &self.saved).map(Some)
            }
            Err(why) => Err(Problem::plain(file, why)),
        };
        match outcome {
            Ok(None) if self.problem.is_none() => {}
            Ok(subject) => {
                (self.problem, self.redraw) = (None, true);
                let news = subject.and_then(|subject| self.adopt(subject));
                let warnings = problem::warnings(&self.saved).count();
                let with = if warnings > 0 { format!(", with {}", count(warnings, "warning")) } else { String::new() };
                if let Some(news) = news.or_else(|| (!self.is_embedded).then(|| format!("Reloaded{with}"))) {
                    self.notify(news);
                }
            }
            Err(problem) if self.problem.as_ref() == Some(&problem) => {}
            Err(problem) if self.is_embedded => self.problem = Some(problem),
            Err(problem) => {
                let line = format!("{}: error: {}", problem.place, problem.message);
                self.effects.push(if self.surface == Surface::Lines { Effect::Say(line) } else { Effect::Warn(line) });
                (self.problem, self.redraw) = (Some(problem), true);
            }
        }
    }

    /// Returns anything that the designer must be told.
    pub(super) fn adopt(&mut self, subject: Subject) -> Option<String> {
        self.warning =
            problem::new_warning(self.file.name(), &subject, Some(&self.saved)).filter(|_| !self.is_embedded);
        if let (Some(Problem { place, message, .. }), Surface::Lines) = (&self.warning, self.surface) {
            self.effects.push(Effect::Say(format!("{place}: warning: {message}")));
        }
        self.saved = Rc::new(subject);
        let conflict = self.editor.as_mut().and_then(|editor| editor.rebase(&self.saved, self.now));
        let tried = self.editor.as_ref().filter(|_| !matches!(self.screen, Screen::Edit));
        let tried = tried.and_then(|editor| editor.trial().ok().flatten());
        self.swap_game(tried.map_or_else(|| self.saved.clone(), Rc::new));
        self.print_assembly();
        conflict
    }

    /// Gives the player another version of the game. It keeps its level and plays its moves again.
    pub(super) fn swap_game(&mut self, subject: Rc<Subject>) {
        let is_draft = !Rc::ptr_eq(&subject, &self.saved);
        self.player.reload(Opened { game: subject.game.clone(), location: self.location.clone() }, is_draft);
        self.turns.start_over(&self.playing, &subject, self.player.take_turns());
        (self.playing, self.is_original) = (subject, false);
        self.refresh_stepper();
    }

    /// What the prelude's `debug` asks for.
    pub(super) fn print_assembly(&mut self) {
        if self.saved.game.prelude.debug && !self.is_embedded {
            let listing = compile_with_listing(&self.saved.source).1.to_string();
            self.effects.push(Effect::Warn(listing.trim_end().to_owned()));
        }
    }
}
