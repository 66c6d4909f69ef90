//! LEVELS: rows, messages and, in an extended script, the settings of sections and levels.

use super::lexer::{self, Plain};
use super::parser::digits;
use super::reader::Reader;
use super::{Keyword, LevelItem, LineKind, Word};
use crate::source::{Span, chars, code};

/// Whether the rest of the line is text, parentheses included, as it is after `message`.
fn takes_text(key: Keyword) -> bool {
    matches!(key, Keyword::Section | Keyword::Level | Keyword::Hint)
}

impl Reader<'_> {
    pub(super) fn level_line(&mut self, at_start: bool) -> LineKind {
        if at_start && self.rest().starts_with(Keyword::Message.text()) {
            self.level_message();
            return LineKind::Message;
        }
        if let Some(key) = self.level_setting_ahead() {
            self.level_setting(key);
            return LineKind::LevelSetting;
        }
        if at_start {
            self.row();
        }
        self.after_row();
        LineKind::Row
    }

    fn level_message(&mut self) {
        let keyword = self.at..self.at + Keyword::Message.text().len();
        self.at = keyword.end;
        if self.peek().is_some_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            let span = self.span(keyword);
            let warning = code::MESSAGE_SPACE.at(span, "there is no space after `message`");
            let after = Span { start: span.end, end: span.end };
            self.say(warning.hint("add one; a row that starts with these letters is a message too").fix(after, " "));
        }
        let text = self.take_rest();
        if self.slice(text.clone()).starts_with(')') {
            self.warn_of_stray(text.start);
        }
        self.add_level_item(LevelItem::Message(self.phrase(text, !self.line_has_comment)));
    }

    fn add_level_item(&mut self, item: LevelItem) {
        self.in_grid = matches!(item, LevelItem::Grid(_));
        self.script.levels.push(item);
    }

    fn row(&mut self) {
        let row = self.take_until_comment();
        if let Some(at) = memchr::memchr(b')', self.slice(row.clone()).as_bytes()) {
            self.warn_of_stray(row.start + at);
        }
        let row = self.span(row);
        match self.script.levels.last_mut() {
            Some(LevelItem::Grid(rows)) if self.in_grid => rows.push(row),
            _ => self.add_level_item(LevelItem::Grid(vec![row])),
        }
    }

    /// What follows a comment is not part of the row, but the reference checks that it could be.
    fn after_row(&mut self) {
        while let Some(byte) = self.pass_gaps() {
            if byte == b')' {
                self.pass_stray();
                continue;
            }
            let lost = self.take_until_comment();
            let span = self.span(lost);
            self.script.lost_cells.push(span);
            if self.line_has_comment {
                self.warn_of_cut(span, "a level's row");
            }
        }
    }

    /// No row holds a space, so a keyword with more after it cannot be one.
    fn level_setting_ahead(&self) -> Option<Word> {
        if !self.script.language.has_level_settings() {
            return None;
        }
        let (_, length) = lexer::first::<Plain>(self.rest())?;
        let (word, after) = self.rest().split_at(length);
        let keyword = self.script.symbols.find(word)?.keyword().filter(|keyword| keyword.is_level_setting())?;
        let value = after.trim_start_matches(chars::is_space);
        let has_value =
            value.len() < after.len() && !value.is_empty() && (takes_text(keyword) || !value.starts_with('('));
        has_value.then(|| Word { keyword, span: self.span(self.at..self.at + length) })
    }

    fn level_setting(&mut self, key: Word) {
        self.at += key.keyword.text().len();
        self.in_grid = false;
        let value = if takes_text(key.keyword) { self.take_rest() } else { self.take_until_comment() };
        let phrase = self.phrase(value.clone(), true);
        let item = match key.keyword {
            Keyword::Section => Some(LevelItem::Section(phrase)),
            Keyword::Level => Some(LevelItem::Title(phrase)),
            Keyword::Hint => Some(LevelItem::Hint(phrase)),
            Keyword::Set => self.counter_value(key, value).map(LevelItem::Set),
            _ => {
                let stars = digits(&phrase.text).map(|stars| u32::try_from(stars).unwrap_or(u32::MAX));
                if stars.is_none() {
                    self.say(
                        code::BAD_VALUE.at(phrase.span, "`unlock` takes a number of stars").hint("as in `unlock 12`"),
                    );
                }
                stars.map(|stars| LevelItem::Unlock(key.span.to(phrase.span), stars))
            }
        };
        self.script.levels.extend(item);
        while self.reach_item() {
            let lost = self.take_until_comment();
            self.warn_of_cut(self.span(lost), "this line's value");
        }
    }
}
