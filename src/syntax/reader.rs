//! A cursor on one line at a time. It passes white space and comments, and cuts tokens for the parsers.

use std::ops::Range;

use logos::Logos;
use rustc_hash::FxHashSet;

use super::lexer::{self, Arrow, Plain};
use super::skim::{until_comment, until_spaced_comment};
use super::state::{Draft, Known, Progress};
use super::token::{Kind, Token};
use super::{Folded, Keyword, Name, Phrase, Script, Symbol};
use crate::source::{Diagnostic, Report, Span, chars, code};

/// Bytes of a name made of signs that are looked for, so that a line of signs takes no square of its length.
const LONGEST_SIGNS: usize = 64;

pub(super) struct Reader<'s> {
    pub(super) folded: &'s Folded,
    pub(super) script: &'s mut Script,
    pub(super) report: &'s mut Report,
    pub(super) known: Known,
    pub(super) object: Progress,
    pub(super) rule: Draft,
    /// The source and the name of a mapping whose second line is due.
    pub(super) mapping: Option<(Name, Name)>,
    /// Names with parts that rules and win conditions have used.
    pub(super) implied: FxHashSet<Symbol>,
    /// How near the limits on tags the script has come.
    pub(super) tag_values: usize,
    pub(super) spread_bytes: usize,
    /// Whether the next row of LEVELS belongs to the last grid.
    pub(super) in_grid: bool,
    /// The current line, and the cursor on it, as offsets in `folded`.
    pub(super) line: Range<usize>,
    pub(super) at: usize,
    /// Whether a comment has ended on this line so far, and whether one has since the last token.
    pub(super) line_has_comment: bool,
    pub(super) after_comment: bool,
    /// The latest stray `)` on this line.
    pub(super) stray: Option<Span>,
    /// Whether this line ends in a `//` comment.
    pub(super) ends_in_slashes: bool,
    comment_depth: u32,
    comment_start: usize,
    spare_tokens: Vec<Token>,
}

impl<'s> Reader<'s> {
    pub(super) fn new(folded: &'s Folded, script: &'s mut Script, report: &'s mut Report) -> Self {
        Self {
            folded,
            script,
            report,
            known: Known::default(),
            object: Progress::default(),
            rule: Draft::default(),
            mapping: None,
            implied: FxHashSet::default(),
            tag_values: 0,
            spread_bytes: 0,
            ends_in_slashes: false,
            in_grid: false,
            line: 0..0,
            at: 0,
            line_has_comment: false,
            after_comment: false,
            stray: None,
            comment_depth: 0,
            comment_start: 0,
            spare_tokens: Vec::new(),
        }
    }

    /// Moves to a line, and past the rest of a comment from an earlier one.
    pub(super) fn start_line(&mut self, line: Range<usize>) {
        (self.at, self.line) = (line.start, line);
        (self.line_has_comment, self.after_comment, self.ends_in_slashes, self.stray) = (false, false, false, None);
        if self.in_comment() {
            self.pass_comment();
        }
    }

    /// From 1.
    pub(super) fn line_number(&self) -> u32 {
        self.script.lines.len() as u32 + 1
    }

    pub(super) fn in_comment(&self) -> bool {
        self.comment_depth > 0
    }

    pub(super) fn slice(&self, range: Range<usize>) -> &'s str {
        &self.folded.text()[range]
    }

    pub(super) fn rest(&self) -> &'s str {
        self.slice(self.at..self.line.end)
    }

    pub(super) fn peek(&self) -> Option<u8> {
        (self.at < self.line.end).then(|| self.folded.text().as_bytes()[self.at])
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        self.folded.span(range)
    }

    /// A stretch in the letter case that the script has.
    pub(super) fn written(&self, span: Span) -> &str {
        self.script.source.slice(span)
    }

    pub(super) fn say(&mut self, diagnostic: Diagnostic) {
        self.report.add(diagnostic);
    }

    #[inline]
    pub(super) fn pass_space(&mut self) {
        while let Some(byte) = self.peek() {
            match byte {
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                0x80.. => match self.rest().chars().next().filter(|&c| chars::is_space(c)) {
                    Some(space) => self.at += space.len_utf8(),
                    None => break,
                },
                _ => break,
            }
        }
    }

    /// Passes white space and comments, and returns the byte that follows them on this line.
    #[inline]
    pub(super) fn pass_gaps(&mut self) -> Option<u8> {
        loop {
            self.pass_space();
            match self.peek() {
                Some(b'(') => {
                    self.comment_start = self.at;
                    self.pass_comment();
                }
                Some(b'/') if self.script.style.slashes && self.rest().starts_with("//") => {
                    let comment = self.take_rest();
                    self.script.comments.push(self.folded.span(comment));
                    self.ends_in_slashes = true;
                }
                other => return other,
            }
        }
    }

    fn pass_comment(&mut self) {
        let rest = self.rest().as_bytes();
        for at in memchr::memchr2_iter(b'(', b')', rest) {
            self.comment_depth = if rest[at] == b'(' { self.comment_depth + 1 } else { self.comment_depth - 1 };
            if self.comment_depth == 0 {
                self.at += at + 1;
                self.script.comments.push(self.folded.span(self.comment_start..self.at));
                (self.line_has_comment, self.after_comment) = (true, true);
                return;
            }
        }
        self.at = self.line.end;
    }

    /// Records a comment that the script never closes, and returns its `(`.
    pub(super) fn finish_comment(&mut self) -> Option<Span> {
        self.in_comment().then(|| {
            self.script.comments.push(self.folded.span(self.comment_start..self.line.end));
            self.span(self.comment_start..self.comment_start + 1)
        })
    }

    /// Moves to the next item of the line, if there is one. The reference also skips the names of sections here.
    #[inline]
    pub(super) fn reach_item(&mut self) -> bool {
        while let Some(byte) = self.pass_gaps() {
            if byte == b')' {
                self.pass_stray();
            } else if let Some(heading) = self.heading_ahead() {
                self.at += heading.text().len();
            } else {
                return true;
            }
        }
        false
    }

    #[inline]
    pub(super) fn heading_ahead(&self) -> Option<Keyword> {
        let heading = lexer::heading_at(self.rest())?;
        let is_stem = self.script.language.is_extended() && lexer::name_length(self.rest()) > heading.text().len();
        (!is_stem).then_some(heading)
    }

    pub(super) fn pass_stray(&mut self) {
        self.warn_of_stray(self.at);
        self.at += 1;
    }

    pub(super) fn warn_of_stray(&mut self, at: usize) {
        let span = self.span(at..at + 1);
        if self.stray.replace(span).is_some() {
            return;
        }
        let warning = code::STRAY_PARENTHESIS.at(span, "this `)` closes no comment");
        self.say(warning.hint("remove it: it can make the rest of its line count for nothing").fix(span, ""));
    }

    /// `what` is the thing that a comment has ended, and `lost` the text after that comment.
    pub(super) fn warn_of_cut(&mut self, lost: Span, what: &str) {
        let warning = code::CUT_BY_COMMENT.at(lost, format!("a comment ends {what}"));
        self.say(warning.caption("this is ignored").hint("move the comment to the end of the line"));
    }

    /// The reference forgets a line of the legend or of the sounds whose last character is a stray `)`.
    pub(super) fn ends_in_stray(&self) -> bool {
        self.stray.is_some_and(|stray| stray.end == self.span(self.line.clone()).end)
    }

    /// Takes the text up to the next comment, and returns it trimmed.
    pub(super) fn take_until_comment(&mut self) -> Range<usize> {
        self.take(self.until_comment())
    }

    /// Likewise in the prelude and in a level, where only a `//` that starts a word opens a comment.
    pub(super) fn take_until_spaced_comment(&mut self) -> Range<usize> {
        self.take(until_spaced_comment(self.rest(), self.script.style.slashes))
    }

    pub(super) fn until_comment(&self) -> usize {
        until_comment(self.rest(), self.script.style.slashes)
    }

    fn take(&mut self, length: usize) -> Range<usize> {
        self.at += length;
        self.trimmed(self.at - length..self.at)
    }

    /// Takes the rest of the line, in which a `(` opens no comment, and returns it trimmed.
    pub(super) fn take_rest(&mut self) -> Range<usize> {
        let rest = self.trimmed(self.at..self.line.end);
        self.at = self.line.end;
        rest
    }

    pub(super) fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let text = self.slice(range.clone()).trim_end_matches(chars::is_space);
        let end = range.start + text.len();
        end - text.trim_start_matches(chars::is_space).len()..end
    }

    /// The reference builds a rule or a win condition from this, whatever comments the line really has. The extended
    /// language starts here instead, after any comment.
    pub(super) fn first_stretch(&self) -> Range<usize> {
        let line = match self.script.language.is_extended() {
            true => self.rest(),
            false => self.slice(self.line.clone()).trim_start_matches('('),
        };
        let start = self.line.end - line.len();
        self.trimmed(start..start + until_comment(line, self.script.style.slashes))
    }

    pub(super) fn phrase(&self, range: Range<usize>, keeps_case: bool) -> Phrase {
        let span = self.span(range.clone());
        Phrase { text: if keeps_case { self.written(span) } else { self.slice(range) }.to_owned(), span }
    }

    /// Takes one token of a lexer.
    #[inline]
    pub(super) fn lex<T: Logos<'s, Source = str, Extras = ()>>(&mut self) -> Option<(T, Range<usize>)> {
        let (token, length) = lexer::first(self.rest())?;
        self.at += length;
        Some((token, self.at - length..self.at))
    }

    /// Likewise for a lexer whose tokens may hold `/`, so that a comment must end them.
    #[inline]
    pub(super) fn lex_word<T: Logos<'s, Source = str, Extras = ()>>(&mut self) -> Option<(T, Range<usize>)> {
        let (token, range) = self.lex()?;
        self.at = range.start + self.without_slashes(self.slice(range.clone()));
        Some((token, range.start..self.at))
    }

    /// The length of a word, up to any `//` in it that opens a comment.
    #[inline]
    pub(super) fn without_slashes(&self, word: &str) -> usize {
        if self.script.style.slashes { word.find("//").filter(|&at| at > 0).unwrap_or(word.len()) } else { word.len() }
    }

    #[inline]
    pub(super) fn name(&mut self, range: Range<usize>) -> Name {
        if !self.script.style.case_sensitive {
            return self.folded_name(range);
        }
        let span = self.span(range);
        Name { symbol: self.script.symbols.intern(self.script.source.slice(span)), span }
    }

    /// A name whose letter case never counts: that of a counter or a subroutine.
    #[inline]
    pub(super) fn folded_name(&mut self, range: Range<usize>) -> Name {
        Name { symbol: self.script.symbols.intern(self.slice(range.clone())), span: self.span(range) }
    }

    #[inline]
    pub(super) fn token(&mut self, kind: Kind, symbol: Symbol, range: Range<usize>) -> Token {
        let after_comment = std::mem::take(&mut self.after_comment);
        Token { kind, symbol, keyword: symbol.keyword(), span: self.span(range), after_comment }
    }

    #[inline]
    pub(super) fn spelt_token(&mut self, kind: Kind, range: Range<usize>) -> Token {
        let symbol = self.script.symbols.intern(self.slice(range.clone()));
        let token = self.token(kind, symbol, range.clone());
        if self.script.style.case_sensitive { Token { symbol: self.name(range).symbol, ..token } } else { token }
    }

    /// Takes a name, which in the extended language may have parts, or one other character.
    #[inline]
    pub(super) fn word_token(&mut self) -> Option<Token> {
        match if self.script.language.is_extended() { lexer::name_length(self.rest()) } else { 0 } {
            0 => self.plain_token(),
            length => {
                self.at += length;
                Some(self.spelt_token(Kind::Word, self.at - length..self.at))
            }
        }
    }

    /// Likewise, but in the extended language signs that have been defined as a name are a word.
    #[inline]
    pub(super) fn name_token(&mut self) -> Option<Token> {
        if !self.script.language.is_extended() {
            return self.plain_token();
        }
        let rest = &self.rest()[..self.without_slashes_ahead()];
        let piece = rest.split(|c| chars::is_space(c) || c == '(').next().unwrap_or(rest);
        let is_word = piece.len() == lexer::name_length(piece);
        for piece in
            [piece, piece.split(',').next().unwrap_or(piece)].into_iter().filter(|it| !is_word && !it.is_empty())
        {
            let range = self.at..self.at + piece.len();
            let spelling =
                if self.script.style.case_sensitive { self.written(self.span(range.clone())) } else { piece };
            if self.script.symbols.find(spelling).is_some_and(|name| self.known.definition(name).is_some()) {
                self.at = range.end;
                return Some(self.spelt_token(Kind::Word, range));
            }
        }
        self.word_token()
    }

    /// Enough of the rest of the line to hold any one name.
    fn without_slashes_ahead(&self) -> usize {
        let rest = self.rest();
        self.without_slashes(&rest[..rest.floor_char_boundary(LONGEST_SIGNS)])
    }

    /// Takes `->` or `=>`, in the extended language.
    pub(super) fn arrow_token(&mut self) -> Option<Token> {
        let (Arrow::Arrow, range) = self.script.language.is_extended().then(|| self.lex()).flatten()?;
        Some(self.spelt_token(Kind::Arrow, range))
    }

    /// Takes a word or one other character.
    pub(super) fn plain_token(&mut self) -> Option<Token> {
        let (plain, range) = self.lex::<Plain>()?;
        Some(self.spelt_token(if plain == Plain::Word { Kind::Word } else { Kind::Sign }, range))
    }

    /// Lends a list for tokens, which saves making one for each line.
    pub(super) fn with_tokens<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<Token>) -> T) -> T {
        let mut tokens = std::mem::take(&mut self.spare_tokens);
        tokens.clear();
        let result = work(self, &mut tokens);
        self.spare_tokens = tokens;
        result
    }

    /// Lends the rest of the line as words and signs.
    pub(super) fn with_plain_tokens<T>(&mut self, work: impl FnOnce(&mut Self, &[Token]) -> T) -> T {
        self.with_line(Self::plain_token, work)
    }

    /// Lends it as words, arrows and signs.
    pub(super) fn with_word_tokens<T>(&mut self, work: impl FnOnce(&mut Self, &[Token]) -> T) -> T {
        self.with_line(|reader| reader.arrow_token().or_else(|| reader.word_token()), work)
    }

    /// Lends the rest of the line as `next` cuts it.
    pub(super) fn with_line<T>(
        &mut self,
        mut next: impl FnMut(&mut Self) -> Option<Token>,
        work: impl FnOnce(&mut Self, &[Token]) -> T,
    ) -> T {
        self.with_tokens(|reader, tokens| {
            while reader.reach_item() {
                tokens.extend(next(reader));
            }
            work(reader, tokens)
        })
    }

    /// Reads another part of the current line, then comes back.
    pub(super) fn within<T>(&mut self, range: Range<usize>, work: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.at, self.line.end);
        (self.at, self.line.end) = (range.start, range.end);
        let result = work(self);
        (self.at, self.line.end) = saved;
        result
    }
}
