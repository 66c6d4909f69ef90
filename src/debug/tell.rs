//! A trace as text.

use std::fmt::Write;
use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use super::Subject;
use super::sheet::Sheet;
use super::trace::{Step, Trace, What};
use super::words::{Entry, Teller};
use crate::engine::{Cause, Input};
use crate::game::{Game, Level, LineId, sketch};
use crate::source::prose::{count, listed};

/// How often one turn shows one line doing one kind of thing.
const MOST_REPEATS: usize = 5;
/// Of one step's entries with one label, such as the things that moved.
const MOST_ENTRIES: usize = 12;
const MOST_AGAIN_TURNS: usize = 20;
/// More false guards in a row are only listed.
const MOST_GUARDS: usize = 3;
/// A match that is wider gets a line to each cell.
const WIDEST_MATCH: usize = 100;
const LABEL_WIDTH: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Long runs of the same thing are cut short.
    Brief,
    All,
}

/// Tells every turn of the trace, under the heading.
pub(crate) fn tell(subject: &Subject, trace: &Trace, heading: &str, detail: Detail) -> String {
    let mut page = Page { subject, detail, sheet: trace.start.clone(), text: format!("{heading}\n") };
    let turns: Vec<&[Step]> = trace.turns().collect();
    let skipped = if detail == Detail::All { 0..0 } else { MOST_AGAIN_TURNS..turns.len().saturating_sub(1) };
    for (index, steps) in turns.iter().enumerate() {
        if skipped.contains(&index) {
            steps.iter().for_each(|step| page.sheet.apply(step));
            continue;
        }
        if index == skipped.end && !skipped.is_empty() {
            let _ = writeln!(page.text, "... and {}, and then:", count(skipped.len(), "more turn"));
        }
        if index > 0 {
            let _ = writeln!(page.text, "{heading}, again {index}");
        }
        page.turn(steps);
    }
    if turns.is_empty() {
        page.line(0, "", no_turn(&subject.game, trace.cause));
    }
    page.text
}

/// Why a call of the engine ran no rule.
pub(super) fn no_turn(game: &Game, cause: Cause) -> &'static str {
    match cause {
        Cause::Start => "no rule runs, since the game does not set run_rules_on_level_start",
        Cause::Input(Input::Undo) if game.prelude.settings.noundo => "the game sets noundo",
        Cause::Input(Input::Undo) if game.prelude.changes_settings => {
            "there is nothing to undo, or a rule has set noundo"
        }
        Cause::Input(Input::Restart) if game.prelude.changes_settings => {
            "the board is at its restart point already, or a rule has set norestart"
        }
        Cause::Input(Input::Undo) => "there is nothing to undo",
        Cause::Input(Input::Restart) if game.prelude.settings.norestart => "the game sets norestart",
        Cause::Input(Input::Restart) => "the board is at its restart point already",
        Cause::Input(Input::Mouse(event, ..)) if !game.prelude.takes(event) => "the game does not use this mouse event",
        Cause::Input(Input::Mouse(..)) => "the cell is off the board, or the level is over",
        _ => "the level is over, so no rule runs",
    }
}

/// A board in the game's glyphs, with x above it and y beside it.
pub(crate) fn board_with_rulers(game: &Game, board: &Level) -> String {
    let (drawn, margin) = (sketch(game, board), (board.height.saturating_sub(1)).to_string().len() + 2);
    let digit = |number: usize| char::from(b'0' + (number % 10) as u8);
    let tens: String = (0..board.width).map(|x| if x >= 10 && x % 10 == 0 { digit(x / 10) } else { ' ' }).collect();
    let rulers = [tens.trim_end().to_owned(), (0..board.width).map(digit).collect()];
    let rulers = rulers.into_iter().filter(|ruler| !ruler.is_empty()).map(|ruler| format!("{:margin$} {ruler}\n", ""));
    let rows = drawn.lines().filter(|row| !row.is_empty()).enumerate().map(|(y, row)| match y < board.height {
        true => format!("{y:margin$} {row}\n"),
        false => format!("{:margin$} {row}\n", ""),
    });
    rulers.chain(rows).collect()
}

struct Page<'a> {
    subject: &'a Subject,
    detail: Detail,
    sheet: Sheet,
    text: String,
}

/// One line doing one kind of thing.
type Kind = (LineId, Discriminant<What>, usize);

/// The steps of one `Kind` in a turn.
#[derive(Default)]
struct Tally {
    seen: usize,
    all: usize,
}

impl Page<'_> {
    fn line(&mut self, depth: usize, label: &str, words: &str) {
        let _ = writeln!(self.text, "{:indent$}{label:LABEL_WIDTH$} {words}", "", indent = 2 + 2 * depth);
    }

    fn teller(&self) -> Teller<'_> {
        Teller { subject: self.subject, sheet: &self.sheet }
    }

    fn kind(&self, step: &Step) -> Option<Kind> {
        let variety = match step.what {
            What::Guard { holds, .. } => usize::from(holds),
            What::Assigned { counter, .. } => counter.index(),
            What::Fired { .. } | What::Called { .. } => 0,
            _ => return None,
        };
        Some((step.line(&self.subject.game)?, discriminant(&step.what), variety))
            .filter(|_| self.detail == Detail::Brief)
    }

    fn turn(&mut self, steps: &[Step]) {
        let mut tallies: FxHashMap<Kind, Tally> = FxHashMap::default();
        steps.iter().filter_map(|step| self.kind(step)).for_each(|kind| tallies.entry(kind).or_default().all += 1);
        let (length, mut quoted) = (self.text.len(), None);
        let is_false_guard = |step: &Step| matches!(step.what, What::Guard { holds: false, .. });
        for run in steps.chunk_by(|a, b| is_false_guard(a) && is_false_guard(b) && a.depth == b.depth) {
            let mut shown = Vec::new();
            for step in run {
                self.sheet.apply(step);
                let Some(Tally { seen, all }) = self.kind(step).and_then(|kind| tallies.get_mut(&kind)) else {
                    shown.push((step, 0));
                    continue;
                };
                *seen += 1;
                if *seen <= MOST_REPEATS {
                    shown.push((step, if *seen == MOST_REPEATS { *all - *seen } else { 0 }));
                }
            }
            if shown.len() > MOST_GUARDS && self.detail == Detail::Brief {
                self.list_guards(shown.iter().map(|&(step, _)| step), run[0].depth);
                quoted = None;
            } else {
                shown.into_iter().for_each(|(step, more)| self.step(step, more, &mut quoted));
            }
        }
        if self.text.len() == length {
            self.line(0, "", "nothing happens");
        }
    }

    fn list_guards<'s>(&mut self, steps: impl Iterator<Item = &'s Step>, depth: usize) {
        let lines = steps.filter_map(|step| step.line(&self.subject.game));
        let numbers = listed(lines.map(|line| self.subject.number(line).to_string()));
        self.line(depth, "guard", &format!("false on lines {numbers}"));
    }

    /// `more` of its kind will go untold. `quoted` is the rule whose text stands just above.
    fn step(&mut self, step: &Step, more: usize, quoted: &mut Option<LineId>) {
        let line = step.line(&self.subject.game);
        let is_its_own = matches!(step.what, What::Fired { .. } | What::Assigned { .. } | What::Queued { .. });
        if let Some(line) = line.filter(|_| is_its_own && *quoted != line) {
            self.line(step.depth, &format!("line {}", self.subject.number(line)), &self.subject.rule_text(line));
        }
        *quoted = line.filter(|_| is_its_own);
        match &step.what {
            What::Fired { cells, .. } if cells.is_empty() => {}
            What::Fired { rule, cells } => {
                let as_rule = self.teller().match_as_rule(step, *rule, cells);
                if as_rule.chars().count() <= WIDEST_MATCH {
                    self.line(step.depth, "", &as_rule);
                } else {
                    for (index, words) in self.teller().match_by_cell(step, *rule, cells).iter().enumerate() {
                        self.line(step.depth, "", &format!("{} {words}", if index == 0 { "at" } else { "  " }));
                    }
                }
            }
            _ => self.entries(step.depth, &self.teller().entries(step)),
        }
        if more > 0 {
            self.line(step.depth, "", &format!("... and {} in this turn", count(more, "more time")));
        }
    }

    fn entries(&mut self, depth: usize, entries: &[Entry]) {
        let most = if self.detail == Detail::All { usize::MAX } else { MOST_ENTRIES };
        for alike in entries.chunk_by(|a, b| a.0 == b.0) {
            for (index, (label, words)) in alike.iter().take(most).enumerate() {
                self.line(depth, if index == 0 { label } else { "" }, words);
            }
            if alike.len() > most {
                self.line(depth, "", &format!("... and {} more", alike.len() - most));
            }
        }
    }
}
