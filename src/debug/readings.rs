//! The values that a guard or a win condition depends on.

use super::sheet::Sheet;
use super::words::Teller;
use crate::game::{Condition, CounterId, Expr, Quantifier, Query, Test};
use crate::source::prose::count;

enum Reading<'a> {
    Counter(CounterId),
    Count(&'a Query),
    Condition(&'a Condition),
    Draw,
}

fn of_test(test: &Test) -> Vec<Reading<'_>> {
    match test {
        Test::Compare(left, _, right) => [left, right].into_iter().flat_map(of_expr).collect(),
        Test::Board(condition) => vec![Reading::Condition(condition)],
        Test::All(tests) | Test::Any(tests) => tests.iter().flat_map(of_test).collect(),
    }
}

fn of_expr(expr: &Expr) -> Vec<Reading<'_>> {
    match expr {
        Expr::Number(_) => Vec::new(),
        Expr::Counter(counter) => vec![Reading::Counter(*counter)],
        Expr::Count(query) => vec![Reading::Count(query)],
        Expr::Random(bound) => of_expr(bound).into_iter().chain([Reading::Draw]).collect(),
        Expr::Binary(left, _, right) => [left, right].into_iter().flat_map(|side| of_expr(side)).collect(),
    }
}

/// The cells that have A, and that have B too if `with_b`, or lack it if not.
fn cells(sheet: &Sheet, query: &Query, with_b: bool) -> Vec<usize> {
    let is_wanted = |&cell: &usize| {
        let contents = &sheet.cells[cell];
        contents.fits(&query.subject) && query.on.as_ref().is_none_or(|on| contents.fits(on)) == with_b
    };
    (0..sheet.cells.len()).filter(is_wanted).collect()
}

/// Whether a test that draws nothing holds.
pub(super) fn holds(test: &Test, sheet: &Sheet, counter: &dyn Fn(CounterId) -> i32) -> bool {
    match test {
        Test::Compare(left, comparison, right) => {
            comparison.holds(value(left, sheet, counter), value(right, sheet, counter))
        }
        Test::Board(condition) => {
            let found = cells(sheet, &condition.query, condition.quantifier != Quantifier::All);
            found.is_empty() != (condition.quantifier == Quantifier::Some)
        }
        Test::All(tests) => tests.iter().all(|test| holds(test, sheet, counter)),
        Test::Any(tests) => tests.iter().any(|test| holds(test, sheet, counter)),
    }
}

fn value(expr: &Expr, sheet: &Sheet, counter: &dyn Fn(CounterId) -> i32) -> i32 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Counter(id) => counter(*id),
        Expr::Count(query) => cells(sheet, query, true).len() as i32,
        Expr::Random(_) => 0,
        Expr::Binary(left, operator, right) => {
            operator.apply(value(left, sheet, counter), value(right, sheet, counter))
        }
    }
}

impl Teller<'_> {
    /// As in `fuse is 3; 2 cells have crate on target`.
    pub(super) fn readings(&self, test: &Test, counter: &dyn Fn(CounterId) -> i32) -> String {
        let mut said: Vec<String> = Vec::new();
        for reading in of_test(test) {
            let words = match reading {
                Reading::Counter(id) => format!("{} is {}", self.subject.game.counters[id.index()].name, counter(id)),
                Reading::Count(query) => self.census(query, true, false),
                Reading::Condition(found) => self.census(&found.query, found.quantifier != Quantifier::All, true),
                Reading::Draw => "it depends on a random draw".to_owned(),
            };
            if !said.contains(&words) {
                said.push(words);
            }
        }
        said.join("; ")
    }

    fn census(&self, query: &Query, with_b: bool, shows_places: bool) -> String {
        const MOST_PLACES: usize = 4;
        let found = cells(self.sheet, query, with_b);
        let what = match &query.names {
            (a, Some(b)) => format!("{a} {} {b}", if with_b { "on" } else { "without" }),
            (a, None) if with_b => a.clone(),
            (a, None) => return format!("`all {a}` with no `on` is always true"),
        };
        match found.len() {
            0 => format!("no cell has {what}"),
            1..=MOST_PLACES if shows_places => format!("{what} is at {}", self.places(&found)),
            1 => format!("1 cell has {what}"),
            many => format!("{} have {what}", count(many, "cell")),
        }
    }
}
