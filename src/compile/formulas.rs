//! The formulas, texts and win conditions that read counters or the board.

use super::Context;
use super::counters::read_only;
use crate::game::{
    Assignment, Comparison, Condition, CounterId, Expr, Operator, Quantifier, Query, Selector, Test, Text, TextPart,
    WinCondition,
};
use crate::source::{Diagnostic, Severity, Span, code};
use crate::syntax::{self, Keyword, Name, Phrase};

/// Where a formula stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Rule,
    WinCondition,
}

impl Context<'_> {
    pub(super) fn win_conditions(&mut self) -> Vec<WinCondition> {
        let script = self.script;
        let conditions = script.wins.iter().filter_map(|win| {
            let test = match &win.test {
                syntax::Test::Board(quantifier, query)
                    if !script.source.slice(win.span).starts_with('{') || !script.language.is_extended() =>
                {
                    board(*quantifier, self.query(query, Diagnostic::aftermath)?)
                }
                test => self.test(test, Place::WinCondition)?,
            };
            Some(WinCondition { line: win.line, span: win.span, test })
        });
        conditions.collect()
    }

    /// Every part is looked at, so that all its faults are reported.
    pub(super) fn test(&mut self, test: &syntax::Test, place: Place) -> Option<Test> {
        let mut each = |tests: &[syntax::Test]| {
            let parts: Vec<_> = tests.iter().map(|test| self.test(test, place)).collect();
            parts.into_iter().collect::<Option<Vec<_>>>()
        };
        match test {
            syntax::Test::All(tests) => each(tests).map(Test::All),
            syntax::Test::Any(tests) => each(tests).map(Test::Any),
            syntax::Test::Board(quantifier, query) => Some(board(*quantifier, self.query(query, Diagnostic::fatal)?)),
            syntax::Test::Compare(left, sign, right) => {
                let (left, right) = self.expression(left, place).zip(self.expression(right, place))?;
                Some(Test::Compare(left, comparison(*sign), right))
            }
        }
    }

    pub(super) fn expression(&mut self, expression: &syntax::Expr, place: Place) -> Option<Expr> {
        Some(match expression {
            &syntax::Expr::Number(number) => Expr::Number(number),
            &syntax::Expr::Counter(name) => Expr::Counter(self.readable_counter(name)?),
            syntax::Expr::Count(query) => Expr::Count(Box::new(self.query(query, Diagnostic::fatal)?)),
            syntax::Expr::Random(span, _) if place == Place::WinCondition => {
                let error = code::BAD_FORMULA.at(*span, "a win condition cannot use `random`");
                self.report.add(error.hint("draw the number in a rule, and keep it in a counter").fatal());
                return None;
            }
            syntax::Expr::Random(_, bound) => Expr::Random(Box::new(self.expression(bound, place)?)),
            syntax::Expr::Binary(left, sign, right) => {
                let (left, right) = self.expression(left, place).zip(self.expression(right, place))?;
                Expr::Binary(Box::new(left), operator(*sign)?, Box::new(right))
            }
        })
    }

    pub(super) fn assignment(&mut self, assignment: &syntax::Assignment) -> Option<Assignment> {
        let (counter, value) =
            self.writable_counter(assignment.counter).zip(self.expression(&assignment.value, Place::Rule))?;
        Some(Assignment { counter, operator: operator(assignment.operator), value })
    }

    fn query(&mut self, query: &syntax::Query, gravity: fn(Diagnostic) -> Diagnostic) -> Option<Query> {
        let mut selector = |name: Name| -> Option<Selector> {
            let selector = self.names.selector(name.symbol);
            if selector.is_none() && !self.report.has_stopped() {
                let is_defined = self.names.meaning(name.symbol).definition.is_some();
                let error = gravity(self.script.unknown_name(name, self.report).per(("built", name.symbol)));
                self.report.add(error.echo_if(is_defined && self.report.has_errors()));
            }
            selector
        };
        let (subject, on) = (selector(query.subject), query.on.map(selector));
        let text = |name: Name| self.script.text(name.symbol).to_owned();
        Some(Query {
            subject: subject?,
            on: on.map_or(Some(None), |on| on.map(Some))?,
            names: (text(query.subject), query.on.map(text)),
        })
    }

    fn counter(&mut self, name: Name) -> Option<CounterId> {
        let text = self.script.text(name.symbol);
        let counter = self.counters.find(text);
        if counter.is_none() && !self.report.has_stopped() {
            let written = self.script.written(name);
            let error = code::UNKNOWN_COUNTER.at(name.span, format!("there is no counter called `{written}`"));
            self.report.add(match self.names.selector(name.symbol) {
                Some(_) => error
                    .hint(format!("for the objects of that name, write `count {written}` or `some {written}`"))
                    .fatal(),
                None => error
                    .suggest(
                        self.report.wants_suggestions().then(|| self.counters.nearest(text)).flatten(),
                        format!("declare it at the top of the script: `counter {written}`"),
                    )
                    .fatal(),
            });
        }
        counter
    }

    fn readable_counter(&mut self, name: Name) -> Option<CounterId> {
        let counter = self.counter(name)?;
        if counter == CounterId::SECONDS {
            let error = code::MISUSED_COUNTER
                .at(name.span, "`seconds` can only be shown, so that play never depends on a clock");
            self.report.add(error.hint("set `time_limit`, or count the turns in which `ticking` is 1").fatal());
        }
        Some(counter)
    }

    pub(super) fn writable_counter(&mut self, name: Name) -> Option<CounterId> {
        let counter = self.counter(name)?;
        let is_writable = self.counters.all[counter.index()].is_writable();
        if !is_writable {
            self.report.add(read_only(self.script, name).hint("declare a counter of your own, with `counter NAME`"));
        }
        is_writable.then_some(counter)
    }

    /// The counter that a level's `set` names.
    pub(super) fn level_counter(&mut self, name: Name) -> Option<CounterId> {
        let counter = self.writable_counter(name)?;
        if self.counters.all[counter.index()].lasts() {
            let message = format!(
                "`{}` is lasting, so a level starts with whatever the player brings",
                self.script.written(name)
            );
            let hint = "to change it as a level opens, write a rule that begins `{starting and level = 3}`";
            self.report.add(code::MISUSED_COUNTER.at(name.span, message).hint(hint).fatal());
        }
        Some(counter)
    }

    /// In an extended script, `{name}` shows a counter. Any other braces are plain text.
    pub(super) fn text(&mut self, phrase: &Phrase) -> Text {
        let text = phrase.text.as_str();
        let mut parts = Vec::new();
        let mut copied = 0;
        for (at, name) in self.script.placeholders(text) {
            let Some(counter) = self.shown_counter(phrase, at, name) else { continue };
            let open = at - 1;
            parts.extend((copied < open).then(|| TextPart::Literal(text[copied..open].to_owned())));
            parts.push(TextPart::Counter(counter));
            copied = at + name.len() + 1;
        }
        parts.extend((copied < text.len()).then(|| TextPart::Literal(text[copied..].to_owned())));
        Text(parts)
    }

    /// Only a lasting counter has a value between levels.
    pub(super) fn check_message_shows_no_counter(&mut self, message: &Phrase) {
        let script = self.script;
        for (at, name) in script.placeholders(script.source.slice(message.span)) {
            if self.counters.find(&name.to_lowercase()).is_some_and(|id| !self.counters.all[id.index()].lasts()) {
                let start = message.span.start as usize + at;
                let warning = code::IGNORED_VALUE.at(
                    Span::new(start..start + name.len()),
                    "a message between levels can show only a lasting counter, so the braces are shown as they are",
                );
                self.report.add(warning.hint("a rule's `message`, a `hint` and the `status_line` can show one"));
            }
        }
    }

    fn shown_counter(&mut self, phrase: &Phrase, at: usize, name: &str) -> Option<CounterId> {
        let lower = name.to_lowercase();
        let counter = self.counters.find(&lower);
        if counter.is_none()
            && self.report.has_room_for(Severity::Warning)
            && self.script.source.slice(phrase.span) == phrase.text
        {
            let start = phrase.span.start as usize + at;
            let warning = code::IGNORED_VALUE.at(
                Span::new(start..start + name.len()),
                format!("there is no counter called `{name}`, so the braces are shown as they are"),
            );
            let meant = self.counters.nearest(&lower);
            self.report.add(warning.suggest(meant, format!("declare it at the top of the script: `counter {name}`")));
        }
        counter
    }
}

fn board(quantifier: Keyword, query: Query) -> Test {
    let quantifier = match quantifier {
        Keyword::All => Quantifier::All,
        Keyword::No => Quantifier::No,
        _ => Quantifier::Some,
    };
    Test::Board(Box::new(Condition { quantifier, query }))
}

fn comparison(sign: Keyword) -> Comparison {
    match sign {
        Keyword::Equal => Comparison::Equal,
        Keyword::Less => Comparison::Less,
        Keyword::LessOrEqual => Comparison::LessOrEqual,
        Keyword::Greater => Comparison::Greater,
        Keyword::GreaterOrEqual => Comparison::GreaterOrEqual,
        _ => Comparison::NotEqual,
    }
}

fn operator(sign: Keyword) -> Option<Operator> {
    match sign {
        Keyword::Plus | Keyword::PlusEqual => Some(Operator::Add),
        Keyword::Minus | Keyword::MinusEqual => Some(Operator::Subtract),
        Keyword::Times => Some(Operator::Multiply),
        Keyword::Slash => Some(Operator::Divide),
        Keyword::Percent => Some(Operator::Remainder),
        _ => None,
    }
}
