//! The texts that a player sees, and what in them cannot be drawn right.

use unicode_general_category::{GeneralCategory, get_general_category};

use super::reader::Reader;
use super::{Keyword, LevelItem, Phrase, RuleItem, Script};
use crate::source::{Diagnostic, Span, chars, code};

/// What happens to a text, and what to do about it.
type Trouble = (&'static str, &'static str);

const NO_GLYPH: Trouble = ("has a character that the font has no glyph for", "remove it, or use another");

impl Script {
    pub(crate) fn shown_texts(&self) -> impl Iterator<Item = &Phrase> {
        let is_shown = |key| {
            matches!(
                key,
                Keyword::Title
                    | Keyword::Author
                    | Keyword::StatusLine
                    | Keyword::TextControls
                    | Keyword::TextMessageContinue
            )
        };
        let settings = self.settings.iter().filter(move |setting| is_shown(setting.key.keyword));
        let rules =
            self.rules.iter().filter_map(|item| if let RuleItem::Rule(rule) = item { rule.shown_text() } else { None });
        let levels = self.levels.iter().filter_map(|item| match item {
            LevelItem::Message(text) | LevelItem::Section(text) | LevelItem::Title(text) | LevelItem::Hint(text) => {
                Some(text)
            }
            _ => None,
        });
        let sprites = self.objects.iter().filter_map(|object| object.art.as_ref()?.text.as_ref());
        settings.map(|setting| &setting.value).chain(sprites).chain(rules).chain(levels)
    }

    /// A warning for each text with a character that `has_glyph` denies, before any that parsing warns of.
    pub(crate) fn missing_glyphs(&self, mut has_glyph: impl FnMut(char) -> bool) -> impl Iterator<Item = Diagnostic> {
        let first =
            self.unshowable(move |c| trouble(c).or_else(|| (!c.is_ascii() && !has_glyph(c)).then_some(NO_GLYPH)));
        first.filter(|warning| {
            warning.span.is_some_and(|span| self.source.slice(span).chars().all(|c| trouble(c).is_none()))
        })
    }

    fn unshowable(&self, mut trouble: impl FnMut(char) -> Option<Trouble>) -> impl Iterator<Item = Diagnostic> {
        self.shown_texts().filter_map(move |text| {
            let mut written = self.source.slice(text.span).char_indices();
            let (at, c, (what, hint)) = written.find_map(|(at, c)| Some((at, c, trouble(c)?)))?;
            let start = text.span.start as usize + at;
            let warning = code::UNSHOWABLE_TEXT.at(Span::new(start..start + c.len_utf8()), format!("this text {what}"));
            Some(warning.caption(format!("U+{:04X}", u32::from(c))).hint(hint).aftermath())
        })
    }
}

impl Reader<'_> {
    pub(super) fn check_shown_texts(&mut self) {
        self.script.unshowable(trouble).for_each(|warning| self.report.add(warning));
    }
}

/// What can be told without a font.
fn trouble(c: char) -> Option<Trouble> {
    use GeneralCategory::*;
    match u32::from(c) {
        0x20..0x7f => None,
        _ if chars::is_space(c) => None,
        0x590..0x900 | 0xfb1d..0xfe00 | 0xfe70..0xfeff | 0x10800..0x11000 | 0x1e800..0x1f000 => Some((
            "is written from right to left, and will be shown backwards",
            "text is drawn from left to right, a character to a cell, with no letters joined",
        )),
        _ => match get_general_category(c) {
            Control | Format | PrivateUse | Unassigned => Some(NO_GLYPH),
            NonspacingMark | SpacingMark | EnclosingMark => {
                Some(("has a mark that will be shown beside its letter, and not on it", chars::COMPOSE))
            }
            _ => None,
        },
    }
}
