//! Prints a level's bytecode under the source lines that it came from.

use std::fmt::{self, Write};

use super::instruction::*;
use super::{Meaning, Program};
use crate::bits::{Chunk, Part};
use crate::game::{Flow, Game, LineId, Moves};

impl Program {
    pub(crate) fn listing(&self, game: &Game, script: &str) -> String {
        let mut listing = Listing { program: self, game, script, out: String::new() };
        listing.program().expect("writing to a string cannot fail");
        listing.out
    }
}

struct Listing<'a> {
    program: &'a Program,
    game: &'a Game,
    script: &'a str,
    out: String,
}

impl Listing<'_> {
    fn program(&mut self) -> fmt::Result {
        let Program { layout, code, .. } = self.program;
        let (kept, all) = (code.rules.len(), self.game.rules.concrete.len());
        writeln!(self.out, "; {} × {} cells, {} planes", layout.width, layout.height, layout.meanings.len() - 1)?;
        writeln!(self.out, "; {kept} of {all} concrete rules can fire on this level")?;
        for (routine, phases) in self.game.rules.routines.iter().zip(&code.routines) {
            for (steps, phase) in phases.iter().zip(["early", "late"]).filter(|(steps, _)| !steps.is_empty()) {
                writeln!(self.out, "\n{}:", format!("{} {phase}", routine.name).trim())?;
                self.steps(steps)?;
            }
        }
        for (late, flow) in [false, true].into_iter().zip(self.game.rules.flows.iter().flatten()) {
            self.flow(flow, late)?;
        }
        Ok(())
    }

    fn flow(&mut self, flow: &Flow, late: bool) -> fmt::Result {
        let code = &self.program.code;
        let targets: Vec<usize> = (0..=flow.groups()).filter_map(|position| flow.back_link(position)).collect();
        for (index, routine) in self.game.rules.routines.iter().enumerate() {
            if !flow.of_routine(index).is_empty() {
                writeln!(
                    self.out,
                    "\n{}:",
                    format!("{} {}", routine.name, if late { "late" } else { "early" }).trim()
                )?;
            }
            for position in flow.of_routine(index) {
                if targets.contains(&position) {
                    writeln!(self.out, "\n  group {position}")?;
                }
                let rules = &code.rules[code.groups[code.flows[usize::from(late)][position].group].rules.clone()];
                rules.chunk_by(|a, b| a.line == b.line).try_for_each(|rules| self.line(rules[0].line, rules))?;
                let last = (position + 1 == flow.groups()).then(|| flow.back_link(position + 1)).flatten();
                for target in flow.back_link(position).into_iter().chain(last) {
                    writeln!(self.out, "\n  if changed, jump to group {target}")?;
                }
            }
        }
        Ok(())
    }

    fn steps(&mut self, steps: &[PhaseOp]) -> fmt::Result {
        let rules = &self.program.code.rules;
        for (index, step) in steps.iter().enumerate() {
            if steps.iter().any(|step| matches!(step, PhaseOp::Loop(first) if *first == index)) {
                writeln!(self.out, "\n  startloop")?;
            }
            match step {
                PhaseOp::Groups(range) => {
                    let mut lines = rules[range.clone()].chunk_by(|a, b| a.line == b.line);
                    lines.try_for_each(|rules| self.line(rules[0].line, rules))?;
                }
                PhaseOp::Script { lines, .. } => {
                    lines.iter().try_for_each(|(line, range)| self.line(*line, &rules[range.clone()]))?;
                }
                PhaseOp::Loop(_) => writeln!(self.out, "\n  endloop")?,
            }
        }
        Ok(())
    }

    fn line(&mut self, id: LineId, rules: &[RuleCode]) -> fmt::Result {
        let line = self.game.rules.line(id);
        writeln!(self.out, "\n{:>5} | {}", line.number, self.script.get(line.span.range()).unwrap_or_default().trim())?;
        if line.guard.is_some() {
            writeln!(self.out, "        guard")?;
        }
        rules.iter().try_for_each(|rule| self.rule(rule))?;
        for assignment in &line.assignments {
            writeln!(self.out, "        assign {}", self.game.counters[assignment.counter.index()].name)?;
        }
        if let Some(call) = &line.call {
            let verb = if call.times.is_some() { "repeat" } else { "gosub" };
            writeln!(self.out, "        {verb} {}", self.game.rules.routines[call.routine.index()].name)?;
        }
        Ok(())
    }

    fn rule(&mut self, rule: &RuleCode) -> fmt::Result {
        let code = &self.program.code;
        let way = match rule.way {
            _ if code.groups[rule.group as usize].random => "at random",
            Way::AtOnce | Way::RowsAtOnce | Way::DrawsAtOnce => "at once",
            Way::RowsApart => "row by row",
            Way::InTurn => "in turn",
            Way::InFull => "in full",
            Way::Broken => "broken",
        };
        writeln!(self.out, "        rule {}, {way}{}", rule.direction.name(), if rule.once { ", once" } else { "" })?;
        if rule.needs.mask != 0 {
            self.instruction("needs", self.names([rule.needs].iter().chain(&code.parts[rule.more_needs])))?;
        }
        let step = if rule.direction.is_vertical() { self.program.layout.width as u32 } else { 1 };
        for (index, segment) in code.segments[rule.segments].iter().enumerate() {
            if index > 0 {
                writeln!(self.out, "          {}", if segment.after_gap { "gap" } else { "row" })?;
            }
            self.segment(segment, step)?;
        }
        for command in &self.game.rules.line(rule.line).commands {
            self.instruction("queue", command.to_string())?;
        }
        Ok(())
    }

    fn segment(&mut self, segment: &Segment, step: u32) -> fmt::Result {
        let Program { code, layout, start, .. } = self.program;
        let anchors = &start[segment.fits as usize * layout.blocks..][..layout.blocks];
        let places: u32 = anchors.iter().map(Chunk::count).sum();
        self.instruction("fits", format!("{} ({places} places)", segment.length))?;
        let mut lines = Vec::new();
        lines.extend(code.has[segment.has].iter().map(|i| ("has", self.name(i.plane as usize), i.offset)));
        lines.extend(code.any[segment.any].iter().map(|i| ("any", self.names(&code.parts[i.planes]), i.offset)));
        lines.extend(code.lacks[segment.lacks].iter().map(|i| ("none", self.names([&i.planes]), i.offset)));
        lines.extend(code.clear[segment.clear].iter().map(|i| ("clear", self.names([&i.planes]), i.offset)));
        lines.extend(code.set[segment.set].iter().map(|i| ("set", self.name(i.plane as usize), i.offset)));
        lines.extend(code.draw[segment.draw].iter().map(|i| ("draw", self.drawn(i), i.offset)));
        lines.extend(code.mark[segment.mark].iter().map(|i| ("mark", format!("group {}", i.number), i.offset)));
        lines
            .into_iter()
            .try_for_each(|(verb, planes, offset)| self.instruction(verb, format!("{planes}, {}", offset / step)))
    }

    fn instruction(&mut self, verb: &str, operands: String) -> fmt::Result {
        writeln!(self.out, "          {verb:<5} {operands}")
    }

    fn drawn(&self, draw: &Draw) -> String {
        let objects = draw.objects.iter().map(|&(plane, _)| self.name(plane as usize));
        let directions = draw.directions.iter().map(|layer| format!("direction@{}", layer.0));
        objects.chain(directions).collect::<Vec<_>>().join(" ")
    }

    fn name(&self, plane: usize) -> String {
        match self.program.layout.meanings[plane] {
            Meaning::Nothing => "nothing".into(),
            Meaning::Near => "local_radius".into(),
            Meaning::Object(object) => self.game.object(object).name.clone(),
            Meaning::Movement(layer, index) => format!("{}@{}", Moves::NAMES[index], layer.0),
        }
    }

    fn names<'a>(&self, parts: impl IntoIterator<Item = &'a Part>) -> String {
        parts.into_iter().flat_map(|part| part.members()).map(|plane| self.name(plane)).collect::<Vec<_>>().join(" ")
    }
}
