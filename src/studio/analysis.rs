//! What the page shows of each version of the text, unasked.

use serde::Serialize;

use super::edit::{Edit, Range, edits, range};
use super::levels::{LevelCard, level_cards};
use super::picture::css;
use super::project::Project;
use super::sounds::{SoundLine, sound_events, sound_lines};
use super::sprites::{SpriteTag, sprite_tags};
use crate::ide::{colours, diagnostics, outline, tokens};
use crate::source::{Diagnostic, code, explanation};
use crate::syntax::LevelItem;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    title: Option<String>,
    language: &'static str,
    /// What opens a comment.
    has_slashes: bool,
    /// Three numbers to each: its start, its end and its place in `TOKEN_CLASSES`.
    #[cfg_attr(test, ts(type = "ArrayLike<number>"))]
    tokens: Vec<u32>,
    folds: Vec<Range>,
    swatches: Vec<(Range, String)>,
    sprites: Vec<SpriteTag>,
    sounds: Vec<SoundLine>,
    /// What a new sound could be for.
    events: Vec<String>,
    /// Each level's rows.
    grids: Vec<Range>,
    /// Absent if the script cannot be played.
    levels: Option<Vec<LevelCard>>,
    /// The headings.
    sections: Vec<(String, u32)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Problem {
    range: Range,
    line: u32,
    severity: Severity,
    code: &'static str,
    message: String,
    /// With what it does, in words.
    fix: Option<(String, Vec<Edit>)>,
}

impl Project {
    pub(super) fn analyse(&self) -> Analysis {
        let (document, script) = (&self.document, self.document.script());
        let token = |(span, class, _): tokens::Token| {
            let Range { from, to } = range(document, span);
            [from, to, class as u32]
        };
        let grid = |item: &LevelItem| match item {
            LevelItem::Grid(rows) => Some(range(document, rows[0].to(rows[rows.len() - 1]))),
            _ => None,
        };
        let mut folds: Vec<_> = outline::folds(document).map(|(span, _)| range(document, span)).collect();
        folds.sort_by_key(|fold| fold.from);
        let mut swatches = colours::swatches(document);
        swatches.sort_by_key(|&(span, _)| span);
        let heading =
            |word: &crate::syntax::Word| (word.keyword.text().to_uppercase(), document.units_before(word.span.start));
        Analysis {
            title: script.setting(crate::syntax::Keyword::Title).map(|title| title.value.text.clone()),
            language: script.language.name(),
            has_slashes: script.style.slashes,
            tokens: tokens::classified(document).into_iter().flat_map(token).collect(),
            folds,
            swatches: swatches.into_iter().map(|(span, colour)| (range(document, span), css(colour))).collect(),
            sprites: sprite_tags(document),
            sounds: sound_lines(document),
            events: sound_events(script),
            grids: script.levels.iter().filter_map(grid).collect(),
            levels: self.game().ok().map(|game| level_cards(script, game)),
            sections: script.headings.iter().map(heading).collect(),
        }
    }

    /// The lints come after the rest, as they can take much longer.
    pub(super) fn problems(&self, lints: bool) -> Vec<Problem> {
        let document = &self.document;
        let pieces = self.game().into_iter().flat_map(|game| &game.music.pieces);
        let missing: Vec<Diagnostic> = pieces
            .filter(|piece| piece.path.is_some() && self.beside.file(piece).is_none())
            .map(|piece| {
                code::MISSING_MUSIC.at(piece.span, format!("the project has no file for the music `{}`", piece.name))
            })
            .map(|warning| warning.hint("drop the file on the studio"))
            .collect();
        let problem = |found: &Diagnostic| {
            let span = found.span.unwrap_or(document.line_at(0));
            Problem {
                range: range(document, span),
                line: document.source.line_of(span.start),
                severity: match found {
                    _ if found.is_error() => Severity::Error,
                    _ if diagnostics::is_needless(found) => Severity::Hint,
                    _ => Severity::Warning,
                },
                code: found.code.name,
                message: diagnostics::message(found),
                fix: found.fix.as_ref().map(|fix| (diagnostics::title(document, fix), edits(document, [fix]))),
            }
        };
        diagnostics::all(document, lints).chain(&missing).map(problem).collect()
    }

    /// What `pzl explain` says, as Markdown.
    pub(super) fn explain(&self, code: String) -> Result<String, String> {
        let found = explanation::all().find(|it| it.code == code).ok_or("there is no such code")?;
        Ok(format!("{}\n\nWrong:\n\n````\n{}\n````\n\nRight:\n\n````\n{}\n````", found.text, found.wrong, found.right))
    }
}
