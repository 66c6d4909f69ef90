//! Win conditions, guards, counters and calls.

use super::{PlainEngine, TooLong};
use crate::game::*;

impl PlainEngine<'_> {
    pub(super) fn counter(&self, counter: CounterId) -> i32 {
        self.counters[counter.index()]
    }

    pub(super) fn conditions_hold(&mut self) -> bool {
        let conditions = &self.game.win_conditions;
        !conditions.is_empty() && conditions.iter().all(|condition| self.holds(&condition.test))
    }

    pub(super) fn guard_holds(&mut self, line: LineId) -> bool {
        self.game.rules.line(line).guard.as_ref().is_none_or(|guard| self.holds(guard))
    }

    /// Returns whether a call changed the board.
    pub(super) fn count_and_call(&mut self, id: LineId, late: bool) -> Result<bool, TooLong> {
        let line = self.game.rules.line(id);
        for Assignment { counter, operator, value } in &line.assignments {
            let value = self.value(value);
            self.counters[counter.index()] =
                operator.map_or(value, |operator| operator.apply(self.counter(*counter), value));
        }
        let (Some(call), None) = (&line.call, line.jump(self.game.dialect)) else { return Ok(false) };
        let times = call.times.as_ref().map_or(1, |times| self.value(times));
        let (mut calls, mut changed) = (0, false);
        while calls < times && (calls == 0 || self.guard_holds(id)) {
            changed |= self.run_routine(call.routine.index(), late)?;
            calls += 1;
        }
        Ok(changed)
    }

    fn holds(&mut self, test: &Test) -> bool {
        match test {
            Test::Compare(left, comparison, right) => comparison.holds(self.value(left), self.value(right)),
            Test::All(tests) => tests.iter().all(|test| self.holds(test)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
            Test::Board(condition) => match condition.quantifier {
                Quantifier::No => self.count(&condition.query) == 0,
                Quantifier::Some => self.count(&condition.query) > 0,
                Quantifier::All => self.count(&condition.query) == self.cells_with(&condition.query.subject).len(),
            },
        }
    }

    fn count(&self, query: &Query) -> usize {
        let on = self.cells_with(query.on.as_ref().unwrap_or(&query.subject));
        self.cells_with(&query.subject).iter().filter(|cell| on.contains(cell)).count()
    }

    fn value(&mut self, expr: &Expr) -> i32 {
        match expr {
            Expr::Number(number) => *number,
            Expr::Counter(counter) => self.counter(*counter),
            Expr::Count(query) => self.count(query) as i32,
            Expr::Random(bound) => {
                let bound = self.value(bound);
                if bound < 1 { 0 } else { self.draw(bound as usize) as i32 }
            }
            Expr::Binary(left, operator, right) => operator.apply(self.value(left), self.value(right)),
        }
    }

    pub(super) fn rating(&self) -> i32 {
        let value = |counter| f64::from(self.counter(counter));
        let mut stars = Vec::new();
        let mut rate = |par: CounterId, earned: &dyn Fn(f64) -> [bool; 2]| {
            if value(par) > 0.0 {
                stars.push(1 + earned(value(par)).into_iter().map(i32::from).sum::<i32>());
            }
        };
        rate(CounterId::PAR, &|par| [1.0, 1.5].map(|share| value(CounterId::MOVES) <= par * share));
        rate(CounterId::PAR_SCORE, &|par| [10.0, 6.0].map(|tenths| value(CounterId::SCORE) * 10.0 >= par * tenths));
        rate(CounterId::PAR_TIME, &|par| [1.0, 2.0].map(|share| value(CounterId::SECONDS) <= par * share));
        stars.into_iter().min().unwrap_or(1)
    }
}
