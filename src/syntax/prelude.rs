//! The settings before the first heading.

use chumsky::prelude::*;

use super::parser::{Forgiving, Kind, Token, Tokens, on};
use super::reader::Reader;
use super::{Keyword, Language, LineKind, Setting, Word};
use crate::source::{Span, chars, code, nearest};

impl<'s> Reader<'s> {
    pub(super) fn setting_line(&mut self, at_start: bool) -> LineKind {
        let keeps_case = !self.line_has_comment;
        match at_start.then(|| self.plain_token()).flatten() {
            Some(first) => match first.word().filter(|word| word.keyword.is_setting()) {
                Some(key) => self.setting(key, keeps_case),
                None => self.unknown_setting(first),
            },
            None => self.pass_leftovers(),
        }
        LineKind::Setting
    }

    fn setting(&mut self, key: Word, keeps_case: bool) {
        use Keyword::{Author, Counter, Homepage, MouseDrag, MouseLeft, MouseRight, MouseUp, StatusLine, Title};
        if key.keyword.opens_extensions() {
            self.script.language = Language::Extended;
        }
        let range = self.take_until_comment();
        if self.slice(range.clone()).starts_with(')') {
            self.warn_of_stray(range.start);
        }
        let is_text = matches!(key.keyword, Title | Author | Homepage | StatusLine);
        let mut value = self.phrase(range.clone(), is_text && keeps_case);
        let name = key.keyword.text();
        if key.keyword.is_flag() {
            self.after_flag(key, (!range.is_empty()).then_some(value.span));
            value.text.clear();
            return self.script.settings.push(Setting { key, value });
        }
        self.after_value(!range.is_empty());
        if range.is_empty() && key.keyword != StatusLine {
            let error = code::MISSING_VALUE.at(key.span, format!("`{name}` needs a value"));
            return self.say(error.hint("write the value after it, before any comment, or remove the line"));
        }
        if key.keyword == Counter {
            let counter = self.counter_value(key, range);
            return self.script.counters.extend(counter);
        }
        if let Some(earlier) = self.script.settings.iter().rfind(|earlier| earlier.key.keyword == key.keyword) {
            let warning = code::REPEATED_SETTING.at(key.span, format!("`{name}` is set twice"));
            self.report.add(warning.caption("this one counts").label(earlier.key.span, "this one is ignored"));
        }
        if matches!(key.keyword, MouseLeft | MouseRight | MouseDrag | MouseUp) {
            let object = self.name(range);
            self.script.mentions.push(object);
        }
        self.script.settings.push(Setting { key, value });
    }

    fn after_flag(&mut self, key: Word, text: Option<Span>) {
        match text {
            Some(text) => {
                let warning = code::IGNORED_VALUE.at(text, format!("`{}` takes no value", key.keyword.text()));
                self.say(warning.caption("the flag is on, whatever this says").hint("to turn it off, remove the line"));
            }
            // The first text after a flag is never read, even when a comment comes before it.
            None if self.reach_item() => drop(self.take_until_comment()),
            None => {}
        }
        self.pass_leftovers();
    }

    fn after_value(&mut self, has_value: bool) {
        while self.reach_item() {
            let lost = self.take_until_comment();
            if has_value {
                let warning = code::CUT_BY_COMMENT.at(self.span(lost), "a comment ends a setting's value");
                self.say(
                    warning.caption("this is ignored").hint("use square brackets, or move the comment to the end"),
                );
            }
        }
    }

    fn unknown_setting(&mut self, first: Token) {
        if first.kind == Kind::Sign {
            self.not_a_setting(first);
        } else {
            let error =
                code::UNKNOWN_SETTING.at(first.span, format!("`{}` is not a setting", self.written(first.span)));
            let settings = Keyword::texts(|keyword| keyword.is_setting() || keyword.is_heading());
            let meant = nearest(self.script.text(first.symbol), settings);
            let value =
                self.rest().split('(').next().unwrap_or_default().trim_matches(|c| chars::is_space(c) || c == '=');
            let as_counter = format!("counter {} {value}", self.written(first.span));
            let otherwise = match value.parse::<i32>() {
                Ok(_) => format!("to set a counter, write `{as_counter}`; a note goes in parentheses"),
                Err(_) => "if this is a note, put it in parentheses; objects go below OBJECTS".to_owned(),
            };
            self.say(error.suggest(meant, otherwise));
        }
        self.pass_leftovers();
    }

    fn pass_leftovers(&mut self) {
        self.with_plain_tokens(|reader, tokens| drop(leftovers().parse_with_state(tokens, reader)));
    }

    fn not_a_setting(&mut self, sign: Token) {
        let error = code::UNKNOWN_SETTING.at(sign.span, "this is not a setting");
        self.say(error.hint("if it is a note, put it in parentheses").aftermath());
    }
}

/// Where the reference reads no value it lets words pass, but not signs.
fn leftovers<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, (), Forgiving<'s>> {
    on(Kind::Word, |_, _| ()).or(on(Kind::Sign, Reader::not_a_setting)).repeated()
}
