//! Colour swatches, and the spellings of a picked colour.

use super::document::Document;
use crate::compile::palette;
use crate::game::Rgb;
use crate::source::Span;
use crate::syntax::{COLOUR_NAMES, Keyword, Script, is_colour};

/// Each place where the script names a colour.
pub(crate) fn spans(script: &Script) -> impl Iterator<Item = Span> {
    let settings = script.settings.iter().filter(|setting| {
        matches!(setting.key.keyword, Keyword::BackgroundColor | Keyword::TextColor) && is_colour(&setting.value.text)
    });
    settings
        .map(|setting| setting.value.span)
        .chain(script.objects.iter().flat_map(|object| object.colours.iter().copied()))
}

pub(crate) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Each colour that the script names. `None` is transparent.
pub(crate) fn swatches(document: &Document) -> Vec<(Span, Option<Rgb>)> {
    let (script, palette) = (document.script(), palette(document.script()));
    spans(script).map(|span| (span, palette.colour(script.folded.slice(span)))).collect()
}

/// Its names in the game's palette, then its hex. The language has no partly transparent colours.
pub(crate) fn spellings(document: &Document, rgb: Rgb, is_visible: bool) -> Vec<String> {
    let (palette, wanted) = (palette(document.script()), is_visible.then_some(rgb));
    let names = COLOUR_NAMES.into_iter().filter(|name| palette.colour(name) == wanted).map(String::from);
    names.chain([hex(rgb)]).collect()
}
