//! A cursor on one line at a time. It passes white space and comments, and cuts tokens for the parsers.

use std::ops::Range;

use logos::Logos;

use super::lexer::{self, Plain};
use super::state::{Draft, Known, Progress};
use super::token::{Kind, Token};
use super::{Folded, Keyword, Name, Phrase, Script, Symbol};
use crate::source::{Diagnostic, Report, Span, chars, code};

pub(super) struct Reader<'s> {
    pub(super) folded: &'s Folded,
    pub(super) script: &'s mut Script,
    pub(super) report: &'s mut Report,
    pub(super) known: Known,
    pub(super) object: Progress,
    pub(super) rule: Draft,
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
        (self.line_has_comment, self.after_comment, self.stray) = (false, false, None);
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
            if self.peek() != Some(b'(') {
                return self.peek();
            }
            self.comment_start = self.at;
            self.pass_comment();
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
        let heading = match self.folded.text().as_bytes().get(self.at..self.at + 4)? {
            b"obje" => Keyword::Objects,
            b"lege" => Keyword::Legend,
            b"soun" => Keyword::Sounds,
            b"coll" => Keyword::CollisionLayers,
            b"rule" => Keyword::Rules,
            b"winc" => Keyword::WinConditions,
            b"leve" => Keyword::Levels,
            _ => return None,
        };
        self.rest().strip_prefix(heading.text()).filter(|after| !after.starts_with(chars::is_word)).map(|_| heading)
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

    /// Takes the text up to the next `(`, and returns it trimmed.
    pub(super) fn take_until_comment(&mut self) -> Range<usize> {
        let rest = self.rest();
        let start = self.at;
        self.at += memchr::memchr(b'(', rest.as_bytes()).unwrap_or(rest.len());
        self.trimmed(start..self.at)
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

    /// The reference builds a rule or a win condition from this, whatever comments the line really has.
    pub(super) fn first_stretch(&self) -> Range<usize> {
        let line = self.slice(self.line.clone()).trim_start_matches('(');
        let start = self.line.end - line.len();
        self.trimmed(start..start + memchr::memchr(b'(', line.as_bytes()).unwrap_or(line.len()))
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

    #[inline]
    pub(super) fn name(&mut self, range: Range<usize>) -> Name {
        Name { symbol: self.script.symbols.intern(self.slice(range.clone())), span: self.span(range) }
    }

    #[inline]
    pub(super) fn token(&mut self, kind: Kind, symbol: Symbol, range: Range<usize>) -> Token {
        Token { kind, symbol, span: self.span(range), after_comment: std::mem::take(&mut self.after_comment) }
    }

    #[inline]
    pub(super) fn spelt_token(&mut self, kind: Kind, range: Range<usize>) -> Token {
        let symbol = self.script.symbols.intern(self.slice(range.clone()));
        self.token(kind, symbol, range)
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
        self.with_tokens(|reader, tokens| {
            while reader.reach_item() {
                tokens.extend(reader.plain_token());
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
