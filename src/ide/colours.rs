//! Colour swatches, and the spellings of a picked colour.

use super::document::Document;
use crate::compile::palette;
use crate::game::{Color, Rgb, Rgba};
use crate::source::Span;
use crate::syntax::{COLOUR_NAMES, Keyword, Script};

/// Each place where the script names a colour.
pub(crate) fn spans(script: &Script) -> impl Iterator<Item = Span> {
    let settings = script.settings.iter().filter(|setting| {
        use Keyword::{AuthorColor, BackgroundColor, KeyhintColor, TextColor, TitleColor};
        matches!(setting.key.keyword, BackgroundColor | TextColor | TitleColor | AuthorColor | KeyhintColor)
            && Color::parse(&setting.value.text).is_some()
    });
    settings
        .map(|setting| setting.value.span)
        .chain(script.objects.iter().flat_map(|object| object.colours.iter().copied()))
}

pub(crate) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Each colour that the script names.
pub(crate) fn swatches(document: &Document) -> Vec<(Span, Rgba)> {
    let (script, palette) = (document.script(), palette(document.script()));
    spans(script).filter_map(|span| Some((span, palette.rgba(Color::parse(script.folded.slice(span))?)))).collect()
}

/// Its names in the game's palette, then its hex. The classic language has no partly transparent colours.
pub(crate) fn spellings(document: &Document, [red, green, blue, alpha]: Rgba) -> Vec<String> {
    let (script, rgb) = (document.script(), [red, green, blue]);
    if script.language.is_extended() && !matches!(alpha, 0 | u8::MAX) {
        return vec![format!("{}{alpha:02x}", hex(rgb))];
    }
    let (palette, wanted) = (palette(script), (alpha > 0).then_some(rgb));
    let names = COLOUR_NAMES.into_iter().filter(|name| palette.colour(name) == wanted).map(String::from);
    names.chain([hex(rgb)]).collect()
}
