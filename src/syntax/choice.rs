//! Chooses a script's language, by one pass over its text that parses nothing.
//!
//! What a slip in a classic script could produce is no sign of another language, so it keeps its classic diagnostic.

use std::ops::Range;

use super::keyword::Origin;
use super::lexer::{self, heading_at};
use super::skim::{Skim, line_after_lone_word, until_comment, until_spaced_comment};
use super::{Keyword, Symbols};
use crate::source::{Language, chars, line_ranges};

/// How a script is to be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// `//` opens a comment, and `;` ends a line of an object.
    pub(crate) slashes: bool,
    /// Names keep their letter case, and differ by it.
    pub(crate) case_sensitive: bool,
    /// `lclick` and `rclick` are words of rules and sounds.
    pub(crate) clicks: bool,
    /// Settings are commands too.
    pub(crate) changes_settings: bool,
    /// It uses something that only pzl has, such as counters.
    pub(crate) has_own_features: bool,
    /// An override has chosen the language.
    pub(crate) is_imposed: bool,
}

pub(super) struct Choice {
    pub(super) language: Language,
    pub(super) style: Style,
    /// A word of pzl's own and one of the forks', where nothing says whose ways the author wants.
    pub(super) doubt: Option<[Range<usize>; 2]>,
}

/// `text` is in lower case. `forced` beats what the script says.
pub(super) fn choose(text: &str, symbols: &Symbols, forced: Option<Language>) -> Choice {
    let slashes = first_comment_is_slashes(text, symbols);
    let mut scan = Scan { text, symbols, skim: Skim::new(slashes.is_some()), marks: Marks::default(), names: None };
    scan.marks.fork = slashes;
    scan.run();
    if !scan.marks.rule_words.is_empty() {
        scan.weigh_rule_words(slashes.is_some());
    }
    let Marks { said, own_key, own_word, fork, shared_key, shared_word, mut style, is_declared, .. } = scan.marks;
    let own = own_key.or(own_word.filter(|_| fork.is_some() || shared_key));
    let language = forced.or(said).unwrap_or(match () {
        () if own.is_some() => Language::Extended,
        () if fork.is_some() => Language::Fork,
        () if shared_key => Language::Extended,
        () if shared_word => Language::Fork,
        () => Language::Classic,
    });
    (style.slashes, style.has_own_features) = (slashes.is_some(), own_key.or(own_word).is_some());
    let doubt = own.zip(fork).filter(|_| forced.or(said).is_none() && !is_declared);
    Choice {
        language,
        style: Style {
            is_imposed: forced.or(said).is_some(),
            ..if language.is_extended() { style } else { Style::default() }
        },
        doubt: doubt.map(|(own, fork)| [own, fork].map(|mark| place(text, mark))),
    }
}

fn place(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !chars::is_word(c)).unwrap_or(text.len()))
}

/// The prelude's first comment, if it starts with `//`.
fn first_comment_is_slashes<'t>(text: &'t str, symbols: &Symbols) -> Option<&'t str> {
    for line in line_ranges(text).map(|line| chars::trim(&text[line])) {
        let (word, value) = first_word(line);
        let is_comment = |value: &str| until_spaced_comment(chars::trim(value), true) == 0;
        match symbols.keyword(word) {
            Some(key) if key.is_heading() => break,
            Some(key) if key.has_text_value() && !(key == Keyword::StatusLine && is_comment(value)) => {}
            _ => match &line[until_spaced_comment(line, true)..] {
                "" => {}
                comment => return comment.starts_with("//").then(|| &comment[..2]),
            },
        }
    }
    None
}

#[derive(Default)]
struct Marks<'t> {
    /// By a comment such as `(pzl: fork)`.
    said: Option<Language>,
    /// By `extensions`, or by making a world, which needs the forks' `goto` and `link`.
    is_declared: bool,
    own_key: Option<&'t str>,
    own_word: Option<&'t str>,
    fork: Option<&'t str>,
    shared_key: bool,
    shared_word: bool,
    /// The first use of each new word in RULES. One that turns out to be a name is no mark.
    rule_words: Vec<(&'t str, Origin)>,
    style: Style,
}

impl<'t> Marks<'t> {
    fn add_word(&mut self, word: &'t str, origin: Origin) {
        match origin {
            Origin::Classic => {}
            Origin::Own => self.own_word = self.own_word.or(Some(word)),
            Origin::Shared => self.shared_word = true,
            Origin::Fork => self.fork = self.fork.or(Some(word)),
        }
    }
}

struct Scan<'t, 's> {
    text: &'t str,
    symbols: &'s Symbols,
    skim: Skim<'t>,
    marks: Marks<'t>,
    /// Keywords that are defined as names, on the pass that looks for them.
    names: Option<Vec<&'t str>>,
}

impl<'t> Scan<'t, '_> {
    fn run(&mut self) {
        let mut section = None;
        for line in line_ranges(self.text) {
            self.skim.rest = &self.text[line];
            if section.is_none() {
                self.look_for_override();
            }
            if !self.skim.reach_text() {
                continue;
            }
            let is_alone = |heading: &Keyword| chars::trim(self.skim.ahead()) == heading.text();
            match heading_at(self.skim.rest).filter(|heading| section != Some(Keyword::Levels) || is_alone(heading)) {
                Some(heading) => section = Some(heading),
                None => self.line(section),
            }
            while self.skim.stretch().is_some() {}
        }
    }

    fn weigh_rule_words(&mut self, slashes: bool) {
        let mut again = Scan { skim: Skim::new(slashes), marks: Marks::default(), names: Some(Vec::new()), ..*self };
        again.run();
        let names = again.names.unwrap_or_default();
        for (word, origin) in std::mem::take(&mut self.marks.rule_words) {
            if !names.contains(&word) {
                self.marks.add_word(word, origin);
            }
        }
    }

    fn look_for_override(&mut self) {
        let line = self.skim.rest;
        if self.marks.said.is_some() || self.skim.in_comment() || !line.contains("pzl:") {
            return;
        }
        let comment = &line[until_spaced_comment(line, true)..];
        let texts = comment.split('(').skip(1).filter_map(|inside| Some(inside.split_once(')')?.0));
        let mut texts = comment.strip_prefix("//").into_iter().chain(texts.filter(|_| comment.starts_with('(')));
        self.marks.said = texts.find_map(|text| Language::named(chars::trim(chars::trim(text).strip_prefix("pzl:")?)));
    }

    #[inline]
    fn line(&mut self, section: Option<Keyword>) {
        let rest = self.skim.rest;
        if let Some(heading) = ["tags", "mappings"].into_iter().find(|heading| rest.starts_with(heading)) {
            let after = &self.text[place(self.text, rest).start + heading.len()..];
            if line_after_lone_word(after, self.skim.slashes()).is_some_and(|next| next.contains('=')) {
                self.marks.add_word(&rest[..heading.len()], Origin::Fork);
            }
        }
        match section {
            None => self.setting(),
            Some(Keyword::Objects) => self.object_line(),
            Some(Keyword::Legend) if self.names.is_some() => {
                self.note_names(self.skim.ahead().split('=').next().unwrap_or_default());
            }
            Some(Keyword::CollisionLayers) if rest.starts_with("--") => self.marks.add_word(&rest[..2], Origin::Fork),
            Some(Keyword::Rules) => self.rule_line(),
            Some(Keyword::WinConditions) if rest.starts_with('{') => self.marks.add_word(&rest[..1], Origin::Own),
            Some(Keyword::Levels) => self.level_line(),
            Some(_) => {}
        }
    }

    fn note_names(&mut self, text: &'t str) {
        let Some(names) = &mut self.names else { return };
        for word in text.split(|c| !chars::is_word(c)).filter(|word| self.symbols.keyword(word).is_some()) {
            if !names.contains(&word) {
                names.push(word);
            }
        }
    }

    fn setting(&mut self) {
        use Keyword::{
            BackgroundColor, CaseSensitive, ColorPalette, Extensions, MouseClicks, MouseDrag, MouseLeft, MouseRight,
            MouseUp, SpriteSize, StatusLine, TextColor,
        };
        let (word, rest) = first_word(self.skim.rest);
        let Some(key) = self.symbols.keyword(word).filter(|key| key.is_setting()) else { return };
        let slashes = self.skim.slashes();
        let (value, after) = rest.split_at(until_spaced_comment(rest, slashes));
        let value = chars::trim(value);
        self.skim.rest = if key.takes_whole_line(slashes, value.is_empty()) { "" } else { after };
        let origin = match key {
            StatusLine if !value.is_empty() => Origin::Own,
            MouseLeft | MouseRight | MouseDrag | MouseUp if value.is_empty() => Origin::Fork,
            SpriteSize if value.contains('x') => Origin::Fork,
            ColorPalette if value.split(chars::is_space).skip(2).any(|piece| piece.starts_with('#')) => Origin::Fork,
            BackgroundColor | TextColor if starts_with_alpha_colour(value) => Origin::Fork,
            _ => key.setting_origin(),
        };
        let marks = &mut self.marks;
        match origin {
            Origin::Own => marks.own_key = marks.own_key.or(Some(word)),
            Origin::Shared => marks.shared_key = true,
            Origin::Classic | Origin::Fork => marks.add_word(word, origin),
        }
        marks.is_declared |= matches!(key, Extensions | Keyword::Lasting);
        marks.style.case_sensitive |= key == CaseSensitive;
        marks.style.changes_settings |= key == Keyword::RuntimeMetadataTwiddling;
        marks.style.clicks |= key == MouseClicks;
    }

    #[inline]
    fn object_line(&mut self) {
        if self.skim.rest.starts_with('{') {
            // A canvas's instructions may hold any sign.
            self.skim.rest = self.skim.rest.rsplit('}').next().unwrap_or_default();
        }
        while let Some(text) = self.skim.stretch() {
            if self.names.is_some() {
                self.note_names(text);
            }
            for at in memchr::memchr2_iter(b':', b'#', text.as_bytes()) {
                let (before, rest) = text.split_at(at);
                if starts_with_alpha_colour(rest) {
                    self.marks.add_word(&rest[..9], Origin::Fork);
                } else if let Some(after) = rest.strip_prefix(':') {
                    let word = &before[before.trim_end_matches(chars::is_word).len()..];
                    let transform = self.symbols.keyword(word).filter(|word| word.is_transform());
                    if transform.is_some() || !word.is_empty() && after.starts_with(chars::is_word) {
                        self.marks.add_word(&text[at - word.len()..=at], Origin::Fork);
                    }
                    if transform == Some(Keyword::Text) {
                        return self.skim.rest = "";
                    }
                }
            }
        }
    }

    fn rule_line(&mut self) {
        while let Some(mut text) = self.skim.stretch() {
            while !text.is_empty() {
                let open = memchr::memchr(b'[', text.as_bytes()).unwrap_or(text.len());
                // Mostly there is only an arrow between the brackets.
                let has_words = text[..open].bytes().any(|byte| byte >= b'a');
                if has_words && text[..open].split(chars::is_space).any(|word| self.rule_word(word)) {
                    return self.skim.rest = "";
                }
                text = memchr::memchr(b']', &text.as_bytes()[open..]).map_or("", |close| &text[open + close + 1..]);
            }
        }
    }

    /// Returns whether the rest of the line is the word's text.
    fn rule_word(&mut self, piece: &'t str) -> bool {
        let word = piece.trim_start_matches(['+', '-', '>']);
        let keyword = self.symbols.keyword(word);
        let origin =
            if word.starts_with('{') { Origin::Own } else { keyword.map_or(Origin::Classic, Keyword::rule_origin) };
        if word.starts_with('{') {
            self.marks.add_word(&word[..1], origin);
        } else if origin != Origin::Classic && self.marks.rule_words.iter().all(|&(seen, _)| seen != word) {
            self.marks.rule_words.push((word, origin));
        }
        keyword.is_some_and(|word| word.takes_text() || matches!(word, Keyword::Gosub | Keyword::Subroutine))
    }

    #[inline]
    fn level_line(&mut self) {
        let line = self.skim.rest;
        if line.starts_with(Keyword::Message.text()) {
            return self.skim.rest = "";
        }
        let (word, after) = line.split_at(line.bytes().take(8).take_while(u8::is_ascii_lowercase).count());
        if word == Keyword::Remember.text()
            && chars::trim(&after[..until_comment(after, self.skim.slashes())]).is_empty()
        {
            self.marks.add_word(word, Origin::Own);
            self.marks.is_declared = true;
        } else if word.len() > 2
            && after.starts_with(chars::is_space)
            && let Some(key) = self.symbols.keyword(word).filter(|key| key.is_level_setting())
            && !chars::trim(&after[..until_comment(after, false)]).is_empty()
        {
            self.marks.add_word(word, key.level_origin());
            if !matches!(key, Keyword::Set | Keyword::Unlock | Keyword::Play) {
                self.skim.rest = "";
            }
        }
    }
}

fn starts_with_alpha_colour(text: &str) -> bool {
    lexer::hex_digits(text) == Some(8)
}
