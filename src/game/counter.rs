//! Counters, and the expressions and texts that read them.

use super::{Condition, Query};
use crate::source::Span;

super::id::id!(
    /// A place in `Game::counters`.
    CounterId(u16)
);

impl CounterId {
    pub(crate) const MOVES: Self = Self(0);
    pub(crate) const STARTING: Self = Self(1);
    pub(crate) const TICKING: Self = Self(2);
    pub(crate) const SECONDS: Self = Self(3);
    /// The first that a script can write.
    pub(crate) const SCORE: Self = Self(4);
    pub(crate) const STARS: Self = Self(5);
    pub(crate) const PAR: Self = Self(6);
    pub(crate) const PAR_SCORE: Self = Self(7);
    pub(crate) const PAR_TIME: Self = Self(8);
    pub(crate) const MOVE_LIMIT: Self = Self(9);
    pub(crate) const TIME_LIMIT: Self = Self(10);
    pub(crate) const UNDO_LIMIT: Self = Self(11);
    pub(crate) const HINT_LIMIT: Self = Self(12);
}

/// The names of the constants of `CounterId`, in order.
pub(crate) const PREDEFINED_COUNTERS: [&str; 13] = [
    "moves",
    "starting",
    "ticking",
    "seconds",
    "score",
    "stars",
    "par",
    "par_score",
    "par_time",
    "move_limit",
    "time_limit",
    "undo_limit",
    "hint_limit",
];

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub(crate) name: String,
    /// Its value at the start of a level that does not `set` it, or if it lasts, of a new game.
    pub(crate) start: i32,
    pub(crate) kind: CounterKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CounterKind {
    Ordinary,
    /// It travels with the player.
    Lasting,
    /// Likewise, but its `start` comes before whatever a save says of the first level played.
    Given,
    /// The engine keeps it.
    ReadOnly,
    /// The level's number.
    Level,
}

impl Counter {
    pub(crate) const LEVEL: &str = "level";

    pub(crate) fn is_writable(&self) -> bool {
        !matches!(self.kind, CounterKind::ReadOnly | CounterKind::Level)
    }

    pub(crate) fn lasts(&self) -> bool {
        matches!(self.kind, CounterKind::Lasting | CounterKind::Given)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expr {
    Number(i32),
    Counter(CounterId),
    /// The number of cells.
    Count(Box<Query>),
    /// One draw, from 0 to one less than the value.
    Random(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

impl Expr {
    /// Itself and all that is in it, from left to right.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Counter(_) | Self::Count(_) => vec![self],
            Self::Random(bound) => [vec![self], bound.parts()].concat(),
            Self::Binary(left, _, right) => [vec![self], left.parts(), right.parts()].concat(),
        }
    }

    pub(crate) fn counter(&self) -> Option<CounterId> {
        if let Self::Counter(counter) = self { Some(*counter) } else { None }
    }

    pub(crate) fn is_draw(&self) -> bool {
        matches!(self, Self::Random(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// Values saturate, and dividing by zero gives 0.
    pub(crate) fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// A bare expression is `EXPR != 0`.
    Compare(Expr, Comparison, Expr),
    Board(Box<Condition>),
    /// `and`, left to right with short circuit.
    All(Vec<Test>),
    /// `or`, likewise.
    Any(Vec<Test>),
}

impl Test {
    /// Every expression in it, and every part of each.
    pub(crate) fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => [left.parts(), right.parts()].concat(),
            Self::Board(_) => Vec::new(),
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::exprs).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct WinCondition {
    pub(crate) line: u32,
    pub(crate) span: Span,
    /// `Test::Board` in a classic script.
    pub(crate) test: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub(crate) fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

/// `NAME = EXPR`, or with an operator `NAME += EXPR` and `NAME -= EXPR`.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Assignment {
    pub(crate) counter: CounterId,
    pub(crate) operator: Option<Operator>,
    pub(crate) value: Expr,
}

/// Words in which `{name}` shows a counter. A classic script's text is one literal.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct Text(pub(crate) Vec<TextPart>);

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum TextPart {
    Literal(String),
    Counter(CounterId),
}

impl Text {
    pub(crate) fn filled(&self, value: impl Fn(CounterId) -> i32) -> String {
        let mut words = String::new();
        for part in &self.0 {
            match part {
                TextPart::Literal(literal) => words.push_str(literal),
                TextPart::Counter(counter) => words.push_str(&value(*counter).to_string()),
            }
        }
        words
    }
}

/// An author's words, with each `{name}` replaced by its value if it has one. `value` is asked in lower case.
pub(crate) fn fill_counters(words: &str, value: impl Fn(&str) -> Option<i32>) -> String {
    let fill = |piece: &str| {
        let (before, name) = piece.strip_suffix('}')?.rsplit_once('{')?;
        Some(format!("{before}{}", value(&name.trim().to_lowercase())?))
    };
    words.split_inclusive('}').map(|piece| fill(piece).unwrap_or_else(|| piece.to_owned())).collect()
}
