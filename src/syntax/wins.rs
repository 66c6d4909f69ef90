//! WINCONDITIONS. The reference checks a line's words, then builds it from its raw text, and the two can disagree.

use std::ops::Range;

use chumsky::prelude::*;

use super::parser::{Forgiving, Kind, Token, Tokens, on, skipped};
use super::reader::Reader;
use super::{Keyword, LineKind, Query, Test, WinLine};
use crate::source::{Span, chars, code, nearest};

const FORMS: &str = "write a condition as `no Crate`, `some Player on Exit` or `all Target on Crate`";

impl Reader<'_> {
    pub(super) fn win_line(&mut self, at_start: bool) -> LineKind {
        if self.script.language.is_extended() && self.peek() == Some(b'{') {
            self.formula_condition();
            return LineKind::Win;
        }
        let text = self.first_stretch();
        let last = self.with_line(Self::name_token, |reader, tokens| {
            checks().parse_with_state(tokens, reader);
            tokens.last().copied()
        });
        if at_start {
            self.build_condition(text, last);
        }
        LineKind::Win
    }

    fn formula_condition(&mut self) {
        let braces = self.take_braces();
        let span = self.span(braces);
        if let Some(test) = self.test_in(span) {
            self.script.wins.push(WinLine { line: self.line_number(), span, test });
        }
        while self.reach_item() {
            let extra = self.take_until_comment();
            let error = code::BAD_WIN_CONDITION.at(self.span(extra), "the condition ends at its `}`");
            self.say(
                error.hint("put each condition on its own line, or join them with `and` inside the braces").aftermath(),
            );
        }
    }

    fn build_condition(&mut self, text: Range<usize>, last: Option<Token>) {
        let span = self.span(text.clone());
        let mut pieces = Vec::new();
        let mut at = text.start;
        for piece in self.slice(text).split_inclusive(chars::is_space) {
            let word = chars::trim(piece);
            if !word.is_empty() {
                pieces.push(self.name(at..at + word.len()));
            }
            at += piece.len();
        }
        if let Some(last) = last.filter(|last| last.span.start >= span.end && !pieces.is_empty()) {
            let warning = code::CUT_BY_COMMENT.at(last.span, "a comment ends a win condition");
            self.say(warning.label(span, "only this counts").hint("move the comment to the end of the line"));
        }
        let [first, subject, ..] = pieces[..] else {
            return self
                .say(code::BAD_WIN_CONDITION.at(span, "this condition is not finished").hint(FORMS).aftermath());
        };
        if let [_, _, third] = pieces[..] {
            let warning = code::IGNORED_VALUE.at(third.span, "no name follows this, so it is ignored");
            self.say(warning.hint(FORMS).aftermath());
        }
        let quantifier = self
            .script
            .symbols
            .keyword(self.folded.slice(first.span))
            .filter(|word| matches!(word, Keyword::All | Keyword::No));
        let query = Query { subject, on: (pieces.len() == 4).then(|| pieces[3]) };
        [query.subject].into_iter().chain(query.on).for_each(|name| self.imply(name));
        let test = Test::Board(quantifier.unwrap_or(Keyword::Some), query);
        self.script.wins.push(WinLine { line: self.line_number(), span, test });
    }

    fn check_quantifier(&mut self, word: Token) {
        if !word.is(Keyword::is_quantifier) {
            let error =
                code::BAD_WIN_CONDITION.at(word.span, "a win condition starts with `all`, `some`, `any` or `no`");
            let words = Keyword::texts(|keyword| keyword.is_quantifier() || keyword == Keyword::Levels);
            self.say(error.suggest(nearest(self.script.text(word.symbol), words), FORMS));
        }
    }

    fn check_operand(&mut self, word: Token) {
        self.script.mentions.push(word.name());
        if !self.is_usable(word.name()) {
            self.say(self.undeclared(word.name(), |_| false));
        }
    }

    fn check_on(&mut self, word: Token) {
        if word.keyword != Some(Keyword::On) {
            self.say(
                code::BAD_WIN_CONDITION
                    .at(word.span, "`on` should come here")
                    .hint(FORMS)
                    .fix(word.span, "on")
                    .aftermath(),
            );
        }
    }

    fn word_too_many(&mut self, word: Token) {
        let error = code::BAD_WIN_CONDITION.at(word.span, "a win condition has at most four words");
        let hint = "put each condition on its own line; for a choice of objects, define a name with `or` in LEGEND";
        self.say(error.hint(hint).per(word.symbol).aftermath());
    }

    fn sign_in_condition(&mut self, sign: Token, skipped: Span) {
        let error = match self.folded.slice(sign.span) {
            "{" => super::formula::needs_extensions(skipped, "a condition in braces", self.script),
            _ => code::BAD_WIN_CONDITION.at(sign.span, "a win condition is made of words only").hint(FORMS),
        };
        self.say(error.per(()));
    }
}

fn checks<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, (), Forgiving<'s>> {
    let word = |check: fn(&mut Reader<'s>, Token)| on(Kind::Word, check).or(skipped(Reader::sign_in_condition));
    let places = [Reader::check_quantifier, Reader::check_operand, Reader::check_on, Reader::check_operand];
    group(places.map(|check| word(check).or_not())).ignore_then(word(Reader::word_too_many).repeated())
}
