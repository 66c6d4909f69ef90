//! What the chumsky parsers share.
//!
//! They come in two sorts. A *forgiving* parser takes any line: each fault is an alternative of its grammar, which
//! reports and recovers as the reference does. It never backtracks over a report. A *strict* parser is for lines that
//! a fault drops whole, and says what it expected. Only expressions are boxed. The other parsers are plain values
//! with nothing on the heap, so making one for a line costs nothing.

use chumsky::error::RichPattern;
use chumsky::input::{Checkpoint, Cursor, MapExtra};
use chumsky::inspector::Inspector;
use chumsky::prelude::*;
use chumsky::primitive::select;

use super::reader::Reader;
pub(super) use super::token::{Kind, Token};
use super::{Keyword, Word};
use crate::source::Span;

pub(super) type Tokens<'t> = &'t [Token];
pub(super) type Forgiving<'s> = extra::Full<EmptyErr, Reader<'s>, ()>;
pub(super) type Strict<'t, 's> = extra::Full<Rich<'t, Token>, Reader<'s>, ()>;

impl<'t> Inspector<'t, Tokens<'t>> for Reader<'_> {
    type Checkpoint = ();

    fn on_token(&mut self, _: &Token) {}
    fn on_save<'p>(&self, _: &Cursor<'t, 'p, Tokens<'t>>) {}
    fn on_rewind<'p>(&mut self, _: &Checkpoint<'t, 'p, Tokens<'t>, ()>) {}
}

/// One token, if `pick` makes something of it.
pub(super) fn pick<'t, 's: 't, T, E>(
    pick: impl Fn(&mut Reader<'s>, Token) -> Option<T> + Copy,
) -> impl Parser<'t, Tokens<'t>, T, E> + Copy
where
    E: extra::ParserExtra<'t, Tokens<'t>, State = Reader<'s>>,
{
    select(move |token, extra: &mut MapExtra<'t, '_, Tokens<'t>, E>| pick(extra.state(), token))
}

/// One token of a kind, which `act` is told of.
pub(super) fn on<'t, 's: 't, T>(
    kind: Kind,
    act: impl Fn(&mut Reader<'s>, Token) -> T + Copy,
) -> impl Parser<'t, Tokens<'t>, T, Forgiving<'s>> + Copy {
    pick(move |reader, token| (token.kind == kind).then(|| act(reader, token)))
}

/// One keyword of a class.
pub(super) fn keyword<'t, 's: 't, E>(
    class: impl Fn(Keyword) -> bool + Copy,
) -> impl Parser<'t, Tokens<'t>, Word, E> + Copy
where
    E: extra::ParserExtra<'t, Tokens<'t>, State = Reader<'s>>,
{
    pick(move |_, token| token.word().filter(|word| class(word.keyword)))
}

/// The reference's usual recovery: it gives up on a token and on all that follows, up to the next comment.
pub(super) fn skipped<'t, 's: 't>(
    blame: impl Fn(&mut Reader<'s>, Token, Span) + Copy,
) -> impl Parser<'t, Tokens<'t>, (), Forgiving<'s>> + Copy {
    let more = any().filter(|token: &Token| !token.after_comment);
    any().then(more.repeated()).to_slice().validate(move |tokens: Tokens<'t>, extra, _| {
        blame(extra.state(), tokens[0], tokens[0].span.to(tokens[tokens.len() - 1].span));
    })
}

/// Where a strict parser gave up.
pub(super) struct Unexpected {
    /// `None` at the end of the tokens.
    pub(super) found: Option<Token>,
    /// The labels of what could have come there, joined by `or`.
    pub(super) expected: String,
}

pub(super) fn strictly<'t, 's: 't, T>(
    parser: impl Parser<'t, Tokens<'t>, T, Strict<'t, 's>>,
    tokens: Tokens<'t>,
    reader: &mut Reader<'s>,
) -> Result<T, Unexpected> {
    parser.parse_with_state(tokens, reader).into_result().map_err(|errors| {
        let mut labels: Vec<&str> = Vec::new();
        for pattern in errors[0].expected() {
            if let RichPattern::Label(label) = pattern
                && !labels.contains(&&**label)
            {
                labels.push(label);
            }
        }
        let expected = if labels.is_empty() { "nothing more".to_owned() } else { labels.join(" or ") };
        Unexpected { found: tokens.get(errors[0].span().start).copied(), expected }
    })
}

/// A word of digits. Its value saturates.
pub(super) fn digits(text: &str) -> Option<i64> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(i64::MAX))
}

pub(super) fn saturated(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
