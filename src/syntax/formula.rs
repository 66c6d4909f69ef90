//! What an extended script writes between braces, and after `counter` and `set`.

use std::ops::Range;

use chumsky::prelude::*;

use super::lexer::Operator;
use super::parser::{Kind, Strict, Token, Tokens, Unexpected, digits, keyword, pick, saturated, strictly};
use super::reader::Reader;
use super::{Assignment, CounterValue, Expr, Keyword, Name, Query, Script, Test, Word};
use crate::source::{Diagnostic, Span, code, limits};

pub(crate) fn needs_extensions(span: Span, what: &str, script: &Script) -> Diagnostic {
    let error = code::NEEDS_EXTENSIONS.at(span, format!("{what} is part of the extended language"));
    if script.style.is_imposed {
        return error.hint("the script is read as classic because `--language` or a `(pzl: classic)` comment says so");
    }
    error.hint("to use it, add the line `extensions` at the top of the script").fix(Span::default(), "extensions\n")
}

impl Reader<'_> {
    /// Takes from a `{` to its `}`. Without one it stops at a comment or the end of the line.
    pub(super) fn take_braces(&mut self) -> Range<usize> {
        let (start, rest) = (self.at, self.rest());
        self.at += rest.find(['}', '(']).map_or(rest.len(), |at| at + usize::from(rest[at..].starts_with('}')));
        self.trimmed(start..self.at)
    }

    pub(super) fn test_in(&mut self, braces: Span) -> Option<Test> {
        let tokens = self.tokens_in(braces)?;
        let test = strictly(test(), &tokens, self);
        let hint = "a test looks like `{lives > 0}`, `{no Crate}` or `{some Key and moves < 10}`";
        test.map_err(|fault| self.bad_formula(braces, &fault, hint)).ok()
    }

    pub(super) fn assignments_in(&mut self, braces: Span) -> Vec<Assignment> {
        let Some(tokens) = self.tokens_in(braces) else { return Vec::new() };
        let assignments = strictly(assignments(), &tokens, self);
        let hint =
            "after the arrow, braces change counters, as in `{score += 10, lives = 3}`; a test goes first on the line";
        assignments.map_err(|fault| self.bad_formula(braces, &fault, hint)).unwrap_or_default()
    }

    /// `NAME N`, where all but `set` may leave out the number.
    pub(super) fn counter_value(&mut self, key: Word, text: Range<usize>) -> Option<CounterValue> {
        let whole = self.span(text.clone());
        let tokens = self.formula_tokens(text);
        let parsed = strictly(counter().then(number().or_not()), &tokens, self);
        let span = match parsed {
            Ok((name, Some(value))) => return Some(CounterValue { key: key.keyword, name, value }),
            Ok((name, None)) if key.keyword != Keyword::Set => {
                return Some(CounterValue { key: key.keyword, name, value: 0 });
            }
            Ok(_) => whole,
            Err(fault) => fault.found.map_or(whole, |found| found.span),
        };
        let key = key.keyword.text();
        let error = code::BAD_VALUE.at(span, format!("`{key}` takes a counter's name, then a whole number"));
        self.say(error.hint(format!("as in `{key} lives 3`")));
        None
    }

    /// Reports a `{` that has no `}`, and returns whether this one has.
    pub(super) fn check_closed(&mut self, braces: Span) -> bool {
        let range = self.folded.range(braces);
        let is_closed = self.slice(range.clone()).ends_with('}');
        if !is_closed {
            let hint = match self.folded.text()[range.end..].trim_start_matches(' ').starts_with('(') {
                true => "parentheses are comments, even in a formula: group with square brackets, as in `[a + b] * 2`",
                false => "end it with `}`",
            };
            self.say(code::BAD_FORMULA.at(braces, "this `{` is never closed").hint(hint).fatal());
        }
        is_closed
    }

    fn tokens_in(&mut self, braces: Span) -> Option<Vec<Token>> {
        if !self.check_closed(braces) {
            return None;
        }
        let range = self.folded.range(braces);
        let tokens = self.formula_tokens(range.start + 1..range.end - 1);
        if tokens.len() > limits::FORMULA_TOKENS {
            self.report.refuse(
                braces,
                "this formula is too long",
                format_args!("{} words and signs", limits::FORMULA_TOKENS),
            );
            return None;
        }
        let step = |token: &Token| i32::from(token.symbol == Keyword::Open) - i32::from(token.symbol == Keyword::Close);
        if tokens
            .iter()
            .scan(0, |depth, token| {
                *depth += step(token);
                Some(*depth)
            })
            .any(|depth| depth > limits::FORMULA_DEPTH)
        {
            self.report.refuse(braces, "this formula has too many brackets inside one another", limits::FORMULA_DEPTH);
            return None;
        }
        Some(tokens)
    }

    fn formula_tokens(&mut self, text: Range<usize>) -> Vec<Token> {
        self.within(text, |reader| {
            std::iter::from_fn(|| {
                reader.pass_space();
                match reader.lex() {
                    Some((Operator::Compound, range)) => Some(reader.spelt_token(Kind::Sign, range)),
                    Some((Operator::DoubleEqual, range)) => {
                        Some(reader.token(Kind::Sign, Keyword::Equal.into(), range))
                    }
                    None => reader.word_token(),
                }
            })
            .collect()
        })
    }

    /// A line that lost its guard or its assignments would quietly do something else, so the game is not played.
    fn bad_formula(&mut self, braces: Span, fault: &Unexpected, hint: &str) {
        let found = fault.found.map_or(Span { start: braces.end - 1, end: braces.end }, |found| found.span);
        let message = format!("{} should come here, not `{}`", fault.expected, self.written(found));
        self.say(code::BAD_FORMULA.at(found, message).hint(hint).fatal());
    }
}

fn sign<'t, 's: 't>(wanted: Keyword) -> impl Parser<'t, Tokens<'t>, Word, Strict<'t, 's>> + Copy {
    keyword(move |found| found == wanted)
}

fn number<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, i32, Strict<'t, 's>> + Clone {
    let magnitude = pick(|reader, token| digits(reader.script.text(token.symbol)));
    sign(Keyword::Minus).or_not().then(magnitude).map(|(minus, n)| saturated(if minus.is_some() { -n } else { n }))
}

fn counter<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Name, Strict<'t, 's>> + Copy {
    pick(|reader, token| {
        (token.kind == Kind::Word && digits(reader.script.text(token.symbol)).is_none())
            .then(|| reader.folded_name(reader.folded.range(token.span)))
    })
}

/// No name is reserved, so `count > 3` may be about a counter: a word of the formula itself is an object only if
/// one has that name, and an operator never is.
fn query<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Query, Strict<'t, 's>> + Clone {
    let object = pick(|reader, token| {
        let is_declared = reader.known.is_declared(token.symbol);
        let is_object = match (token.kind, token.keyword) {
            (Kind::Word, Some(Keyword::And | Keyword::Or)) | (Kind::Sign, None) => is_declared,
            (kind, _) => kind == Kind::Word,
        };
        // Backtracking may come here twice.
        if is_object && reader.script.mentions.last().is_none_or(|last| last.span < token.span) {
            reader.script.mentions.push(token.name());
            reader.imply(token.name());
        }
        is_object.then(|| token.name())
    })
    .labelled("an object");
    object.then(sign(Keyword::On).ignore_then(object).or_not()).map(|(subject, on)| Query { subject, on })
}

fn expression<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Expr, Strict<'t, 's>> + Clone {
    use Keyword::{Count, Minus, Percent, Plus, Random, Slash, Times};
    let binary =
        |left, (operator, right): (Word, Expr)| Expr::Binary(Box::new(left), operator.keyword, Box::new(right));
    let operand = pick(|_, token| {
        let is_word = token.kind == Kind::Word && !token.is(|word| matches!(word, Keyword::And | Keyword::Or));
        (is_word || token.symbol == Keyword::Open).then_some(())
    });
    let negated = counter().ignored().or(sign(Keyword::Open).ignored());
    let prefix = sign(Random).then_ignore(operand.rewind()).or(sign(Minus).then_ignore(negated.rewind()));
    recursive(|sum| {
        let count = sign(Count).ignore_then(query()).map(Expr::Count);
        let simple = choice((number().map(Expr::Number), count, counter().map(Expr::Counter), bracketed(sum)));
        let value = prefix
            .repeated()
            .foldr(simple, |prefix, value| match prefix.keyword {
                Random => Expr::Random(prefix.span, Box::new(value)),
                _ => Expr::Binary(Box::new(Expr::Number(0)), Minus, Box::new(value)),
            })
            .labelled("a number, a counter, `count` or `random`")
            .boxed();
        let times = keyword(|sign| matches!(sign, Times | Slash | Percent)).labelled("an operator");
        let product = value.clone().foldl(times.then(value).repeated(), binary);
        let plus = keyword(|sign| matches!(sign, Plus | Minus)).labelled("an operator");
        product.clone().foldl(plus.then(product).repeated(), binary).boxed()
    })
}

/// Square brackets group, since round ones are comments.
fn bracketed<'t, 's: 't, T>(
    inner: impl Parser<'t, Tokens<'t>, T, Strict<'t, 's>> + Clone,
) -> impl Parser<'t, Tokens<'t>, T, Strict<'t, 's>> + Clone {
    inner.delimited_by(sign(Keyword::Open), sign(Keyword::Close).labelled("`]`"))
}

fn test<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Test, Strict<'t, 's>> {
    use Keyword::{And, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Or};
    let expression = expression();
    let comparison = keyword(|sign| matches!(sign, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual));
    let compare =
        expression.clone().then(comparison.labelled("a comparison").then(expression).or_not()).map(|(left, rest)| {
            match rest {
                Some((comparison, right)) => Test::Compare(left, comparison.keyword, right),
                None => Test::Compare(left, NotEqual, Expr::Number(0)),
            }
        });
    let board =
        keyword(Keyword::is_quantifier).then(query()).map(|(quantifier, query)| Test::Board(quantifier.keyword, query));
    let joined = |join: fn(Vec<Test>) -> Test| {
        move |mut tests: Vec<Test>| if tests.len() == 1 { tests.remove(0) } else { join(tests) }
    };
    recursive(|test| {
        let simple = choice((board, compare, bracketed(test))).boxed();
        let all = simple.separated_by(sign(And).labelled("`and`")).at_least(1).collect().map(joined(Test::All));
        all.separated_by(sign(Or).labelled("`or`")).at_least(1).collect().map(joined(Test::Any))
    })
}

fn assignments<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Vec<Assignment>, Strict<'t, 's>> {
    use Keyword::{Comma, Equal, MinusEqual, PlusEqual};
    let operator = keyword(|sign| matches!(sign, Equal | PlusEqual | MinusEqual)).labelled("`=`, `+=` or `-=`");
    group((counter().labelled("a counter"), operator, expression()))
        .map(|(counter, operator, value)| Assignment { counter, operator: operator.keyword, value })
        .separated_by(sign(Comma).labelled("a comma"))
        .at_least(1)
        .allow_trailing()
        .collect()
}
