//! The concrete rules as text: the rule assembly.

use std::fmt::{self, Write};

use super::groups::Place;
use super::pairs::{Concrete, Pairs};
use super::plan::Plan;
use super::term::Term;
use crate::game::RuleId;
use crate::source::Span;
use crate::syntax::{self, Expr, Keyword, Language, Script};

/// Displays as the rule assembly.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// In source order, late and early together.
    entries: Vec<Entry>,
    /// Lines that stand before an entry, given by its place.
    markers: Vec<(usize, String)>,
}

#[derive(Debug)]
struct Entry {
    /// An impossible rule is not printed, but still decides where a `+` or a loop's marker goes.
    listed: Option<Listed>,
    group: u32,
    span: Span,
    place: Option<Place>,
}

/// A concrete rule.
#[derive(Debug)]
pub(crate) struct Listed {
    /// Its source line, from 1.
    pub(crate) line: u32,
    /// As in `LATE (12) DOWN [ player | crate ] -> [ player | ] sfx0`.
    pub(crate) text: String,
    /// `None` for a rule that a fault keeps from ever matching.
    pub(crate) id: Option<RuleId>,
}

impl Listing {
    /// In source order.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Listed> {
        self.entries.iter().filter_map(|entry| entry.listed.as_ref())
    }

    pub(super) fn add(&mut self, line: &syntax::Rule, group: u32, text: Option<String>, place: Option<Place>) {
        let listed = text.map(|text| Listed { line: line.line, text, id: None });
        self.entries.push(Entry { listed, group, span: line.span, place });
    }

    pub(super) fn end_routine(&mut self, loops: &[Span], next_name: Option<&str>) {
        for span in loops {
            let before = |offset: u32| self.entries.partition_point(|entry| entry.span.start < offset);
            let (start, end) = (before(span.start), before(span.end));
            if start < end {
                self.markers.extend([(start, "STARTLOOP".to_owned()), (end, "ENDLOOP".to_owned())]);
            }
        }
        self.markers.extend(next_name.map(|name| (self.entries.len(), format!("SUBROUTINE {name}"))));
    }

    pub(super) fn finish(&mut self, first_late: usize) {
        for entry in &mut self.entries {
            if let (Some(listed), Some(place)) = (&mut entry.listed, entry.place) {
                listed.id = Some(RuleId::new(place.index + if place.late { first_late } else { 0 }));
            }
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "Rule Assembly : ({} rules)\n===========", self.rules().count())?;
        let mut markers = self.markers.iter().peekable();
        for index in 0..=self.entries.len() {
            while let Some((_, marker)) = markers.next_if(|&&(before, _)| before == index) {
                writeln!(out, "{marker}")?;
            }
            if let Some(Entry { listed: Some(listed), group, .. }) = self.entries.get(index) {
                let joins = index > 0 && self.entries[index - 1].group == *group;
                writeln!(out, "{} {}", if joins { '+' } else { ' ' }, listed.text)?;
            }
        }
        writeln!(out, "===========")
    }
}

pub(super) fn text(
    line: &syntax::Rule,
    plan: &Plan,
    concrete: &Concrete<'_>,
    pairs: &Pairs,
    script: &Script,
) -> String {
    let mut text = String::new();
    let flags = [
        (line.late, "LATE "),
        (line.once, "ONCE "),
        (line.global, "GLOBAL "),
        (line.random, "RANDOM "),
        (line.rigid, "RIGID "),
    ];
    text.extend(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag));
    let _ = write!(text, "({}) ", line.line);
    let (guard, assignments) = line.braces.split_at(usize::from(line.guard.is_some()));
    text.extend(guard.iter().flat_map(|&braces| [script.folded.slice(braces), " "]));
    if plan.is_wide() {
        text.extend([&concrete.direction.name().to_uppercase(), " "]);
    }
    let rows = || plan.rows.iter().map(|row| concrete.pairs[row.clone()].iter().map(|&pair| pairs.sides(pair)));
    rows().for_each(|row| write_row(&mut text, row.map(|(left, _)| left), script));
    text.push_str("-> ");
    rows()
        .filter(|_| plan.has_right_side)
        .for_each(|row| write_row(&mut text, row.filter_map(|(_, right)| right), script));
    text.extend(assignments.iter().flat_map(|&braces| [script.folded.slice(braces), " "]));
    write_commands(&mut text, line, script);
    text.truncate(text.trim_end_matches(' ').len());
    text
}

fn write_row<'a>(text: &mut String, cells: impl Iterator<Item = &'a [Term]>, script: &Script) {
    text.push_str("[ ");
    for (index, cell) in cells.enumerate() {
        text.push_str(if index > 0 { "| " } else { "" });
        for term in cell {
            text.extend(
                term.modifier.filter(|_| !term.is_ellipsis()).into_iter().flat_map(|modifier| [modifier.text(), " "]),
            );
            text.extend([script.text(term.name), " "]);
        }
    }
    text.push_str("] ");
}

/// The reference and the forks run commands together. An extended script has no such listing to match, so it gets spaces.
fn write_commands(text: &mut String, line: &syntax::Rule, script: &Script) {
    let gap = if script.language == Language::Extended { " " } else { "" };
    for word in &line.commands {
        let name = script.folded.slice(word.span);
        match line.text.as_ref().filter(|_| word.keyword.takes_text() || word.keyword.is_setting_command()) {
            Some(phrase) => text.extend(["(", name, ", ", &phrase.text, ")"]),
            None => text.extend([name, gap]),
        }
    }
    if let Some(call) = &line.call {
        if script.language == Language::Fork && call.times.is_none() {
            return text.extend(["(", Keyword::Gosub.text(), ", ", script.text(call.routine.symbol), ")"]);
        }
        let _ = match &call.times {
            Some(Expr::Number(times)) => write!(text, "{} {times} ", Keyword::Repeat.text()),
            Some(Expr::Counter(times)) => write!(text, "{} {} ", Keyword::Repeat.text(), script.text(times.symbol)),
            _ => write!(text, "{} ", Keyword::Gosub.text()),
        };
        text.push_str(script.text(call.routine.symbol));
    }
}
