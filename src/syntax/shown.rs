//! The texts that a player sees, and what in them cannot be drawn right.

use unicode_general_category::{GeneralCategory, get_general_category};

use super::reader::Reader;
use super::{Keyword, LevelItem, Phrase, RuleItem, Script};
use crate::source::{Span, chars, code};

impl Script {
    pub(crate) fn shown_texts(&self) -> impl Iterator<Item = &Phrase> {
        let is_shown = |key| matches!(key, Keyword::Title | Keyword::Author | Keyword::StatusLine);
        let settings = self.settings.iter().filter(move |setting| is_shown(setting.key.keyword));
        let rules = self
            .rules
            .iter()
            .filter_map(|item| if let RuleItem::Rule(rule) = item { rule.text.as_ref() } else { None });
        let levels = self.levels.iter().filter_map(|item| match item {
            LevelItem::Message(text) | LevelItem::Section(text) | LevelItem::Title(text) | LevelItem::Hint(text) => {
                Some(text)
            }
            _ => None,
        });
        settings.map(|setting| &setting.value).chain(rules).chain(levels)
    }
}

impl Reader<'_> {
    pub(super) fn check_shown_texts(&mut self) {
        for text in self.script.shown_texts() {
            let mut written = self.script.source.slice(text.span).char_indices();
            let Some((at, c, (what, hint))) = written.find_map(|(at, c)| Some((at, c, trouble(c)?))) else { continue };
            let start = text.span.start as usize + at;
            let warning = code::UNSHOWABLE_TEXT.at(Span::new(start..start + c.len_utf8()), format!("this text {what}"));
            self.report.add(warning.caption(format!("U+{:04X}", u32::from(c))).hint(hint).aftermath());
        }
    }
}

/// What happens to a text with this character, and what to do about it.
fn trouble(c: char) -> Option<(&'static str, &'static str)> {
    use GeneralCategory::*;
    const NO_GLYPH: (&str, &str) = ("has a character that the font has no glyph for", "remove it, or use another");
    match u32::from(c) {
        0x20..0x7f => None,
        _ if chars::is_space(c) => None,
        0x590..0x900 | 0xfb1d..0xfe00 | 0xfe70..0xfeff | 0x10800..0x11000 | 0x1e800..0x1f000 => Some((
            "is written from right to left, and will be shown backwards",
            "text is drawn from left to right, a character to a cell, with no letters joined",
        )),
        // Unifont has next to none of cuneiform, hieroglyphs, Tangut or the rarest Chinese characters.
        0x12000..0x16a40 | 0x17000..0x18b00 | 0x20000.. => Some(NO_GLYPH),
        _ => match get_general_category(c) {
            Control | Format | PrivateUse | Unassigned => Some(NO_GLYPH),
            NonspacingMark | SpacingMark | EnclosingMark => {
                Some(("has a mark that will be shown beside its letter, and not on it", chars::COMPOSE))
            }
            _ => None,
        },
    }
}
