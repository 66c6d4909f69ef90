//! Colour swatches, and the spellings of a picked colour.

use lsp_types::{Color, ColorInformation, ColorPresentation};

use super::document::Document;
use crate::compile::Palette;
use crate::game::Rgb;
use crate::source::Span;
use crate::syntax::{COLOUR_NAMES, Keyword, Script, is_colour};

/// Each place where the script names a colour.
pub(super) fn spans(script: &Script) -> impl Iterator<Item = Span> {
    let settings = script.settings.iter().filter(|setting| {
        matches!(setting.key.keyword, Keyword::BackgroundColor | Keyword::TextColor) && is_colour(&setting.value.text)
    });
    settings
        .map(|setting| setting.value.span)
        .chain(script.objects.iter().flat_map(|object| object.colours.iter().copied()))
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn swatches(document: &Document) -> Vec<ColorInformation> {
    let (script, palette) = (document.script(), Palette::of(document.script()));
    let swatch = |span| {
        let colour = palette.colour(script.folded.slice(span));
        let [red, green, blue] = colour.unwrap_or_default().map(|part| f32::from(part) / 255.0);
        let alpha = if colour.is_some() { 1.0 } else { 0.0 };
        ColorInformation { range: document.range(span), color: Color { red, green, blue, alpha } }
    };
    spans(script).map(swatch).collect()
}

/// Its names in the game's palette, then its hex. The language has no partly transparent colours.
pub(super) fn spellings(document: &Document, picked: Color) -> Vec<ColorPresentation> {
    let rgb = [picked.red, picked.green, picked.blue].map(|part| (part * 255.0).round() as u8);
    let (palette, wanted) = (Palette::of(document.script()), (picked.alpha > 0.0).then_some(rgb));
    let names = COLOUR_NAMES.into_iter().filter(|name| palette.colour(name) == wanted).map(String::from);
    names.chain([hex(rgb)]).map(|label| ColorPresentation { label, ..ColorPresentation::default() }).collect()
}
