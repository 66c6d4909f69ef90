//! The stepper's steps in words.

use serde::Serialize;

use super::Stepper;
use crate::debug::{Step, Teller, What, cause_name};
use crate::workshop::form::Tone;

/// A line of the account of a step.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Entry {
    pub(super) label: String,
    pub(super) tone: Tone,
    pub(super) words: String,
    /// Whether it is a detail under the rule's text.
    pub(super) is_aside: bool,
}

impl Stepper {
    pub(super) fn teller(&self) -> Teller<'_> {
        Teller { subject: &self.subject, sheet: &self.sheet }
    }

    /// A step in a word or two.
    pub(crate) fn summary(&self, step: &Step) -> (Tone, String) {
        let game = &self.subject.game;
        let number = step.line(game).map_or(0, |line| self.subject.number(line));
        match &step.what {
            What::Began(cause) => (Tone::Dim, cause_name(*cause)),
            What::Fired { cells, .. } => {
                let place = cells.first().map_or(String::new(), |&cell| self.teller().place(cell));
                (Tone::Plain, format!("line {number} {place}"))
            }
            What::Guard { holds, .. } => (Tone::Dim, format!("line {number} {{{holds}}}")),
            What::Movement { blocked, moved } => match (moved.is_empty(), blocked.is_empty()) {
                (true, false) => (Tone::Bad, "blocked".to_owned()),
                (false, false) => (Tone::Good, "moved, blocked".to_owned()),
                _ => (Tone::Good, "movement".to_owned()),
            },
            What::Won => (Tone::Good, "won".to_owned()),
            What::Lost(_) => (Tone::Bad, "lost".to_owned()),
            What::Retry(_) => (Tone::Bad, "rigid retry".to_owned()),
            What::Again { .. } => (Tone::Dim, "again?".to_owned()),
            what => {
                let (label, words) = self.teller().entries(step).pop().unwrap_or_default();
                match what {
                    What::Assigned { .. } | What::Queued { .. } => (Tone::Notable, format!(" {words}")),
                    What::Called { .. } => (Tone::Dim, format!("call {}", words.split(',').next().unwrap_or_default())),
                    What::TakenBack(_) | What::Failed(_) | What::Warning(_) => (Tone::Bad, label.to_owned()),
                    _ => (Tone::Dim, label.to_owned()),
                }
            }
        }
    }

    /// All about the step on show. It is empty if the turn has no steps.
    pub(crate) fn account(&self) -> Vec<Entry> {
        let Some(step) = self.current() else { return Vec::new() };
        let quoted = step.line(&self.subject.game).map(|line| Entry {
            label: format!("line {}", self.subject.number(line)),
            tone: Tone::Notable,
            words: self.subject.rule_text(line),
            is_aside: false,
        });
        let mut entries = match &step.what {
            What::Fired { rule, cells } => {
                self.teller().match_by_cell(step, *rule, cells).into_iter().map(|words| ("", words)).collect()
            }
            _ => self.teller().entries(step),
        };
        let is_aside = quoted.is_some();
        if entries.is_empty() && !is_aside {
            entries.push(("turn", "it begins with no input".to_owned()));
        }
        let entry =
            |(label, words): (&str, String)| Entry { label: label.to_owned(), tone: tone(label), words, is_aside };
        quoted.into_iter().chain(entries.into_iter().map(entry)).collect()
    }
}

fn tone(label: &str) -> Tone {
    match label {
        "blocked" | "rigid" | "cancel" | "error" | "warning" => Tone::Bad,
        "moved" | "result" => Tone::Good,
        _ => Tone::Notable,
    }
}
