//! From the lines of RULES to concrete rules, in groups, loops and routines.
//!
//! A line with tags first gives way to its *copies*. A line, or a copy, is then *planned*: all that does not depend on a direction or a choice is done once. *Expanding* the plan
//! then turns an odometer over its choices, and looks up each cell with its partner in a table of *pairs*, so that
//! the meaning of a pair is worked out once in a game.

mod calls;
mod commands;
mod copies;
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
use self::commands::Commands;
use self::copies::{Abandoned, Copies};
use self::expand::Expansion;
use self::groups::Grouper;
use self::pairs::{Fate, Pairs};
use self::plan::{Plan, Size};
use super::Context;
use super::formulas::Place;
use crate::game::{Call, Line, LineId, Rules};
use crate::source::{Report, code, limits};
use crate::syntax::{self, RuleItem, Symbol};

/// The size of an expansion past which all later lines are counted before any more is built.
const LARGE: Size = Size { rules: limits::CONCRETE_RULES / 16, terms: limits::CONCRETE_TERMS / 64 };

struct Builder<'a, 'b> {
    context: &'a mut Context<'b>,
    listing: Option<&'a mut Listing>,
    routines: Routines,
    lines: Vec<Line>,
    commands: Commands,
    /// Made for the first line that has tags.
    copies: Option<Copies>,
    plan: Plan,
    expansion: Expansion,
    pairs: Pairs,
    grouper: Grouper,
    /// Of the lines so far, until the whole has been found to fit.
    size: Option<Size>,
}

impl Context<'_> {
    pub(super) fn rules(&mut self, listing: Option<&mut Listing>) -> Rules {
        let script = self.script;
        let mut builder = Builder {
            routines: Routines::new(script, self.report),
            context: self,
            listing,
            lines: Vec::with_capacity(script.rules.len()),
            commands: Commands::new(script),
            copies: None,
            plan: Plan::default(),
            expansion: Expansion::default(),
            pairs: Pairs::default(),
            grouper: Grouper::default(),
            size: Some(Size::default()),
        };
        for (index, item) in script.rules.iter().enumerate() {
            match item {
                _ if builder.context.report.has_stopped() => break,
                RuleItem::Rule(rule) => builder.add_rule(rule, &script.rules[index..]),
                &RuleItem::LoopMarker(marker) => builder.grouper.add_marker(marker),
                &RuleItem::Subroutine(name) => builder.end_routine(Some(name.symbol)),
            }
        }
        builder.finish()
    }
}

impl Builder<'_, '_> {
    /// `rest` is the rule and all that follows it.
    fn add_rule(&mut self, rule: &syntax::Rule, rest: &[RuleItem]) {
        let id = LineId::new(self.lines.len());
        let line = self.line(rule);
        self.lines.push(line);
        self.grouper.start_line(rule);
        self.expansion.clear();
        let before = self.size;
        let mut expand = |copy: &syntax::Rule, context: &mut Context<'_>| {
            let is_resolved = self.plan.make(copy, context);
            faults::unresolved(&self.plan, context);
            if is_resolved {
                if let Some(size) = &mut self.size {
                    size.add(self.plan.size());
                }
                if self.size.take_if(|size| size.exceeds(LARGE)).is_some() {
                    check_size(before.unwrap_or_default(), rest, context);
                }
            }
            if is_resolved && !context.report.has_stopped() {
                self.expansion.expand(copy, &self.plan, &mut self.pairs, context);
            }
            if context.report.has_stopped() { Err(Abandoned) } else { Ok(()) }
        };
        if each_copy(rule, &mut self.copies, self.context, &mut expand).is_err() {
            return;
        }
        self.expansion.finish(self.context);
        for concrete in self.expansion.survivors() {
            let place = match concrete.fate {
                Fate::Runs => self.grouper.add(
                    rule,
                    self.pairs.rule(id, &self.plan, &concrete, self.context.script.language.is_extended()),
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

    fn line(&mut self, rule: &syntax::Rule) -> Line {
        self.check_line(rule);
        let context = &mut *self.context;
        let commands = self.commands.of(rule, context);
        let call = rule.call.as_ref().and_then(|call| {
            let times = call.times.as_ref().and_then(|times| context.expression(times, Place::Rule));
            Some(Call {
                routine: self.routines.call(
                    call.routine,
                    rule.late,
                    times.is_none() && context.dialect.calls_are_jumps,
                    context,
                )?,
                times,
            })
        });
        Line {
            number: rule.line,
            span: rule.span,
            late: rule.late,
            rigid: rule.rigid && !rule.late,
            once: rule.once,
            global: rule.global,
            commands,
            guard: rule.guard.as_ref().and_then(|guard| context.test(guard, Place::Rule)),
            assignments: rule.assignments.iter().filter_map(|assignment| context.assignment(assignment)).collect(),
            call,
        }
    }

    fn check_line(&mut self, rule: &syntax::Rule) {
        let context = &mut *self.context;
        // The reference counts one more error, once in a game, for a property that a cell has twice.
        if rule.repeated.iter().any(|&name| context.names.meaning(name).property.is_some()) {
            context.report.add(code::NAME_TWICE.nowhere("a cell has a property twice").echo());
        }
    }

    fn end_routine(&mut self, next: Option<Symbol>) {
        let script = self.context.script;
        let loops = self.grouper.end_routine(
            next.map(|name| script.text(name)),
            self.context.dialect.calls_are_jumps,
            self.context.report,
        );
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
            texts: self.commands.texts,
            settings: self.commands.settings,
            flows,
        }
    }
}

/// A line with no tags is its own one copy.
fn each_copy<'c>(
    rule: &syntax::Rule,
    copies: &mut Option<Copies>,
    context: &mut Context<'c>,
    visit: &mut impl FnMut(&syntax::Rule, &mut Context<'c>) -> Result<(), Abandoned>,
) -> Result<(), Abandoned> {
    match rule.is_tagged {
        true => copies.get_or_insert_with(|| Copies::new(&context.script.symbols)).each(rule, context, visit),
        false => visit(rule, context),
    }
}

/// Counts the rest of the rules before they are built, so that a refusal costs little time and memory.
fn check_size(mut size: Size, rest: &[RuleItem], context: &mut Context<'_>) {
    const MOST: Size = Size { rules: limits::CONCRETE_RULES, terms: limits::CONCRETE_TERMS };
    let mut unheard = Report::muted(&context.script.source);
    let mut muted = Context { report: &mut unheard, ..*context };
    let (mut plan, mut copies) = (Plan::default(), None);
    for item in rest {
        let RuleItem::Rule(rule) = item else { continue };
        let mut count = |copy: &syntax::Rule, context: &mut Context<'_>| {
            plan.make(copy, context);
            size.add(plan.size());
            if size.exceeds(MOST) { Err(Abandoned) } else { Ok(()) }
        };
        // A line that is abandoned for another reason will say so when its turn comes.
        if each_copy(rule, &mut copies, &mut muted, &mut count).is_err() && size.exceeds(MOST) {
            return context.report.stop(faults::too_large(rule, size.rules > MOST.rules));
        }
    }
}
