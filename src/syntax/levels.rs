//! LEVELS: rows, messages and, in an extended script, the settings of sections and levels.

use std::ops::Range;

use super::lexer::{self, Plain};
use super::parser::digits;
use super::reader::Reader;
use super::{Keyword, LevelItem, LineKind, RuleItem, Word};
use crate::source::{Span, chars, code};

/// Whether the rest of the line is text, parentheses included, as it is after `message`.
fn takes_text(key: Keyword) -> bool {
    !matches!(key, Keyword::Set | Keyword::Unlock | Keyword::Remember | Keyword::Play)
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
        self.add_level_item(LevelItem::Message(
            self.phrase(text, !self.line_has_comment || self.script.language.is_extended()),
        ));
    }

    fn add_level_item(&mut self, item: LevelItem) {
        self.in_grid = matches!(item, LevelItem::Grid(_));
        self.script.levels.push(item);
    }

    fn row(&mut self) {
        let row = self.take_until_spaced_comment();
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

    /// The words of the forks need no space after them, so a line of nothing but glyphs is told from them as a row.
    fn level_setting_ahead(&self) -> Option<Word> {
        use Keyword::{Goto, Input, Level, Link, Section, Title};
        if !self.script.language.is_extended() {
            return None;
        }
        let starts_line = |word: &Keyword| self.rest().starts_with(word.text());
        if let Some(keyword) = [Section, Level, Goto, Link, Input, Title].into_iter().find(starts_line) {
            let end = self.at + keyword.text().len();

            let has_text = self.slice(end..self.line.end).starts_with(chars::is_space)
                && !self.trimmed(end..self.line.end).is_empty();
            let is_row = !has_text && self.could_be_row();
            return (!is_row).then(|| Word { keyword, span: self.span(self.at..end) });
        }
        let (_, length) = lexer::first::<Plain>(self.rest())?;
        let (word, after) = self.rest().split_at(length);
        let keyword = self.script.symbols.find(word)?.keyword().filter(|keyword| keyword.is_level_setting())?;
        if keyword == Keyword::Remember {
            // In a game that never leaves a level unfinished, the word would mean nothing.
            let leaves = |item: &RuleItem| matches!(item, RuleItem::Rule(rule) if rule.commands.iter().any(|it| matches!(it.keyword, Goto | Link)));
            let is_row = self.could_be_row() && (self.in_grid || !self.script.rules.iter().any(leaves));
            let is_alone = chars::trim(&self.rest()[length..self.until_comment().max(length)]).is_empty();
            return (is_alone && !is_row).then(|| Word { keyword, span: self.span(self.at..self.at + length) });
        }
        let value = after.trim_start_matches(chars::is_space);
        let has_value =
            value.len() < after.len() && !value.is_empty() && (takes_text(keyword) || !value.starts_with('('));
        has_value.then(|| Word { keyword, span: self.span(self.at..self.at + length) })
    }

    fn could_be_row(&self) -> bool {
        let row = self.script.fold(self.written(self.span(self.trimmed(self.at..self.at + self.until_comment()))));
        chars::cells(&row)
            .all(|(_, cell)| self.script.symbols.find(cell).is_some_and(|name| self.known.definition(name).is_some()))
    }

    fn link(&mut self, key: Word, value: Range<usize>) -> Option<LevelItem> {
        let Some(length) = self.slice(value.clone()).find(chars::is_space) else {
            let error =
                code::BAD_LINK.at(key.span, "`link` takes an object, and then the name of a level or a section");
            self.say(error.hint("as in `link Door Cellar`"));
            return None;
        };
        let object = self.name(value.start..value.start + length);
        self.script.mentions.push(object);
        Some(LevelItem::Link(object, self.phrase(self.trimmed(value.start + length..value.end), true)))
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
            Keyword::Goto => Some(LevelItem::Goto(phrase)),
            Keyword::Input => Some(LevelItem::Input(phrase)),
            Keyword::Link => self.link(key, value),
            Keyword::Remember => Some(LevelItem::Remember(key.span)),
            Keyword::Play => Some(LevelItem::Play(self.folded_name(value))),
            Keyword::Title => {
                let warning = code::IGNORED_VALUE.at(key.span, "a `title` between levels is never shown");
                self.say(warning.hint("to name a level, write `level NAME`"));
                None
            }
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
