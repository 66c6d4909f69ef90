//! The words that could stand at the cursor. The line is usually unfinished, so this goes by its text, not by the tree.

use super::document::Document;
use super::item::ItemKind;
use super::{colours, glossary};
use crate::compile::palette;
use crate::game::PREDEFINED_COUNTERS;
use crate::game::Palette;
use crate::source::{Span, chars};
use crate::syntax::{COLOUR_NAMES, Keyword, Language, LineKind, Symbol};
use crate::tools::index::{Kind, Role};

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) kind: ItemKind,
    pub(crate) detail: Option<String>,
    pub(crate) meaning: Option<&'static str>,
}

struct Completions<'a> {
    document: &'a Document,
    /// The line up to the word being typed, in lower case.
    before: String,
    /// The keywords among its words.
    keywords: Vec<Keyword>,
    cursor: u32,
    items: Vec<Completion>,
}

pub(crate) fn at(document: &Document, cursor: u32) -> Vec<Completion> {
    if document.is_in_comment(cursor) {
        return Vec::new();
    }
    let script = document.script();
    let line = code_before(document, cursor);
    let before = line.trim_end_matches(chars::is_word).trim_start_matches(chars::is_space).to_lowercase();
    let words = before.split(|c| !chars::is_word(c));
    let keywords = words.filter_map(|word| script.symbols.find(word).and_then(Symbol::keyword)).collect();
    let mut completions = Completions { document, before, keywords, cursor, items: Vec::new() };

    let section = document.section_at(cursor);
    match section {
        Some(_) if completions.is_after_colon() => completions.after_colon(),
        Some(Keyword::Tags | Keyword::Mappings) => completions.in_tags(),
        None => completions.in_prelude(),
        Some(Keyword::Objects) => completions.in_objects(),
        Some(Keyword::Legend) => completions.in_legend(),
        Some(Keyword::Sounds) => completions.in_sounds(),
        Some(Keyword::CollisionLayers) => completions.names(Kind::Object),
        Some(Keyword::Rules) => completions.in_rules(),
        Some(Keyword::WinConditions) => completions.in_conditions(),
        Some(_) => completions.in_levels(),
    }
    if completions.before.is_empty() {
        let is_missing = |word: Keyword| script.headings.iter().all(|heading| heading.keyword != word);
        completions.words(|word| match script.language.is_extended() {
            true => {
                (word.is_heading() || word.is_tag_heading()) && is_missing(word) && section != Some(Keyword::Levels)
            }
            false => word.is_heading() && Some(word) > section && is_missing(word),
        });
    }
    completions.items
}

/// The line up to the cursor, with its comments turned to spaces.
fn code_before(document: &Document, cursor: u32) -> String {
    let start = document.line_at(cursor).start;
    let characters = document.source.slice(Span { start, end: cursor }).char_indices();
    let is_comment = |at: u32| document.is_in_comment(at) || document.is_in_comment(at + 1);
    characters.map(|(at, c)| if is_comment(start + at as u32) { ' ' } else { c }).collect()
}

impl Completions<'_> {
    fn offer(&mut self, label: &str, kind: ItemKind, detail: Option<String>, meaning: Option<&'static str>) {
        self.items.push(Completion { label: label.into(), kind, detail, meaning });
    }

    fn words(&mut self, class: impl Fn(Keyword) -> bool) {
        for &word in Keyword::ALL.iter().filter(|&&word| class(word) && word.text().starts_with(chars::is_word)) {
            let label = if word.is_heading() || word.is_tag_heading() {
                word.text().to_uppercase()
            } else {
                word.text().into()
            };
            self.offer(&label, ItemKind::Keyword, None, glossary::meaning(word));
        }
    }

    /// Those of one kind that are words, as their definitions spell them.
    fn names(&mut self, kind: Kind) {
        let (document, names) = (self.document, &self.document.compilation().names);
        let in_legend = document.section_at(self.cursor) == Some(Keyword::Legend);
        let is_wanted = |found| found == kind || (found, kind) == (Kind::Stem, Kind::Object);
        let mut seen = rustc_hash::FxHashSet::default();
        for found in
            document.index().all().iter().filter(|found| is_wanted(found.kind) && found.role == Role::Definition)
        {
            let (label, meaning) = (document.source.slice(found.span), names.meaning(found.symbol));
            let (item_kind, detail) = match found.kind {
                Kind::Tag if document.script().tags.mapping(found.symbol).is_some() => (ItemKind::Tag, "mapping"),
                Kind::Tag => (ItemKind::Tag, "tag"),
                Kind::Value => (ItemKind::Value, "value of a tag"),
                Kind::Stem => (ItemKind::Object, "name with parts"),
                Kind::Place => (ItemKind::Section, "section or level"),
                Kind::Counter => (ItemKind::Counter, "counter"),
                Kind::Subroutine | Kind::Sound => (ItemKind::Subroutine, "subroutine"),
                Kind::Object if meaning.aggregate.is_some() => (ItemKind::Aggregate, "aggregate"),
                Kind::Object if meaning.property.is_some() => (ItemKind::Property, "property"),
                Kind::Object if meaning.synonym.is_some() => (ItemKind::Synonym, "synonym"),
                Kind::Object => (ItemKind::Object, "object"),
            };
            let is_known_here = found.span.end < self.cursor || found.span.start > self.cursor && !in_legend;
            if is_known_here && label.starts_with(chars::is_word) && seen.insert((found.kind, found.symbol)) {
                self.offer(label, item_kind, Some(detail.into()), None);
            }
        }
    }

    fn counters(&mut self) {
        self.names(Kind::Counter);
        for name in PREDEFINED_COUNTERS.into_iter().chain([crate::game::Counter::LEVEL]) {
            self.offer(name, ItemKind::Counter, Some("counter".into()), glossary::counter(name));
        }
    }

    fn colours(&mut self) {
        let palette = palette(self.document.script());
        if self.before.ends_with('#') {
            return;
        }
        for name in COLOUR_NAMES {
            self.offer(name, ItemKind::Colour, palette.colour(name).map(colours::hex), None);
        }
    }

    fn language(&self) -> Language {
        self.document.script().language
    }

    fn is_inside(&self, open: char, close: char) -> bool {
        self.before.rfind(open) > self.before.rfind(close)
    }

    /// The word just before the one being typed, if it is a keyword.
    fn last(&self) -> Option<Keyword> {
        let word = chars::trim(&self.before).rsplit(|c| chars::is_space(c) || "[]|{".contains(c)).next()?;
        self.document.script().symbols.find(word)?.keyword()
    }

    fn is_after_colon(&self) -> bool {
        let is_code = !matches!(self.document.section_at(self.cursor), Some(Keyword::Levels));
        self.language().is_extended()
            && is_code
            && self.before.ends_with(':')
            && !self.keywords.iter().any(|word| word.takes_text())
    }

    /// A transform's argument, or the next part of a name.
    fn after_colon(&mut self) {
        use Keyword::{Copy, Directions, Down, Flip, Left, Right, Rot, Shift, Translate, Up};
        let script = self.document.script();
        let typed = self.before.rsplit(|c| !chars::is_word(c) && !":$<>^".contains(c)).next().unwrap_or_default();
        let typed = typed.strip_prefix("copy:").filter(|name| !name.is_empty()).unwrap_or(typed).to_owned();
        let in_objects = self.document.section_at(self.cursor) == Some(Keyword::Objects);
        match typed
            .split(':')
            .next()
            .and_then(|word| script.symbols.keyword(word))
            .filter(|word| in_objects && word.is_transform())
        {
            Some(Copy) => return self.names(Kind::Object),
            Some(Flip | Rot | Shift | Translate) => self.words(|word| matches!(word, Up | Down | Left | Right)),
            Some(_) => return,
            None => {
                let (stem, place) = (typed.split(':').next(), typed.matches(':').count());
                let mut seen = rustc_hash::FxHashSet::default();
                for name in script.definitions().map(|name| script.text(name.symbol)) {
                    let part = name.split(':').nth(place).filter(|_| name.to_lowercase().split(':').next() == stem);
                    let is_value =
                        |part: &&str| script.symbols.find(part).is_none_or(|part| script.tags.range(part).is_none());
                    if let Some(part) = part.filter(is_value).filter(|&part| seen.insert(part)) {
                        self.offer(part, ItemKind::Value, Some("part of a name".into()), None);
                    }
                }
            }
        }
        self.names(Kind::Tag);
        self.words(|word| word == Directions);
    }

    fn in_tags(&mut self) {
        let in_mappings = self.document.section_at(self.cursor) == Some(Keyword::Mappings);
        if in_mappings && !self.before.contains("=>") || !in_mappings && self.before.contains('=') {
            self.names(Kind::Tag);
            self.names(Kind::Value);
            self.words(|word| word == Keyword::Directions);
        }
    }

    fn in_text(&mut self) {
        if self.document.script().shows_counters() && self.before.ends_with('{') {
            self.counters();
        }
    }

    fn in_prelude(&mut self) {
        use Keyword::*;
        match self.keywords.first() {
            _ if self.before.is_empty() => {
                self.words(|word| word.is_setting() && word != Youtube && !word.is_ignored_setting())
            }
            Option::Some(ColorPalette) => {
                Palette::names().for_each(|name| self.offer(name, ItemKind::Palette, None, None))
            }
            Option::Some(BackgroundColor | TextColor | TitleColor | AuthorColor | KeyhintColor) => self.colours(),
            Option::Some(key) if key.is_mouse_setting() => self.names(Kind::Object),
            Option::Some(StatusLine) => self.in_text(),
            _ => {}
        }
    }

    fn in_objects(&mut self) {
        let above = self.document.script().lines.iter().take(self.document.source.line_of(self.cursor) as usize - 1);
        let above = above.rev().find(|kind| !matches!(kind, LineKind::Invisible | LineKind::Ruler));
        if above == Some(&LineKind::ObjectName)
            || self.document.script().style.slashes && self.before.matches(';').count() == 1
        {
            self.colours();
        } else if self.language().is_extended()
            && !(self.before.is_empty() && matches!(above, Some(LineKind::Blank | LineKind::Heading)))
        {
            for &word in Keyword::ALL.iter().filter(|word| word.is_transform()) {
                self.offer(&format!("{}:", word.text()), ItemKind::Keyword, None, glossary::meaning(word));
            }
        }
    }

    fn in_legend(&mut self) {
        match self.before.split_once('=').map(|(_, right)| right.split_whitespace().count()) {
            Some(words) if words % 2 == 0 => self.names(Kind::Object),
            Some(_) => self.words(|word| matches!(word, Keyword::And | Keyword::Or)),
            None => {}
        }
    }

    fn in_sounds(&mut self) {
        if self.before.is_empty() {
            self.words(Keyword::is_sound_event);
            self.names(Kind::Object);
        } else if self.keywords.iter().any(|word| matches!(word, Keyword::Move | Keyword::CantMove)) {
            self.words(Keyword::is_direction);
        } else if self.before.split_whitespace().count() == 1 && !self.last().is_some_and(Keyword::is_sound_event) {
            let clicks = self.document.script().style.clicks;
            self.words(|word| word.is_sound_verb() || clicks && word.is_click());
        }
    }

    fn in_rules(&mut self) {
        let (extended, has_arrow) = (self.language().is_extended(), self.before.contains("->"));
        let after_rows =
            self.before.rsplit_once("->").map_or("", |(_, right)| right.rsplit(']').next().unwrap_or(right));
        let starts_text = |word| word == "message" || extended && matches!(word, "status" | "lose" | "log");
        if self.is_inside('[', ']') {
            self.names(Kind::Object);
            if !self.last().is_some_and(Keyword::is_modifier) {
                let clicks = self.document.script().style.clicks;
                self.words(|word| word.is_modifier() || clicks && word.is_click());
            }
        } else if after_rows.split_whitespace().any(starts_text) {
            self.in_text();
        } else if self.is_inside('{', '}') {
            self.in_formula();
        } else if extended && has_arrow && self.keywords.contains(&Keyword::Goto) {
            self.names(Kind::Place);
        } else if self.last() == Some(Keyword::Play) {
            let script = self.document.script();
            for name in script.pieces.iter().map(|&(name, _)| script.written(name)).chain([crate::game::Music::SILENCE])
            {
                self.offer(name, ItemKind::Keyword, Some("music".into()), None);
            }
        } else if self.last() == Some(Keyword::Repeat) {
            self.counters();
        } else if has_arrow && self.keywords.iter().any(|word| matches!(word, Keyword::Gosub | Keyword::Repeat)) {
            self.names(Kind::Subroutine);
        } else if has_arrow {
            self.words(|word| word.is_command() || extended && word.is_extended_command());
        } else if self.before.is_empty() {
            let is_marker = |word| matches!(word, Keyword::StartLoop | Keyword::EndLoop);
            self.words(|word| is_marker(word) || extended && word == Keyword::Subroutine);
            self.prefixes();
        } else if !self.before.contains('[') && self.keywords.first() != Some(&Keyword::Subroutine) {
            self.prefixes();
        }
    }

    fn prefixes(&mut self) {
        let extended = self.language().is_extended();
        self.words(|word| word.is_prefix() || extended && (word.is_extended_prefix() || word == Keyword::Directions));
        self.names(Kind::Tag);
    }

    fn in_formula(&mut self) {
        if self.last().is_some_and(|word| word.is_quantifier() || matches!(word, Keyword::Count | Keyword::On)) {
            return self.names(Kind::Object);
        }
        self.counters();
        use Keyword::{And, Count, On, Or, Random};
        self.words(|word| word.is_quantifier() || matches!(word, Count | Random | On | And | Or));
    }

    fn in_conditions(&mut self) {
        match self.before.split_whitespace().count() {
            _ if self.before.starts_with('{') => self.in_formula(),
            0 => self.words(Keyword::is_quantifier),
            1 | 3 => self.names(Kind::Object),
            2 => self.words(|word| word == Keyword::On),
            _ => {}
        }
    }

    /// Nothing is offered under a row, where the letters typed are most likely the next row's.
    fn in_levels(&mut self) {
        let above =
            self.document.script().lines.get((self.document.source.line_of(self.cursor) as usize).wrapping_sub(2));
        let extended = self.language().is_extended();
        if self.before.is_empty() && above != Some(&LineKind::Row) {
            self.words(|word| word == Keyword::Message || extended && word.is_level_setting());
        } else if extended && chars::trim(&self.before) == "set" {
            self.counters();
        } else if extended && chars::trim(&self.before) == "link" {
            self.names(Kind::Object);
        } else if extended && matches!(self.keywords.first(), Some(Keyword::Goto | Keyword::Link)) {
            self.names(Kind::Place);
        } else if self.before.starts_with(Keyword::Hint.text()) {
            self.in_text();
        }
    }
}
