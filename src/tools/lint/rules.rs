//! Rules that can never fire.

use super::context::Lint;
use crate::game::{LineId, Moves, Rule, RuleId};
use crate::source::code;

/// More different reasons for one line are summed up.
const REASONS_NAMED: usize = 4;

impl Lint<'_> {
    /// A line with no concrete rules is passed over: the compiler has said why it has none.
    pub(super) fn dead_rules(&mut self) {
        let rules = &self.game.rules;
        let mut by_line: Vec<Vec<RuleId>> = vec![Vec::new(); rules.lines.len()];
        for (index, rule) in rules.concrete.iter().enumerate() {
            by_line[rule.line.index()].push(RuleId::new(index));
        }
        for (index, (line, concrete)) in rules.lines.iter().zip(by_line).enumerate() {
            if !concrete.is_empty() && !self.in_some_level(|bounds| bounds.reach.fires(LineId::new(index))) {
                let finding = code::NEVER_FIRES.at(line.span, "this rule can never fire");
                self.found.push(finding.caption(self.why_dead(&concrete)));
            }
        }
    }

    /// The plainest reason that holds for all of a line's concrete rules.
    fn why_dead(&self, concrete: &[RuleId]) -> String {
        let (rules, first) = (&self.game.rules, concrete[0]);
        let line = rules.line(rules.rule(first).line);
        let routine = rules.routines.iter().position(|routine| {
            routine.phase(line.late).groups.iter().any(|group| group.rules.contains(&first.index()))
        });
        if let Some(routine) =
            routine.filter(|&routine| !self.in_some_level(|bounds| bounds.reach.is_called(routine, line.late)))
        {
            let phase = if line.late { "late" } else { "early" };
            return format!("no {phase} rule that can fire calls `{}`", rules.routines[routine].name);
        }
        if line.guard.as_ref().is_some_and(|guard| !self.in_some_level(|bounds| bounds.could_hold(guard))) {
            return "its guard is never true".into();
        }
        let reasons: Option<Vec<String>> = concrete.iter().map(|&rule| self.lack(rules.rule(rule))).collect();
        let Some(mut reasons) = reasons else { return "no one level can have all that it looks for".into() };
        reasons.sort();
        reasons.dedup();
        if reasons.len() > REASONS_NAMED {
            "each form of it looks for something that never occurs".into()
        } else {
            reasons.join("; ")
        }
    }

    /// Something that a concrete rule needs, and no level ever has.
    fn lack(&self, rule: &Rule) -> Option<String> {
        let game = &**self.game;
        let tests = || game.rules.cells_of(rule).map(|cell| &cell.test);
        let name = |object| match game.object(object) {
            member if member.name.contains(':') => member.name.as_str(),
            object => self.script.source.slice(object.span),
        };
        if let Some(&object) = tests().flat_map(|test| &test.present).find(|&&object| !self.appears(object)) {
            return Some(format!("`{}` never appears", name(object)));
        }
        if let Some(set) =
            tests().flat_map(|test| &test.any_of).find(|set| !set.iter().any(|&object| self.appears(object)))
        {
            return Some(format!(
                "none of {} ever appears",
                set.iter().map(|&object| name(object)).collect::<Vec<_>>().join(", ")
            ));
        }
        for (test, &(layer, wanted)) in
            tests().flat_map(|test| test.moves_present.iter().map(move |moves| (test, moves)))
        {
            let Some(object) = test.asked_for().find(|&object| game.object(object).layer == layer) else { continue };
            let given = self.levels.iter().fold(Moves::NONE, |given, bounds| given | bounds.moves_of(object));
            match Moves(wanted.0 & !given.0).indices().next() {
                Some(_) if given.is_empty() => return Some(format!("nothing gives `{}` a movement", name(object))),
                Some(lacking) => {
                    return Some(format!("nothing gives `{}` the movement `{}`", name(object), Moves::NAMES[lacking]));
                }
                None => {}
            }
        }
        (!self.in_some_level(|bounds| bounds.has_room_for(rule))).then(|| "it is longer than any level".into())
    }
}
