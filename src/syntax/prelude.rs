//! The settings before the first heading.

use std::ops::Range;

use chumsky::prelude::*;

use super::keyword::Origin;
use super::parser::{Forgiving, Kind, Token, Tokens, digits, on};
use super::reader::Reader;
use super::{CounterValue, Keyword, LineKind, Phrase, Setting, Word, needs_extensions};
use crate::source::{Span, chars, code, nearest};

impl<'s> Reader<'s> {
    pub(super) fn setting_line(&mut self, at_start: bool) -> LineKind {
        let keeps_case = !self.line_has_comment;
        match at_start.then(|| self.plain_token()).flatten() {
            Some(first) => match first.word().filter(|word| word.keyword.is_setting()) {
                Some(key) if key.keyword.opens_extensions() && !self.script.language.is_extended() => {
                    self.say(needs_extensions(key.span, &format!("`{}`", key.keyword.text()), self.script));
                    self.pass_leftovers();
                }
                Some(key) => self.setting(key, keeps_case),
                None => self.unknown_setting(first),
            },
            None => self.pass_leftovers(),
        }
        LineKind::Setting
    }

    /// The values that other sections need are known from here on.
    pub(super) fn end_prelude(&mut self) {
        self.object.cell = self.script.cell_size();
    }

    fn setting(&mut self, key: Word, keeps_case: bool) {
        let start = self.at;
        let mut range = self.take_until_spaced_comment();
        // A file may well be called `theme (1).ogg`.
        let ends_in_file = |line: &str| is_music_file(chars::trim(line));
        if key.keyword.takes_whole_line(self.script.style.slashes, range.is_empty())
            || key.keyword == Keyword::Music && ends_in_file(self.slice(start..self.line.end))
        {
            self.at = start;
            range = self.take_rest();
        } else if self.slice(range.clone()).starts_with(')') {
            self.warn_of_stray(range.start);
        }
        let is_text = key.keyword.has_text_value();
        let keeps_case =
            is_text && (keeps_case || self.script.language.is_extended()) || key.keyword == Keyword::LoadImages;
        let mut value = self.phrase(range.clone(), keeps_case);
        let name = key.keyword.text();
        if !self.has_right_pieces(key, &value) {
            return self.after_value(false);
        }
        if key.keyword.is_flag() {
            self.after_flag(key, (!range.is_empty()).then_some(value.span));
            value.text.clear();
            return self.script.settings.push(Setting { key, value });
        }
        self.after_value(!range.is_empty());
        let may_be_empty = is_text || key.keyword.is_mouse_setting() || key.keyword.is_ignored_setting();
        if range.is_empty() && !(may_be_empty && self.script.language.is_extended()) {
            let error = code::MISSING_VALUE.at(key.span, format!("`{name}` needs a value"));
            return self.say(error.hint("write the value after it, before any comment, or remove the line"));
        }
        if key.keyword.is_declaration() {
            return self.declaration(key, range);
        }
        if let Some(earlier) = self.script.settings.iter().rfind(|earlier| earlier.key.keyword == key.keyword) {
            let warning = code::REPEATED_SETTING.at(key.span, format!("`{name}` is set twice"));
            self.report.add(warning.caption("this one counts").label(earlier.key.span, "this one is ignored"));
        }
        if key.keyword.is_mouse_setting() && !range.is_empty() {
            let object = self.name(range);
            value.text = self.script.text(object.symbol).to_owned();
            self.script.mentions.push(object);
        }
        self.script.settings.push(Setting { key, value });
    }

    fn declaration(&mut self, key: Word, range: Range<usize>) {
        if matches!(key.keyword, Keyword::Counter | Keyword::Lasting) {
            let counter = self.counter_value(key, range);
            return self.script.counters.extend(counter);
        }
        let text = self.slice(range.clone());
        let (name, rest) = text.split_at(text.find(|c| !chars::is_word(c)).unwrap_or(text.len()));
        if name.is_empty() || digits(name).is_some() || !rest.starts_with(chars::is_space) {
            let (what, example) =
                if key.keyword == Keyword::Key { ("a key", "key jump j") } else { ("a file", "music theme theme.ogg") };
            let error =
                code::BAD_VALUE.at(self.span(range), format!("`{}` takes a name, and then {what}", key.keyword.text()));
            return self.say(error.hint(format!("as in `{example}`")));
        }
        let split = range.start + name.len();
        let (name, value) = (self.folded_name(range.start..split), self.phrase(self.trimmed(split..range.end), true));
        if key.keyword == Keyword::Key {
            self.script.counters.push(CounterValue { key: Keyword::Key, name, value: 0 });
            self.script.keys.push((name, value));
        } else {
            self.script.pieces.push((name, value));
        }
    }

    /// A setting of the forks is ignored if its value has too many pieces.
    fn has_right_pieces(&mut self, key: Word, value: &Phrase) -> bool {
        let (most, wanted) = match key.keyword {
            Keyword::Smoothscreen => (4, "at most four values"),
            word if word.is_flag() && word.setting_origin() == Origin::Fork => (0, "no value"),
            word if word.takes_one_piece() || word.is_mouse_setting() => (1, "one value"),
            _ => return true,
        };
        let is_right = value.text.split(chars::is_space).filter(|piece| !piece.is_empty()).count() <= most;
        if !is_right {
            let error = code::BAD_VALUE.at(value.span, format!("`{}` takes {wanted}", key.keyword.text()));
            self.say(error.caption("the line is ignored").hint("if the rest is a note, put it in parentheses"));
        }
        is_right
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
            let is_alone = chars::trim(&self.rest()[..self.until_comment()]).is_empty();
            self.say(error.suggest(meant, otherwise).warning_if(is_alone && self.script.language.is_extended()));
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

/// By the ending of its name, in any case.
pub(crate) fn is_music_file(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, end)| ["ogg", "oga", "mp3", "wav"].iter().any(|it| end.eq_ignore_ascii_case(it)))
}
