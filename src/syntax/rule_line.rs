//! Cuts a line of RULES into tokens.
//!
//! The reference reads the line twice: first for comments and unknown words, then, split another way, to build the
//! rule. The two agree on nearly every line, and then it is cut only once.

use std::ops::Range;

use super::lexer::{self, Piece};
use super::parser::{Kind, Token};
use super::reader::Reader;
use super::sounds::is_numbered_sfx;
use super::{Keyword, LineKind, Name, RuleItem, Symbol, Word, formula};
use crate::source::{Diagnostic, Span, chars, code};

const ARROW_HINT: &str = "write the arrow as `->`, with no space in it";

/// Where on its line a token stands, which decides what it is.
#[derive(Clone, Copy, Default)]
struct Place {
    past_prefixes: bool,
    in_row: bool,
}

impl Reader<'_> {
    pub(super) fn rule_line(&mut self, at_start: bool) -> LineKind {
        if self.script.language.is_extended() && self.subroutine_line() {
            return LineKind::Subroutine;
        }
        self.with_tokens(|reader, tokens| {
            let keeps_case = !reader.line_has_comment || reader.script.style.case_sensitive;
            let starts_clean = !reader.line_has_comment || reader.script.language.is_extended();
            let text = reader.first_stretch();
            let readings_agree = reader.first_reading(tokens) && starts_clean;
            if !at_start {
                return LineKind::Stray;
            }
            let span = reader.span(text.clone());
            let has_arrow =
                tokens.iter().any(|token| token.kind == Kind::Arrow && token.span.end <= span.end && starts_clean)
                    || reader.slice(text.clone()).contains("->");
            if !has_arrow && let Some(kind) = reader.line_without_arrow(text.clone(), tokens) {
                return kind;
            }
            reader.drop_what_a_comment_cuts(tokens, span);
            if !readings_agree {
                tokens.clear();
                reader.within(text, |reader| reader.second_reading(tokens));
            }
            reader.parse_rule(tokens, span, keeps_case);
            LineKind::Rule
        })
    }

    fn subroutine_line(&mut self) -> bool {
        let Some(after) = self.rest().strip_prefix(Keyword::Subroutine.text()) else { return false };
        if after.starts_with(|c| !chars::is_space(c) && c != '(') {
            return false;
        }
        let keyword = self.span(self.at..self.line.end - after.len());
        self.at = self.line.end - after.len();
        let range = self.take_until_comment();
        if range.is_empty() || self.slice(range.clone()).contains(['[', '{']) {
            let error = code::BAD_CALL.at(keyword, "`subroutine` takes a name, and nothing else");
            self.say(error.hint("as in `subroutine shuffle`, with its rules on the lines below").fatal());
        }
        let name = self.routine_name(range);
        self.script.rules.push(RuleItem::Subroutine(name));
        self.rule.previous = None;
        while self.reach_item() {
            let lost = self.take_until_comment();
            self.warn_of_cut(self.span(lost), "a subroutine's name");
        }
        true
    }

    /// Letter case and the amount of white space make no difference.
    fn routine_name(&mut self, range: Range<usize>) -> Name {
        let words: Vec<&str> =
            self.slice(range.clone()).split(chars::is_space).filter(|word| !word.is_empty()).collect();
        Name { symbol: self.script.symbols.intern(&words.join(" ")), span: self.span(range) }
    }

    /// Deals with a loop marker, or with a line that a comment has cut short. Any other is read as a rule.
    fn line_without_arrow(&mut self, text: Range<usize>, tokens: &[Token]) -> Option<LineKind> {
        let span = self.span(text.clone());
        let marker =
            [Keyword::StartLoop, Keyword::EndLoop].into_iter().find(|marker| marker.text() == self.slice(text.clone()));
        let has_comment = self.slice(self.line.clone()).contains('(');
        if let Some(keyword) = marker.filter(|_| !has_comment || self.script.language.is_extended()) {
            self.script.rules.push(RuleItem::LoopMarker(Word { keyword, span }));
            return Some(LineKind::LoopMarker);
        }
        let whole = tokens.first().zip(tokens.last()).map_or(span, |(first, last)| first.span.to(last.span));
        let has_later_arrow = tokens.iter().any(|token| token.symbol == Keyword::Arrow);
        let error = match (has_comment, marker) {
            (true, Some(marker)) => code::MISSING_ARROW
                .at(span, format!("`{}` must be alone on its line", marker.text()))
                .hint("move the comment to another line"),
            (true, None) if has_later_arrow => code::MISSING_ARROW
                .at(whole, "a comment ends this rule before its arrow")
                .hint("move the comment to the end of the line"),
            _ => match (code::MISSING_ARROW.at(whole, "this rule has no `->`"), self.misspelt_arrow()) {
                (error, Some(arrow)) => error.hint(ARROW_HINT).fix(arrow, "->"),
                (error, None) => error.hint("a rule looks like `[ A | B ] -> [ B | A ]`"),
            },
        };
        self.say(error.aftermath());
        has_comment.then_some(LineKind::Rule)
    }

    /// Signs after a `]` that were meant as an arrow, such as `- >` or `=>`.
    fn misspelt_arrow(&self) -> Option<Span> {
        self.slice(self.line.clone()).match_indices([']', '}']).find_map(|(at, _)| {
            let rest = self.slice(self.line.start + at + 1..self.line.end).trim_start_matches(chars::is_space);
            let signs = chars::trim(rest.split(|c| !chars::is_space(c) && !"-–—−=>→⇒".contains(c)).next()?);
            let start = self.line.end - rest.len();
            (!signs.is_empty() && !signs.starts_with("->")).then(|| self.span(start..start + signs.len()))
        })
    }

    fn drop_what_a_comment_cuts(&mut self, tokens: &mut Vec<Token>, text: Span) {
        let kept = tokens.partition_point(|token| token.span.start < text.end);
        if let [first, ..] = &tokens[kept..] {
            let lost = first.span.to(tokens[tokens.len() - 1].span);
            self.warn_of_cut(lost, "a rule");
        }
        tokens.truncate(kept);
    }

    /// Reports unknown words, and returns whether the second reading would cut the same tokens.
    fn first_reading(&mut self, tokens: &mut Vec<Token>) -> bool {
        let mut place = Place::default();
        let mut has_bracket = false;
        let mut agree = true;
        while let Some(byte) = self.pass_gaps() {
            if byte == b')' || self.heading_ahead().is_some() {
                agree = false;
                if !self.reach_item() {
                    break;
                }
            }
            let Some((piece, token)) = self.rule_token(&mut place, |_, _, length| length) else { break };
            let is_first = tokens.is_empty() && self.stray.is_none();
            tokens.push(token);
            match piece {
                Piece::Open | Piece::Close | Piece::Bar => has_bracket = true,
                Piece::Plus => agree &= is_first,
                Piece::Arrow => {}
                Piece::Word if token.kind == Kind::Braces => {
                    // What follows a comment in a formula is the rest of the formula, and no words of a rule.
                    if !self.check_closed(token.span) {
                        while self.reach_item() {
                            self.take_until_comment();
                        }
                    }
                }
                Piece::Word if token.kind == Kind::Command => {
                    if self.pass_arguments(token, tokens) {
                        break;
                    }
                }
                Piece::Word if token.symbol == Keyword::Message && !self.known.is_declared(token.symbol) => {
                    self.at = self.line.end;
                    return false;
                }
                Piece::Word => agree &= self.check_word(token, has_bracket, is_first),
            }
        }
        agree
    }

    /// Here an arrow ends a word, and only a leading `+` stands by itself.
    fn second_reading(&mut self, tokens: &mut Vec<Token>) {
        let mut place = Place::default();
        loop {
            self.pass_space();
            let is_first = tokens.is_empty();
            let cut = |piece, rest: &str, length: usize| match piece {
                Piece::Word | Piece::Plus if piece == Piece::Word || !is_first => {
                    let ends_word = |&(at, c): &(usize, char)| {
                        chars::is_space(c) || "[]|".contains(c) || rest[at..].starts_with("->")
                    };
                    rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at)
                }
                _ => length,
            };
            let Some((_, token)) = self.rule_token(&mut place, cut) else { return };
            tokens.push(token);
            if token.kind == Kind::Command && self.pass_arguments(token, tokens) {
                return;
            }
        }
    }

    /// Takes a token, whose length `cut` may change.
    #[inline]
    fn rule_token(&mut self, place: &mut Place, cut: impl Fn(Piece, &str, usize) -> usize) -> Option<(Piece, Token)> {
        let rest = self.rest();
        let (piece, length) = lexer::first(rest)?;
        let mut length = self.without_slashes(&rest[..cut(piece, rest, length)]);
        let is_extended = self.script.language.is_extended();
        let extended_outside = is_extended && !place.in_row;
        if extended_outside && piece == Piece::Word {
            if rest.starts_with('{') {
                let braces = self.take_braces();
                return Some((piece, self.token(Kind::Braces, Keyword::Comma.into(), braces)));
            }
            length = rest[..length].find('{').unwrap_or(length);
        }
        let range = self.at..self.at + length;
        self.at = range.end;
        let (kind, symbol) = match piece {
            Piece::Open => (Kind::Open, Keyword::Open.into()),
            Piece::Close => (Kind::Close, Keyword::Close.into()),
            Piece::Bar => (Kind::Bar, Keyword::Bar.into()),
            Piece::Arrow => (Kind::Arrow, Keyword::Arrow.into()),
            Piece::Word | Piece::Plus => (Kind::Word, self.script.symbols.intern(&rest[..length])),
        };
        place.past_prefixes |= kind == Kind::Open || kind == Kind::Arrow && is_extended;
        place.in_row = kind == Kind::Open || place.in_row && kind != Kind::Close;
        if is_extended && kind == Kind::Word {
            let (kind, symbol) = self.extended_word(symbol, range.clone(), *place);
            return Some((piece, self.token(kind, symbol, range)));
        }
        let kind = match (kind, symbol.keyword()) {
            _ if !place.past_prefixes => Kind::Prefix,
            (Kind::Word, Some(word)) if word.is_modifier() => Kind::Modifier,
            (Kind::Word, _) if self.known.is_declared(symbol) => Kind::Name,
            (Kind::Word, Some(Keyword::Ellipsis)) => Kind::Ellipsis,
            (Kind::Word, Some(word)) if word.is_command() => Kind::Command,
            _ => kind,
        };
        Some((piece, self.token(kind, symbol, range)))
    }

    /// Outside the brackets a command comes before a name, and inside them a name before a command. Under
    /// `case_sensitive`, another keyword gives way to a name unless it is in lower case.
    fn extended_word(&mut self, folded: Symbol, range: Range<usize>, place: Place) -> (Kind, Symbol) {
        let text = self.slice(range.clone());
        let name = if self.script.style.case_sensitive {
            self.name(range)
        } else {
            Name { symbol: folded, span: self.span(range) }
        };
        let is_name = self.is_usable(name) || place.in_row && self.is_open_term(name.symbol);
        let is_hidden = name.symbol != folded && (is_name || self.script.tags.get(name.symbol).is_some());
        let is_animation =
            |rest: &str| rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_:=+,-.".contains(&byte));
        let command = match folded.keyword() {
            Some(word) => (word.is_command() || word.is_extended_command()).then_some(word),
            None if is_numbered_sfx(text) => Some(Keyword::AnySfx),
            None => text.strip_prefix("afx").is_some_and(is_animation).then_some(Keyword::AnyAfx),
        };
        let keyword = folded.keyword().filter(|_| !is_hidden);
        match (keyword, command) {
            _ if !place.past_prefixes => (Kind::Prefix, keyword.map_or(name.symbol, Symbol::of)),
            (Some(word), _) if word.is_modifier() || word.is_click() && self.script.style.clicks => {
                (Kind::Modifier, folded)
            }
            (_, Some(command)) if !place.in_row || !is_name => (Kind::Command, command.into()),
            _ if is_name => (Kind::Name, name.symbol),
            (Some(Keyword::Ellipsis), _) => (Kind::Ellipsis, folded),
            _ => (Kind::Word, keyword.map_or(name.symbol, Symbol::of)),
        }
    }

    /// A name whose stem is a tag or a mapping. A prefix of the rule must give it a value.
    fn is_open_term(&self, name: Symbol) -> bool {
        let stem = self.script.text(name).split(':').next().and_then(|stem| self.script.symbols.find(stem));
        stem.is_some_and(|stem| self.script.tags.range(stem).is_some())
    }

    /// Takes what belongs to a command. Returns whether that is the whole rest of the line.
    fn pass_arguments(&mut self, command: Token, tokens: &mut Vec<Token>) -> bool {
        if command.symbol.is(Keyword::takes_text) {
            self.at = self.line.end;
            return true;
        }
        if command.is(Keyword::is_setting_command) {
            let value = self.take_until_comment();
            tokens.extend((!value.is_empty()).then(|| self.token(Kind::Argument, Keyword::Comma.into(), value)));
        } else if command.symbol == Keyword::Play {
            self.pass_space();
            let name = self.at..self.at + self.rest().find(|c| !chars::is_word(c)).unwrap_or(self.rest().len());
            self.at = name.end;
            tokens.extend(
                (!name.is_empty())
                    .then(|| self.folded_name(name.clone()))
                    .map(|it| self.token(Kind::Argument, it.symbol, name)),
            );
        } else if command.symbol == Keyword::Gosub || command.symbol == Keyword::Repeat {
            let mut rest = self.take_until_comment();
            if command.symbol == Keyword::Repeat
                && let Some(length) = self.slice(rest.clone()).find(chars::is_space)
            {
                let times = self.folded_name(rest.start..rest.start + length);
                tokens.push(self.token(Kind::Argument, times.symbol, rest.start..rest.start + length));
                rest = self.trimmed(rest.start + length..rest.end);
            }
            if !rest.is_empty() {
                let routine = self.routine_name(rest.clone());
                tokens.push(self.token(Kind::Argument, routine.symbol, rest));
            }
        }
        false
    }

    /// Returns whether the word is one that the second reading is sure to cut alike.
    fn check_word(&mut self, token: Token, has_bracket: bool, is_first: bool) -> bool {
        use Keyword::{Ellipsis, EndLoop, Late, Random, Rigid, StartLoop};
        let fits_here = |word: Keyword| match has_bracket {
            true => word.is_modifier(),
            false => word.is_direction() || matches!(word, StartLoop | EndLoop | Late | Rigid),
        };
        if token.symbol.is(fits_here) {
            return true;
        }
        if self.script.language.is_extended() && !self.known.is_declared(token.symbol) {
            let is_tag = !has_bracket && self.script.tags.range(token.symbol).is_some();
            if token.kind == Kind::Modifier || is_tag {
                return true;
            }
        }
        let is_prefix = token.kind == Kind::Prefix
            && self.script.language.is_extended()
            && token.is(|word| word.is_extended_prefix() || word == Keyword::Directions);
        if is_prefix {
            return true;
        }
        if self.known.is_declared(token.symbol) || token.kind == Kind::Name {
            self.script.mentions.push(token.name());
            if is_first {
                let error = code::BAD_PREFIX.at(token.span, "a rule cannot start with an object's name");
                self.say(error.hint("objects go inside square brackets"));
            }
            let text = self.script.text(token.symbol);
            return !text.as_bytes().contains(&b'>') || !text.contains("->");
        }
        if token.symbol.is(|word| matches!(word, Ellipsis | Rigid | Random) || word.is_command()) {
            return true;
        }
        self.script.mentions.push(token.name());
        self.say(self.unknown_word(token.name(), has_bracket).per(token.symbol));
        false
    }

    fn unknown_word(&self, name: Name, has_bracket: bool) -> Diagnostic {
        let (word, written) = (self.script.text(name.symbol), self.written(name.span));
        let misplaced =
            |hint: &str| code::MISPLACED_WORD.at(name.span, format!("`{written}` cannot stand here")).hint(hint);
        let is_known = |word: &str| self.script.symbols.find(word).is_some_and(|symbol| self.known.is_declared(symbol));
        let is_extension = word.starts_with('{')
            || is_numbered_sfx(word)
            || name
                .symbol
                .is(|word| word.is_extended_command() || word.is_extended_prefix() || word == Keyword::Subroutine);
        if is_extension && !self.script.language.is_extended() {
            return formula::needs_extensions(
                name.span,
                &if word.starts_with('{') { "a formula in braces".into() } else { format!("`{word}`") },
                self.script,
            );
        }
        if self.report.has_shown(code::NEEDS_EXTENSIONS) && self.report.has_error_on_line_of(name.span) {
            return misplaced("").echo();
        }
        // The search takes the whole line, which may have thousands of unknown words.
        let arrow = self.report.wants_suggestions().then(|| self.misspelt_arrow()).flatten();
        if let Some(arrow) = arrow.filter(|arrow| (arrow.start..arrow.end).contains(&name.span.start)) {
            let error = code::UNKNOWN_NAME.at(name.span, format!("`{}` is not an arrow", self.written(arrow)));
            return error.hint(ARROW_HINT).fix(arrow, "->");
        }
        let glued = word
            .find('(')
            .or_else(|| word.find("->"))
            .or_else(|| (word.starts_with(['>', '<', '^', 'v']) && is_known(&word[1..])).then_some(1));
        if let Some(at) = glued.filter(|&at| written.is_char_boundary(at)) {
            let spaced = format!("{} {}", &written[..at], &written[at..]);
            let error = code::UNKNOWN_NAME.at(name.span, format!("`{written}` is read as one word"));
            return error.hint(format!("add a space: `{spaced}`")).fix(name.span, spaced);
        }
        match name.symbol.keyword() {
            Some(word) if word.is_click() => misplaced("clicks need the line `mouse_clicks` in the prelude"),
            Some(word)
                if word.is_setting()
                    && !word.is_declaration()
                    && !is_extension
                    && self.script.language.is_extended() =>
            {
                misplaced("a rule cannot change this setting")
            }
            Some(word) if word.is_extended_prefix() => misplaced("it goes before the rule's first `[`"),
            _ if is_extension => misplaced("it belongs outside the square brackets, after the arrow"),
            Some(word) if word.is_prefix() => misplaced("it goes before the rule's first `[`"),
            Some(word) if word.is_modifier() => misplaced("it goes inside square brackets, before an object"),
            Some(Keyword::StartLoop | Keyword::EndLoop) => misplaced("it goes on a line of its own"),
            _ if has_bracket => self.undeclared(name, |word| word.is_modifier() || word.is_command()),
            _ => self.undeclared(name, |word| {
                word.is_prefix() || word.is_heading() || matches!(word, Keyword::StartLoop | Keyword::EndLoop)
            }),
        }
    }
}
