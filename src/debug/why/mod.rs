//! Says why a line did not fire, or why a win condition does not hold.

mod finding;
mod report;

use std::fmt::Write;

use super::pattern::Pattern;
use super::sheet::Sheet;
use super::trace::Trace;
use super::words::Teller;
use super::{Subject, readings};
use crate::engine::Engine;
use crate::game::{Game, Group, LineId, Routine, WinCondition};
use crate::source::prose::listed;

/// The rule on a line of the script, or a sentence that says where the nearest ones are.
pub(crate) fn rule_on_line(game: &Game, number: u32) -> Result<LineId, String> {
    let lines = &game.rules.lines;
    lines.binary_search_by_key(&number, |line| line.number).map(LineId::new).map_err(|next| {
        let near = lines[next.saturating_sub(1)..].iter().take(if next == 0 { 1 } else { 2 });
        match near.map(|line| line.number.to_string()).collect::<Vec<_>>()[..] {
            [] => format!("line {number} is not a rule: the game has none"),
            [ref one] => format!("line {number} is not a rule: the nearest is on line {one}"),
            ref two => format!("line {number} is not a rule: the nearest are on lines {}", listed(two)),
        }
    })
}

/// A question about one line, which hears the moves one by one and answers for the last.
pub(crate) struct Inquiry<'a> {
    subject: &'a Subject,
    topic: Topic<'a>,
    /// The earlier moves in which the line fired, from 1. The start of the level is 0.
    fired: Vec<usize>,
    last: Option<(usize, Trace)>,
}

enum Topic<'a> {
    Rule(Suspect<'a>),
    Win(&'a WinCondition),
}

/// A rule line, and where it stands among the others.
struct Suspect<'a> {
    subject: &'a Subject,
    line: LineId,
    /// The left side as written or, if tags make several of it, as each concrete rule has it.
    patterns: Vec<Pattern>,
    /// `None` if it has no concrete rule.
    home: Option<(&'a Routine, &'a Group)>,
}

impl<'a> Suspect<'a> {
    fn new(subject: &'a Subject, line: LineId) -> Self {
        let (rules, compilation) = (&subject.game.rules, subject.compilation());
        let written = compilation.script.rules.iter().find_map(|item| match item {
            crate::syntax::RuleItem::Rule(rule) if rule.line == subject.number(line) => Some(rule),
            _ => None,
        });
        let mut groups = rules.routines.iter().flat_map(|routine| {
            routine.early.groups.iter().chain(&routine.late.groups).map(move |group| (routine, group))
        });
        let home = groups.find(|(_, group)| rules.concrete[group.rules.clone()].iter().any(|rule| rule.line == line));
        let concrete = rules.concrete.iter().filter(|rule| rule.line == line);
        let patterns = match written.and_then(|rule| Pattern::written(rule, compilation, subject)) {
            Some(pattern) => vec![pattern],
            None => concrete.map(|rule| Pattern::concrete(rule, subject)).collect(),
        };
        Self { subject, line, patterns, home }
    }
}

impl<'a> Inquiry<'a> {
    /// Fails if the line is neither a rule nor a win condition.
    pub(crate) fn new(subject: &'a Subject, number: u32) -> Result<Self, String> {
        let topic = match subject.game.win_conditions.iter().find(|condition| condition.line == number) {
            Some(condition) => Topic::Win(condition),
            None => Topic::Rule(Suspect::new(subject, rule_on_line(&subject.game, number)?)),
        };
        Ok(Self { subject, topic, fired: Vec::new(), last: None })
    }

    /// What the traces must be recorded with.
    pub(crate) fn focus(&self) -> Option<LineId> {
        if let Topic::Rule(suspect) = &self.topic { Some(suspect.line) } else { None }
    }

    /// Move 0 is the start of the level.
    pub(crate) fn hear(&mut self, number: usize, trace: Trace) {
        // A move that leaves the level is asked about on the level that it leaves.
        if self.last.as_ref().is_some_and(|(last, _)| *last == number) {
            return;
        }
        if let (Some((number, earlier)), Some(line)) = (self.last.replace((number, trace)), self.focus())
            && earlier.steps.iter().any(|step| step.fires(&self.subject.game, line))
        {
            self.fired.push(number);
        }
    }

    /// `engine` is as the last move left it.
    pub(crate) fn answer(&self, engine: &Engine) -> String {
        match (&self.topic, &self.last) {
            (Topic::Rule(suspect), Some((number, trace))) => {
                let mut text = suspect.report(*number, trace);
                if *number > 1 || !self.fired.is_empty() {
                    let _ = writeln!(text, "\n{}", earlier_firings(&self.fired));
                }
                text
            }
            (Topic::Win(condition), _) => self.win(condition, engine),
            (_, None) => String::new(),
        }
    }

    fn win(&self, condition: &WinCondition, engine: &Engine) -> String {
        let (game, counter) = (&self.subject.game, |counter| engine.counter(counter));
        let sheet = Sheet::read(game, engine.board());
        let verdict = if readings::holds(&condition.test, &sheet, &counter) { "holds" } else { "does not hold" };
        format!(
            "line {}  {}\n\nThis win condition {verdict}: {}.\n\n{}",
            condition.line,
            self.subject.source.slice(condition.span),
            Teller { subject: self.subject, sheet: &sheet }.readings(&condition.test, &counter),
            super::board_with_rulers(game, &sheet.to_level())
        )
    }
}

fn earlier_firings(moves: &[usize]) -> String {
    const MOST_LISTED: usize = 10;
    let (at_start, moves) = if let [0, later @ ..] = moves { (true, later) } else { (false, moves) };
    let hidden = moves.len().saturating_sub(MOST_LISTED);
    let numbers = moves[hidden..].iter().map(usize::to_string).chain((hidden > 0).then(|| format!("{hidden} others")));
    let in_moves = format!("in move{} {}", if moves.len() == 1 { "" } else { "s" }, listed(numbers));
    match (at_start, moves.is_empty()) {
        (false, true) => "It did not fire in any earlier move.".to_owned(),
        (true, true) => "Earlier, it fired at the start of the level.".to_owned(),
        (false, false) => format!("Earlier, it fired {in_moves}."),
        (true, false) => format!("Earlier, it fired at the start of the level, and {in_moves}."),
    }
}
