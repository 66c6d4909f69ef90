//! LEGEND: `a = b`, `a = b and c`, `a = b or c`.

use chumsky::prelude::*;

use super::lexer::LegendName;
use super::parser::{Forgiving, Kind, Token, Tokens, keyword, on, skipped};
use super::reader::Reader;
use super::{Definition, DefinitionKind, Keyword, LineKind, Name};
use crate::source::{Span, code, limits, nearest};

const FORMS: &str = "write `Name = A`, `Name = A and B` or `Name = A or B`";

impl Reader<'_> {
    pub(super) fn legend_line(&mut self) -> LineKind {
        if self.reach_item() {
            let range = self.lex_word().map_or(self.at..self.at, |(LegendName::Name, range)| range);
            let name = self.name(range);
            let mut is_first = true;
            let next = |reader: &mut Self| {
                if std::mem::take(&mut is_first) { reader.word_token() } else { reader.name_token() }
            };
            let words =
                self.with_line(next, |reader, tokens| right_side().parse_with_state(tokens, reader).into_output());
            let mut words = words.unwrap_or_default();
            self.script.mentions.extend(words.iter().step_by(2));
            if self.script.language.is_extended() {
                words = self.with_references_spread(&words);
            }
            self.check_operators(&words);
            if !self.ends_in_stray() && !self.define(name, words) && self.report.has_error_on_line_of(name.span) {
                self.script.lost_names.push(name.symbol);
            }
        }
        LineKind::Legend
    }

    /// A reference stands for its results. They are joined by the line's operator, or by `or` if it has had none.
    fn with_references_spread(&mut self, written: &[Name]) -> Vec<Name> {
        let mut words: Vec<Name> = Vec::with_capacity(written.len());
        for (index, &word) in written.iter().enumerate() {
            if index % 2 == 1 {
                words.push(self.folded_name(self.folded.range(word.span)));
            } else if let Some(results) = self.reference(word) {
                let operator = Name { symbol: words.get(1).map_or(Keyword::Or.into(), |first| first.symbol), ..word };
                words.extend(results.iter().flat_map(|&symbol| [operator, Name { symbol, ..word }]).skip(1));
                self.spread_bytes += results.len() * size_of::<[Name; 2]>();
                if self.spread_bytes > limits::SPREAD_BYTES {
                    self.refuse_spreading(word.span);
                    return Vec::new();
                }
            } else {
                words.push(word);
            }
        }
        words
    }

    fn check_operators(&mut self, words: &[Name]) {
        for &operator in words.iter().skip(1).step_by(2) {
            if operator.symbol != Keyword::And && operator.symbol != Keyword::Or {
                let message = format!("`and` or `or` should come here, not `{}`", self.written(operator.span));
                let meant = nearest(self.script.text(operator.symbol), ["and", "or"]);
                self.say(
                    code::BAD_LEGEND.at(operator.span, message).suggest(meant, FORMS).per(operator.symbol).aftermath(),
                );
            } else if operator.symbol != words[1].symbol {
                let error = code::MIXED_AND_OR.at(operator.span, "one line cannot have both `and` and `or`");
                let hint = "`and` puts objects in one cell, and `or` names any one of them: choose one";
                self.say(error.label(words[1].span, "the line starts with this").hint(hint).aftermath());
            }
        }
    }

    /// `words` alternate between names and operators. Returns whether the line defines anything.
    fn define(&mut self, name: Name, mut words: Vec<Name>) -> bool {
        if words.len().is_multiple_of(2) {
            let last = words.last().unwrap_or(&name).span;
            let error = code::BAD_LEGEND.at(name.span.to(last), "this definition is not finished");
            self.say(error.hint(FORMS).aftermath());
            return false;
        }
        let is_faulty = self.check_new_name(name) | self.remove_itself(name, &mut words);
        let operands: Vec<Name> = words.iter().step_by(2).copied().collect();
        self.check_operands(&operands);
        let mut operators = words.iter().skip(1).step_by(2).map(|operator| operator.symbol.keyword());
        let kind = match operators.next() {
            None if operands.is_empty() => return false,
            None => DefinitionKind::Synonym,
            Some(Some(Keyword::And)) => DefinitionKind::Aggregate,
            Some(Some(Keyword::Or)) if operators.all(|operator| operator == Some(Keyword::Or)) => {
                DefinitionKind::Property
            }
            Some(Some(Keyword::Or)) => return false,
            Some(_) => {
                if !is_faulty {
                    self.say(code::BAD_LEGEND.at(name.span, "this line defines nothing").hint(FORMS).aftermath());
                }
                return false;
            }
        };
        self.script.legend.push(Definition { name, kind, operands });
        self.define_name(name, false);
        true
    }

    /// Takes the name that is being defined out of its own right side, each time with its operator.
    fn remove_itself(&mut self, name: Name, words: &mut Vec<Name>) -> bool {
        let Some(itself) = words.iter().step_by(2).find(|word| word.symbol == name.symbol) else { return false };
        let message = format!("`{}` cannot be defined by itself", self.written(name.span));
        self.say(code::CIRCULAR_NAME.at(itself.span, message).hint("give the left side a new name").aftermath());
        let all = std::mem::take(words);
        for (index, &word) in all.iter().enumerate().step_by(2).filter(|(_, word)| word.symbol != name.symbol) {
            if !words.is_empty() {
                words.push(all[index - 1]);
            }
            words.push(word);
        }
        true
    }

    fn check_operands(&mut self, operands: &[Name]) {
        for &operand in operands {
            self.require_defined(operand);
        }
        self.warn_of_repeats(operands, "this definition");
    }

    pub(super) fn warn_of_repeats(&mut self, names: &[Name], place: &str) {
        if names.len() < 2 {
            return;
        }
        let mut sorted = names.to_vec();
        sorted.sort_unstable_by_key(|name| (name.symbol, name.span));
        for same in
            sorted.chunk_by(|a, b| a.symbol == b.symbol).filter(|same| same.len() > 1 && same[0].span != same[1].span)
        {
            let message = format!("`{}` is in {place} twice", self.script.written(same[1]));
            self.say(
                code::REPEATED_NAME.at(same[1].span, message).label(same[0].span, "first here").hint("remove one"),
            );
        }
    }

    /// Text that is skipped hides a stray `)` in it.
    fn skip_in_legend(&mut self, skipped: Span) {
        let is_in_same_stretch =
            |stray: Span| stray.start >= skipped.start && !self.written(skipped.to(stray)).contains('(');
        self.stray = self.stray.filter(|&stray| !is_in_same_stretch(stray));
    }

    fn missing_equals(&mut self, found: Token, skipped: Span) {
        self.skip_in_legend(skipped);
        self.say(code::BAD_LEGEND.at(found.span, "`=` should come here").hint(FORMS));
    }

    fn sign_on_the_right(&mut self, sign: Token, skipped: Span) {
        self.skip_in_legend(skipped);
        let hint = match self.known.definition(sign.symbol) {
            Some(_) => "a sign can be defined, but not used here: write the names that it stands for",
            None => "put `and` or `or` between the names",
        };
        let error = code::BAD_LEGEND.at(sign.span, "only words may come after the `=` of a legend line");
        self.say(error.hint(hint).aftermath());
    }
}

/// The words after the `=`.
fn right_side<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Vec<Name>, Forgiving<'s>> {
    let equals = keyword(|sign| sign == Keyword::Equal).ignored().or(skipped(Reader::missing_equals));
    let word = on(Kind::Word, |_, word| Some(word.name())).or(skipped(Reader::sign_on_the_right).to(None));
    let words = word.repeated().fold(Vec::new(), |mut words, word| {
        words.extend(word);
        words
    });
    equals.or_not().ignore_then(words)
}
