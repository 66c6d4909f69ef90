//! From the lines of RULES to concrete rules, in groups, loops and routines.
//!
//! A line is first *planned*: all that does not depend on a direction or a choice is done once. *Expanding* the plan
//! then turns an odometer over its choices, and looks up each cell with its partner in a table of *pairs*, so that
//! the meaning of a pair is worked out once in a game.

mod calls;
mod expand;
mod faults;
mod groups;
mod listing;
mod meaning;
mod pairs;
mod plan;
mod term;
mod trim;

pub(crate) use listing::Listing;

use self::calls::Routines;
use self::expand::Expansion;
use self::groups::Grouper;
use self::pairs::{Fate, Pairs};
use self::plan::{Plan, Size};
use super::Context;
use super::formulas::Place;
use crate::game::{Call, Command, Line, LineId, Rules, Text, TextId, TextPart};
use crate::source::{Report, code, limits};
use crate::syntax::{self, Keyword, RuleItem, Sound, Symbol};

/// The size of an expansion past which all later lines are counted before any more is built.
const LARGE: Size = Size { rules: limits::CONCRETE_RULES / 16, terms: limits::CONCRETE_TERMS / 64 };

struct Builder<'a, 'b> {
    context: &'a mut Context<'b>,
    listing: Option<&'a mut Listing>,
    routines: Routines,
    lines: Vec<Line>,
    texts: Vec<Text>,
    plan: Plan,
    expansion: Expansion,
    pairs: Pairs,
    grouper: Grouper,
    /// Of the lines so far, until the whole has been found to fit.
    size: Option<Size>,
    /// Each `sfx` that SOUNDS declares.
    declared_sounds: Vec<u8>,
}

impl Context<'_> {
    pub(super) fn rules(&mut self, listing: Option<&mut Listing>) -> Rules {
        let script = self.script;
        let events = script.sounds.iter().filter_map(|sound| match sound {
            Sound::Event { event, .. } => event.keyword.sfx(),
            Sound::Object { .. } => None,
        });
        let mut builder = Builder {
            routines: Routines::new(script, self.report),
            context: self,
            listing,
            lines: Vec::with_capacity(script.rules.len()),
            texts: Vec::new(),
            plan: Plan::default(),
            expansion: Expansion::default(),
            pairs: Pairs::default(),
            grouper: Grouper::default(),
            size: Some(Size::default()),
            declared_sounds: events.collect(),
        };
        for (index, item) in script.rules.iter().enumerate() {
            match item {
                _ if builder.context.report.has_stopped() => break,
                RuleItem::Rule(rule) => builder.add_rule(rule, &script.rules[index + 1..]),
                &RuleItem::LoopMarker(marker) => builder.grouper.add_marker(marker),
                &RuleItem::Subroutine(name) => builder.end_routine(Some(name.symbol)),
            }
        }
        builder.finish()
    }
}

impl Builder<'_, '_> {
    fn add_rule(&mut self, rule: &syntax::Rule, later: &[RuleItem]) {
        let id = LineId::new(self.lines.len());
        let line = self.line(rule);
        self.lines.push(line);
        self.grouper.start_line(rule);
        let is_resolved = self.plan.make(rule, self.context);
        faults::unresolved(&self.plan, self.context);
        if !is_resolved || !self.fits(rule, later) {
            return;
        }
        self.expansion.expand(rule, &self.plan, &mut self.pairs, self.context);
        for concrete in self.expansion.survivors() {
            let place = match concrete.fate {
                Fate::Runs => self.grouper.add(
                    rule,
                    self.pairs.rule(id, &self.plan, &concrete, self.context.dialect.has_counters),
                    self.context.report,
                ),
                _ => None,
            };
            if let Some(listing) = &mut self.listing {
                let text = (concrete.fate == Fate::Runs)
                    .then(|| listing::text(rule, &self.plan, &concrete, &self.pairs, self.context.script));
                listing.add(rule, self.grouper.group_number(), text, place);
            }
        }
    }

    /// Counts before building, so that a refusal costs little time and memory.
    fn fits(&mut self, rule: &syntax::Rule, later: &[RuleItem]) -> bool {
        let Some(size) = &mut self.size else { return true };
        size.add(self.plan.size());
        if !size.exceeds(LARGE) {
            return true;
        }
        let (mut size, mut blamed) = (*size, rule);
        self.size = None;
        let mut unheard = Report::muted(&self.context.script.source);
        let mut context = Context { report: &mut unheard, ..*self.context };
        let mut plan = Plan::default();
        let mut later = later.iter();
        while !size.exceeds(Size { rules: limits::CONCRETE_RULES, terms: limits::CONCRETE_TERMS }) {
            match later.next() {
                Some(RuleItem::Rule(next)) => {
                    plan.make(next, &mut context);
                    size.add(plan.size());
                    blamed = next;
                }
                Some(_) => {}
                None => return true,
            }
        }
        self.context.report.stop(faults::too_large(blamed, size.rules > limits::CONCRETE_RULES));
        false
    }

    fn line(&mut self, rule: &syntax::Rule) -> Line {
        self.check_line(rule);
        let context = &mut *self.context;
        let text = rule.text.as_ref().map(|phrase| context.text(phrase)).unwrap_or_default();
        let commands = rule.commands.iter().filter_map(|word| command(word.keyword, &text, &mut self.texts)).collect();
        let call = rule.call.as_ref().and_then(|call| {
            let times = call.times.as_ref().and_then(|times| context.expression(times, Place::Rule));
            Some(Call { routine: self.routines.call(call.routine, rule.late, context)?, times })
        });
        Line {
            number: rule.line,
            span: rule.span,
            late: rule.late,
            rigid: rule.rigid && !rule.late,
            once: false,
            global: false,
            commands,
            guard: rule.guard.as_ref().and_then(|guard| context.test(guard, Place::Rule)),
            assignments: rule.assignments.iter().filter_map(|assignment| context.assignment(assignment)).collect(),
            call,
        }
    }

    fn check_line(&mut self, rule: &syntax::Rule) {
        let context = &mut *self.context;
        for word in rule
            .commands
            .iter()
            .filter(|word| word.keyword.sfx().is_some_and(|sfx| !self.declared_sounds.contains(&sfx)))
        {
            let name = word.keyword.text();
            let warning = code::UNDEFINED_SOUND.at(word.span, format!("`{name}` has no sound"));
            context.report.add(warning.hint(format!("add a line such as `{name} 36772507` to SOUNDS")));
        }
        // The reference counts one more error, once in a game, for a property that a cell has twice.
        if rule.repeated.iter().any(|&name| context.names.meaning(name).property.is_some()) {
            context.report.add(code::NAME_TWICE.nowhere("a cell has a property twice").echo());
        }
    }

    fn end_routine(&mut self, next: Option<Symbol>) {
        let script = self.context.script;
        let loops = self.grouper.end_routine(next.map(|name| script.text(name)), self.context.report);
        self.routines.advance();
        if let Some(listing) = &mut self.listing {
            listing.end_routine(&loops, next.map(|name| script.text(name)));
        }
    }

    fn finish(mut self) -> Rules {
        self.end_routine(None);
        let flows = self.context.dialect.calls_are_jumps.then(|| self.grouper.flows());
        let (concrete, routines, first_late) = self.grouper.finish();
        self.routines.check(&routines, self.context);
        if let Some(listing) = self.listing {
            listing.finish(first_late);
        }
        Rules {
            lines: self.lines,
            cells: self.pairs.cells,
            concrete,
            routines,
            texts: self.texts,
            settings: Vec::new(),
            flows,
        }
    }
}

/// `None` for a word that is no command. One that takes `text` adds it to `texts`.
fn command(word: Keyword, text: &Text, texts: &mut Vec<Text>) -> Option<Command> {
    let mut keep = |text: &Text| {
        texts.push(text.clone());
        TextId::new(texts.len() - 1)
    };
    Some(match word {
        Keyword::Cancel => Command::Cancel,
        Keyword::Checkpoint => Command::Checkpoint,
        Keyword::Restart => Command::Restart,
        Keyword::Win => Command::Win,
        Keyword::Again => Command::Again,
        Keyword::NoSave => Command::NoSave,
        Keyword::Message if text.0.is_empty() => Command::Message(keep(&Text(vec![TextPart::Literal(" ".into())]))),
        Keyword::Message => Command::Message(keep(text)),
        Keyword::Status => Command::Status(keep(text)),
        Keyword::Lose => Command::Lose(keep(text)),
        other => Command::Sfx(other.sfx()?.into()),
    })
}
