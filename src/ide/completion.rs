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
        completions.words(|word| word.is_heading() && Some(word) > section && is_missing(word));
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
            let label = if word.is_heading() { word.text().to_uppercase() } else { word.text().into() };
            self.offer(&label, ItemKind::Keyword, None, glossary::meaning(word));
        }
    }

    /// Those of one kind that are words, as their definitions spell them.
    fn names(&mut self, kind: Kind) {
        let (document, names) = (self.document, &self.document.compilation().names);
        let in_legend = document.section_at(self.cursor) == Some(Keyword::Legend);
        let mut seen = rustc_hash::FxHashSet::default();
        for found in document.index().all().iter().filter(|found| found.kind == kind && found.role == Role::Definition)
        {
            let (label, meaning) = (document.source.slice(found.span), names.meaning(found.symbol));
            let (item_kind, detail) = match kind {
                Kind::Counter => (ItemKind::Counter, "counter"),
                Kind::Subroutine | Kind::Sound => (ItemKind::Subroutine, "subroutine"),
                Kind::Object if meaning.aggregate.is_some() => (ItemKind::Aggregate, "aggregate"),
                Kind::Object if meaning.property.is_some() => (ItemKind::Property, "property"),
                Kind::Object if meaning.synonym.is_some() => (ItemKind::Synonym, "synonym"),
                Kind::Object => (ItemKind::Object, "object"),
            };
            let is_known_here = found.span.end < self.cursor || found.span.start > self.cursor && !in_legend;
            if is_known_here && label.starts_with(chars::is_word) && seen.insert(found.symbol) {
                self.offer(label, item_kind, Some(detail.into()), None);
            }
        }
    }

    fn counters(&mut self) {
        self.names(Kind::Counter);
        for name in PREDEFINED_COUNTERS {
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

    fn in_text(&mut self) {
        if self.language().has_formulas() && self.before.ends_with('{') {
            self.counters();
        }
    }

    fn in_prelude(&mut self) {
        use Keyword::*;
        match self.keywords.first() {
            _ if self.before.is_empty() => self.words(|word| word.is_setting() && word != Youtube),
            Option::Some(ColorPalette) => {
                Palette::names().for_each(|name| self.offer(name, ItemKind::Palette, None, None))
            }
            Option::Some(BackgroundColor | TextColor) => self.colours(),
            Option::Some(MouseLeft | MouseRight | MouseDrag | MouseUp) => self.names(Kind::Object),
            Option::Some(StatusLine) => self.in_text(),
            _ => {}
        }
    }

    fn in_objects(&mut self) {
        let above = self.document.script().lines.iter().take(self.document.source.line_of(self.cursor) as usize - 1);
        if above.rev().find(|kind| !matches!(kind, LineKind::Invisible | LineKind::Ruler))
            == Some(&LineKind::ObjectName)
        {
            self.colours();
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
            self.words(Keyword::is_sound_verb);
        }
    }

    fn in_rules(&mut self) {
        let (extended, has_arrow) = (self.language().has_extended_rules(), self.before.contains("->"));
        let after_rows =
            self.before.rsplit_once("->").map_or("", |(_, right)| right.rsplit(']').next().unwrap_or(right));
        let starts_text = |word| word == "message" || extended && matches!(word, "status" | "lose");
        if self.is_inside('[', ']') {
            self.names(Kind::Object);
            if !self.last().is_some_and(Keyword::is_modifier) {
                self.words(Keyword::is_modifier);
            }
        } else if after_rows.split_whitespace().any(starts_text) {
            self.in_text();
        } else if self.is_inside('{', '}') {
            self.in_formula();
        } else if self.last() == Some(Keyword::Repeat) {
            self.counters();
        } else if has_arrow && self.keywords.iter().any(|word| matches!(word, Keyword::Gosub | Keyword::Repeat)) {
            self.names(Kind::Subroutine);
        } else if has_arrow {
            self.words(|word| word.is_command() || extended && word.is_extended_command());
        } else if self.before.is_empty() {
            let is_marker = |word| matches!(word, Keyword::StartLoop | Keyword::EndLoop);
            self.words(|word| word.is_prefix() || is_marker(word) || extended && word == Keyword::Subroutine);
        } else if !self.before.contains('[') && self.keywords.first() != Some(&Keyword::Subroutine) {
            self.words(Keyword::is_prefix);
        }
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
        let extended = self.language().has_level_settings();
        if self.before.is_empty() && above != Some(&LineKind::Row) {
            self.words(|word| word == Keyword::Message || extended && word.is_level_setting());
        } else if extended && chars::trim(&self.before) == "set" {
            self.counters();
        } else if self.before.starts_with(Keyword::Hint.text()) {
            self.in_text();
        }
    }
}
