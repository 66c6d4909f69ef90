//! The grammar of a rule, with the reference's recovery from each token that is out of place.

mod faults;

use chumsky::prelude::*;

use super::parser::{Forgiving, Kind, Token, Tokens, digits, on, pick, saturated};
use super::reader::Reader;
use super::state::Draft;
use super::{Call, Expr, Keyword, Row, Rule, RuleItem, Term};
use crate::source::{Diagnostic, Span, code, limits};

/// A cell, and any modifier at its end that has no name.
#[derive(Clone, Default)]
struct Cell {
    terms: Vec<Term>,
    dangling: Option<Span>,
}

fn rule<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, (Vec<Row>, Option<Vec<Row>>), Forgiving<'s>> {
    let prefix = on(Kind::Prefix, Reader::prefix).or(on(Kind::Braces, Reader::guard));
    let outside = choice((
        on(Kind::Close, Reader::close_outside),
        anywhere().to(None),
        on(Kind::Braces, Reader::braces_after_prefixes).to(None),
        pick(|reader, token| (token.kind != Kind::Arrow).then(|| reader.outside_brackets(token))).to(None),
    ));
    let side = row().or(outside).repeated().fold(Vec::new(), |mut rows, row| {
        rows.extend(row);
        rows
    });
    let right = on(Kind::Arrow, Reader::arrow).ignore_then(side.clone());
    let excess = on(Kind::Arrow, Reader::second_arrow).then(any().repeated());
    prefix.repeated().ignore_then(side).then(right.or_not()).then_ignore(excess.or_not())
}

/// Tokens that do the same inside a row and outside one.
fn anywhere<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, (), Forgiving<'s>> + Clone {
    let arguments = on(Kind::Argument, |_, _| ()).repeated().to_slice();
    let command = on(Kind::Command, |_, token| token).then(arguments);
    let command = command.validate(|(command, arguments), extra, _| Reader::command(extra.state(), command, arguments));
    command.or(on(Kind::Word, Reader::unknown_token))
}

/// `None` for a row that is never closed, which is forgotten.
fn row<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Option<Row>, Forgiving<'s>> + Clone {
    let cell = cell();
    let separator = on(Kind::Bar, |_, bar| bar).or(on(Kind::Open, Reader::open));
    let cells = cell.clone().map(|first| (Vec::new(), first)).foldl_with(
        separator.then(cell).repeated(),
        |(mut finished, last): (Vec<Vec<Term>>, Cell), (separator, next), extra| {
            match separator.kind {
                Kind::Bar => finished.push(last.terms),
                _ => Reader::nested_open(
                    extra.state(),
                    separator,
                    last.dangling.or(last.terms.first().map(|term| term.span)),
                ),
            }
            (finished, next)
        },
    );
    group((on(Kind::Open, Reader::open), cells, on(Kind::Close, |_, close| close).or_not())).validate(
        |(open, (finished, last), close), extra, _| Reader::finish_row(extra.state(), open, finished, last, close),
    )
}

fn cell<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Cell, Forgiving<'s>> + Clone {
    let operand = pick(|_, token| matches!(token.kind, Kind::Name | Kind::Ellipsis).then_some(token));
    let modifier = pick(|reader, token| (token.kind == Kind::Modifier && reader.allows(token)).then_some(token));
    let noise = anywhere().or(on(Kind::Arrow, Reader::arrow_in_row));
    let after_modifier =
        choice((on(Kind::Modifier, Reader::second_modifier), on(Kind::Bar, Reader::nameless), noise.clone()));
    let item = choice((
        operand.map(|operand| (None, Some(operand))),
        modifier.map(Some).then(operand.map(Some).or(after_modifier.repeated().ignore_then(operand.or_not()))),
        on(Kind::Modifier, Reader::movement_in_late_rule).or(noise).to((None, None)),
    ));
    // Most cells end after a term or two, and this spares them the search for one more.
    let goes_on = pick(|_, token| (!matches!(token.kind, Kind::Bar | Kind::Open | Kind::Close)).then_some(())).rewind();
    empty().map(|()| Cell::default()).foldl_with(goes_on.ignore_then(item).repeated(), |mut cell, item, extra| {
        match item {
            (modifier, Some(operand)) => Reader::add_term(extra.state(), &mut cell.terms, modifier, operand),
            (Some(modifier), None) => cell.dangling = Some(modifier.span),
            (None, None) => {}
        }
        cell
    })
}

impl Reader<'_> {
    pub(super) fn parse_rule(&mut self, tokens: &[Token], span: Span, keeps_case: bool) {
        self.rule = Draft {
            previous: self.rule.previous,
            node: Rule { line: self.line_number(), span, ..Rule::default() },
            last_close: tokens.iter().rfind(|token| token.kind == Kind::Close).map(|close| close.span),
            keeps_case,
            ..Draft::default()
        };
        let (left, right) = rule().parse_with_state(tokens, self).into_output().unwrap_or_default();
        let mut rule = Box::new(Rule { left, right: right.unwrap_or_default(), ..std::mem::take(&mut self.rule.node) });
        if !self.rule.dropped && self.check_whole(&rule, tokens) {
            if rule.directions.is_empty() && tokens.iter().any(|token| matches!(token.kind, Kind::Open | Kind::Arrow)) {
                rule.directions.push(Keyword::Orthogonal);
            }
            self.rule.previous = Some((span, rule.late));
            self.script.rules.push(RuleItem::Rule(rule));
        }
    }

    fn fault(&mut self, diagnostic: Diagnostic) {
        if !self.rule.dropped {
            self.say(diagnostic);
        }
    }

    fn drop_rule(&mut self, diagnostic: Diagnostic) {
        self.fault(diagnostic);
        self.rule.dropped = true;
    }

    fn prefix(&mut self, token: Token) {
        let is_extended = self.script.language.is_extended();
        match token.symbol.keyword() {
            Some(direction) if direction.is_direction() => self.rule.node.directions.push(direction),
            // The reference has already called it an unknown word.
            Some(Keyword::Moving) => self.rule.node.directions.push(Keyword::Orthogonal),
            Some(Keyword::Late) => self.rule.node.late = true,
            Some(Keyword::Rigid) => self.rule.node.rigid = true,
            Some(Keyword::Random) => {
                self.rule.node.random = true;
                self.check_random(token);
            }
            Some(Keyword::Plus) => {
                self.check_plus(token);
                self.rule.node.joins = self.rule.previous.is_some();
            }
            Some(Keyword::Global) if is_extended => self.rule.node.global = true,
            Some(Keyword::Once) if is_extended => self.rule.node.once = true,
            _ if is_extended && self.script.tags.values(token.symbol).is_some() => {
                self.rule.node.tags.push(token.symbol);
                self.rule.node.is_tagged = true;
                self.script.tag_words.push(token.name());
            }
            _ => self.bad_prefix(token),
        }
    }

    fn guard(&mut self, braces: Token) {
        if self.rule.node.guard.is_some() {
            let error = code::BAD_FORMULA.at(braces.span, "a rule has only one test");
            return self.fault(error.hint("join the two with `and`, in one pair of braces").fatal());
        }
        self.rule.node.guard = self.test_in(braces.span);
        self.rule.node.braces.push(braces.span);
    }

    fn braces_after_prefixes(&mut self, braces: Token) {
        if !self.rule.on_right {
            let error = code::BAD_FORMULA.at(braces.span, "braces cannot stand here");
            return self.fault(error.hint("a test goes before the first `[`, and assignments after the arrow").fatal());
        }
        let assignments = self.assignments_in(braces.span);
        self.rule.node.assignments.extend(assignments);
        self.rule.node.braces.push(braces.span);
    }

    fn allows(&self, modifier: Token) -> bool {
        !self.rule.node.late
            || modifier.symbol.is(|word| matches!(word, Keyword::No | Keyword::Random | Keyword::RandomDir))
    }

    fn open(&mut self, open: Token) -> Token {
        self.rule.depth += 1;

        let dangling = self.rule.dangling.take();
        self.forget_cell(open, dangling);
        open
    }

    fn add_term(&mut self, terms: &mut Vec<Term>, modifier: Option<Token>, operand: Token) {
        let span = modifier.map_or(operand.span, |modifier| modifier.span.to(operand.span));
        let name = (operand.kind == Kind::Name).then_some(operand.symbol);
        let term = Term { modifier: modifier.and_then(|modifier| modifier.symbol.keyword()), name, span };
        if terms.len() >= limits::CELL_TERMS {
            return self.report.refuse(span, "this cell has too many terms", limits::CELL_TERMS);
        }
        if name.is_none() && modifier.is_some() {
            self.drop_rule(
                code::DANGLING_MODIFIER.at(span, "`...` cannot have a word before it").hint("remove the word"),
            );
        }
        if name.is_some() && terms.iter().any(|earlier| earlier.name == name) {
            self.name_twice(terms, term, operand);
        }
        if self.script.language.is_extended()
            && let Some(name) = name
            && (self.script.has_parts(name) || self.script.tags.range(name).is_some())
        {
            self.rule.node.is_tagged = true;
            self.imply(operand.name());
        }
        terms.push(term);
    }

    fn finish_row(&mut self, open: Token, mut cells: Vec<Vec<Term>>, last: Cell, close: Option<Token>) -> Option<Row> {
        let Some(close) = close else {
            let warning = code::UNBALANCED_BRACKETS.at(open.span, "this `[` is never closed");
            self.fault(warning.hint("end the pattern with `]`").aftermath());
            return None;
        };
        self.rule.depth -= 1;
        self.rule.dangling = last.dangling;
        match last.dangling {
            Some(_) => self.nameless(close),
            None => cells.push(last.terms),
        }
        Some(Row { span: open.span.to(close.span), cells })
    }

    /// A `]` that a doubled `[` has left room for closes an empty row.
    fn close_outside(&mut self, close: Token) -> Option<Row> {
        if self.rule.depth == 0 {
            let warning = code::UNBALANCED_BRACKETS.at(close.span, "this `]` has no `[`, so the rule is ignored");
            self.drop_rule(warning.hint("remove it, or add the `[`"));
            return None;
        }
        self.finish_row(close, Vec::new(), Cell { terms: Vec::new(), dangling: self.rule.dangling }, Some(close))
    }

    fn arrow(&mut self, arrow: Token) {
        self.check_phase(arrow);
        self.rule.on_right = true;
    }

    fn command(&mut self, command: Token, arguments: &[Token]) {
        let Some(word) = command.word() else { return };
        self.check_command_place(command);
        match (word.keyword, arguments) {
            (Keyword::Gosub, [routine]) => self.rule.node.call = Some(Call { routine: routine.name(), times: None }),
            (Keyword::Repeat, [times, routine]) => {
                let number = digits(self.script.text(times.symbol));
                let times = number.map_or(Expr::Counter(times.name()), |number| Expr::Number(saturated(number)));
                self.rule.node.call = Some(Call { routine: routine.name(), times: Some(times) });
            }
            (Keyword::Gosub | Keyword::Repeat, _) => {
                let error = code::BAD_CALL.at(word.span, format!("this `{}` is not finished", word.keyword.text()));
                self.drop_rule(
                    error.hint("write `gosub NAME`, or `repeat N NAME` where N is a number or a counter").fatal(),
                );
            }
            (Keyword::Play, [piece]) => {
                self.rule.node.piece.get_or_insert(piece.name());
                self.rule.node.commands.push(word);
            }
            (Keyword::Play, _) => {
                let error = code::MISSING_VALUE.at(word.span, "`play` needs the name of a piece of music");
                self.fault(error.hint("as in `play theme`; `play none` stops the music"));
            }
            (setting, [value]) if setting.is_setting_command() && self.script.style.changes_settings => {
                self.rule.node.text = Some(self.phrase(self.folded.range(value.span), false));
                self.rule.node.commands.push(word);
            }
            (setting, _) if setting.is_setting_command() => self.bad_setting_command(word, arguments.is_empty()),
            (keyword, _) => {
                if keyword.takes_text() {
                    let text = self.trimmed(self.folded.range(word.span).end..self.line.end);
                    self.check_text(text.clone());
                    self.rule.node.text = Some(self.phrase(text, self.rule.keeps_case || keyword == Keyword::Goto));
                }
                self.rule.node.commands.push(word);
            }
        }
    }
}
