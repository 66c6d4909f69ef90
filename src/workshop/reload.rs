//! Takes up the file when it changes, and keeps the last good game when it is wrong.

use std::rc::Rc;
use std::time::Duration;

use super::{Screen, Workshop};
use crate::compile::{Compilation, compile, compile_with_listing};
use crate::debug::Subject;
use crate::play::{Effect, Event, Machine, Opened, Surface};
use crate::source::{Diagnostic, Source};

/// Some file systems tell of no changes, so the file is also read this often.
const POLL: Duration = Duration::from_secs(1);
/// An editor may delete or empty the file before it writes, so for this long a file that cannot be read is no error.
const GRACE: Duration = Duration::from_millis(500);

/// When to look at the file.
pub(super) struct Vigil {
    pub(super) due: Option<Duration>,
    /// The file as it was last read.
    seen: Option<Vec<u8>>,
    unreadable_since: Option<Duration>,
}

impl Vigil {
    /// The first look is at once, since the file may have changed while the game was loading.
    pub(super) fn new() -> Self {
        Self { due: Some(Duration::ZERO), seen: None, unreadable_since: None }
    }
}

/// Why the file is not the game in play.
#[derive(PartialEq)]
pub(super) struct Problem {
    /// The file, and the line if one is to blame.
    pub(super) place: String,
    pub(super) message: String,
    /// The line to blame: before the words at fault, those words, and after them.
    pub(super) quote: Option<Box<[String; 3]>>,
    pub(super) hint: Option<String>,
    /// How many other errors there are.
    pub(super) others: usize,
}

impl Problem {
    fn plain(file: &str, message: String) -> Self {
        Self { place: file.to_owned(), message, quote: None, hint: None, others: 0 }
    }

    fn of(file: &str, source: &Source, error: &Diagnostic, others: usize) -> Self {
        let mut problem =
            Self { hint: error.hints.first().cloned(), others, ..Self::plain(file, error.message.clone()) };
        if let Some(span) = error.span {
            let number = source.line_of(span.start);
            let line = source.line_span(number).range();
            let cuts = [line.start, (span.start as usize).min(line.end), (span.end as usize).min(line.end), line.end];
            problem.place = format!("{file}:{number}");
            let parts = [0, 1, 2].map(|part| source.text()[cuts[part]..cuts[part + 1]].replace('\t', " "));
            problem.quote = Some(Box::new(parts));
        }
        problem
    }
}

/// The game of a compilation, unless it has an error that `known` did not have.
pub(super) fn accept(file: &str, compilation: Compilation, known: &Subject) -> Result<Subject, Problem> {
    let mut errors: Vec<&Diagnostic> = compilation.errors().collect();
    if !errors.is_empty() {
        // Many published games have a few errors, and must still reload.
        let mut old: Vec<&str> = known.compilation().errors().map(|error| error.message.as_str()).collect();
        let mut was_there = |error: &Diagnostic| {
            old.iter().position(|&message| message == error.message).map(|place| old.swap_remove(place)).is_some()
        };
        errors.retain(|error| !was_there(error));
    }
    if let Some(first) = errors.first() {
        return Err(Problem::of(file, &compilation.script.source, first, errors.len() - 1));
    }
    Subject::of(compilation).ok_or_else(|| Problem::plain(file, "the game has no level that can be played".to_owned()))
}

impl Workshop {
    pub(super) fn keep_vigil(&mut self) {
        let Some(vigil) = &mut self.vigil else { return };
        if let Some(settling) = self.desk.take_touch() {
            vigil.due = Some(self.now + settling);
        }
        if vigil.due.is_none_or(|due| due > self.now) {
            return;
        }
        // Typed lines are read only while nothing is due.
        vigil.due = (self.surface != Surface::Lines).then_some(self.now + POLL);
        let bytes = self.desk.bytes().ok();
        if bytes.is_some() && bytes == vigil.seen {
            return;
        }
        vigil.seen = None;
        let script = self.desk.script();
        if script.is_err() {
            let patient_until = *vigil.unreadable_since.get_or_insert(self.now) + GRACE;
            if self.now < patient_until {
                vigil.due = Some(patient_until);
                return;
            }
        }
        (vigil.seen, vigil.unreadable_since) = (bytes, vigil.unreadable_since.filter(|_| script.is_err()));
        self.take_up(script);
    }

    /// Makes a version of the file the game in play, or else shows what is wrong with it.
    pub(super) fn take_up(&mut self, script: Result<Source, String>) {
        let file = self.desk.name();
        let outcome = match script {
            Ok(source) if source.text() == self.saved.source.text() => Ok(None),
            Ok(source) => accept(file, compile(&source), &self.saved).map(Some),
            Err(why) => Err(Problem::plain(file, why)),
        };
        match outcome {
            Ok(None) if self.problem.is_none() => {}
            Ok(subject) => {
                (self.problem, self.redraw) = (None, true);
                let news = subject.and_then(|subject| self.adopt(subject));
                self.notify(news.unwrap_or_else(|| "Reloaded".to_owned()));
            }
            Err(problem) if self.problem.as_ref() == Some(&problem) => {}
            Err(problem) => {
                let line = format!("{}: error: {}", problem.place, problem.message);
                self.effects.push(if self.surface == Surface::Lines { Effect::Say(line) } else { Effect::Warn(line) });
                (self.problem, self.redraw) = (Some(problem), true);
            }
        }
    }

    /// Returns anything that the designer must be told.
    pub(super) fn adopt(&mut self, subject: Subject) -> Option<String> {
        self.saved = Rc::new(subject);
        let conflict = self.editor.as_mut().and_then(|editor| editor.rebase(&self.saved, self.now));
        let rehearsed = self.editor.as_ref().filter(|_| !matches!(self.screen, Screen::Edit));
        let rehearsed = rehearsed.and_then(|editor| editor.rehearsal().ok().flatten());
        self.stage(rehearsed.map_or_else(|| self.saved.clone(), Rc::new));
        self.print_assembly();
        conflict
    }

    /// Gives the player another version of the game. It keeps its level and plays its moves again.
    pub(super) fn stage(&mut self, subject: Rc<Subject>) {
        let is_draft = !Rc::ptr_eq(&subject, &self.saved);
        if is_draft {
            self.player.handle(Event::Suspend, self.now);
        }
        // Storing progress waits for the disk, which takes longer than all the rest. The next save will do it.
        self.curtain.set_drawn(true);
        self.player.reload(Opened { game: subject.game.clone(), location: self.location.clone() });
        self.curtain.set_drawn(is_draft);
        self.turns.start_over(&self.playing, &subject, self.player.take_turns());
        (self.playing, self.is_original) = (subject, false);
        self.refresh_stepper();
    }

    /// What the prelude's `debug` asks for.
    pub(super) fn print_assembly(&mut self) {
        if self.saved.game.prelude.debug {
            let listing = compile_with_listing(&self.saved.source).1.to_string();
            self.effects.push(Effect::Warn(listing.trim_end().to_owned()));
        }
    }
}
