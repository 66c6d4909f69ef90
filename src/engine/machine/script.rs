//! The extensions: guards, counters and calls.

use std::ops::Range;

use smallvec::SmallVec;

use super::phase::Active;
use super::{Machine, Stop};
use crate::bits::Lanes;
use crate::engine::FaultKind;
use crate::game::{Call, Expr, Line, LineId, Test};
use crate::source::limits;

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// Tests each line's guard, runs the lines that pass as a group, and then lets those that matched count and call.
    #[inline(never)]
    pub(super) fn run_script(
        &mut self,
        group: usize,
        lines: &[(LineId, Range<usize>)],
        late: bool,
    ) -> Result<bool, Stop> {
        let group = &self.program.code.groups[group];
        if self.is_banned(group) {
            return Ok(false);
        }
        let mut active = SmallVec::<[Active; 4]>::new();
        let mut ids = SmallVec::<[LineId; 4]>::new();
        for (id, rules) in lines {
            if self.guard_holds(*id) {
                active.push(Active { rules: rules.clone(), matched: false });
                ids.push(*id);
            }
        }
        if active.is_empty() {
            return Ok(false);
        }
        let mut changed = self.run_group(group, &mut active, 0)?;
        for (id, _) in ids.into_iter().zip(&active).filter(|(_, active)| active.matched) {
            let line = self.game.rules.line(id);
            self.assign(id, line);
            if let (Some(call), None) = (&line.call, line.jump(self.game.dialect)) {
                changed |= self.call(id, call, late)?;
            }
        }
        Ok(changed)
    }

    fn guard_holds(&mut self, id: LineId) -> bool {
        let Some(guard) = &self.game.rules.line(id).guard else { return true };
        let holds = self.holds(guard);
        if let Some(observer) = &mut self.observer {
            observer.guard_tested(id, holds, &self.core.registers.counters);
        }
        holds
    }

    fn assign(&mut self, id: LineId, line: &Line) {
        for assignment in &line.assignments {
            let value = self.value(&assignment.value);
            let counter = self.core.registers.counter(assignment.counter);
            let value = assignment.operator.map_or(value, |operator| operator.apply(*counter, value));
            *counter = value;
            self.observe(|observer, _| observer.assigned(id, assignment.counter, value));
        }
    }

    fn call(&mut self, id: LineId, call: &Call, late: bool) -> Result<bool, Stop> {
        let mut changed = false;
        for round in 0..call.times.as_ref().map_or(1, |times| self.value(times)) {
            if round > 0 && !self.guard_holds(id) {
                break;
            }
            self.count_call(id)?;
            changed |= match &self.game.rules.flows {
                Some(flows) => self.repeat_flow(&flows[usize::from(late)], late, call.routine.index(), id)?,
                None => self.run_phase(call.routine.index(), late)?,
            };
            self.observe(|observer, _| observer.returned(id));
        }
        Ok(changed)
    }

    pub(super) fn count_call(&mut self, id: LineId) -> Result<(), Stop> {
        self.core.calls += 1;
        if self.core.calls >= limits::CALLS_PER_TURN {
            return Err(self.stop(FaultKind::TooManyCalls, id));
        }
        self.check_work(id)?;
        self.observe(|observer, _| observer.calling(id));
        Ok(())
    }

    pub(super) fn holds(&mut self, test: &Test) -> bool {
        self.core.work += 1;
        match test {
            Test::Compare(left, comparison, right) => comparison.holds(self.value(left), self.value(right)),
            Test::Board(condition) => outlined!(self, self.condition_holds(condition, &mut 0)),
            Test::All(tests) => tests.iter().all(|test| self.holds(test)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
        }
    }

    #[inline(always)]
    fn value(&mut self, expr: &Expr) -> i32 {
        match expr {
            Expr::Number(number) => *number,
            Expr::Counter(counter) => *self.core.registers.counter(*counter),
            _ => self.compute(expr),
        }
    }

    fn compute(&mut self, expr: &Expr) -> i32 {
        match expr {
            Expr::Number(_) | Expr::Counter(_) => self.value(expr),
            Expr::Count(query) => outlined!(self, self.count(query)),
            Expr::Random(bound) => match self.value(bound) {
                ..1 => 0,
                bound => self.draw(bound as u64) as i32,
            },
            Expr::Binary(left, operator, right) => operator.apply(self.value(left), self.value(right)),
        }
    }
}
