//! The palette that a script asks for.

use crate::game::Palette;
use crate::source::{Diagnostic, chars, code, nearest};
use crate::syntax::{Keyword, Phrase, Script};

/// The last known palette that a script asks for.
pub(crate) fn palette(script: &Script) -> Palette {
    let mut asked = script.settings.iter().rev().filter(|setting| setting.key.keyword == Keyword::ColorPalette);
    asked.find_map(|setting| read(&setting.value, script).0).unwrap_or_default()
}

/// A palette's name, and in the extended language pairs of a colour's name and its new shade. A bad pair is skipped.
pub(super) fn read(value: &Phrase, script: &Script) -> (Option<Palette>, Vec<Diagnostic>) {
    let pieces = value.text.split(|c| chars::is_space(c) && script.language.is_extended());
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    let (name, pairs) = pieces.split_first().map_or(("", &[][..]), |(name, pairs)| (name, pairs));
    let Some(mut palette) = Palette::named(name) else {
        let error = code::UNKNOWN_PALETTE.at(value.span, format!("there is no palette called `{name}`"));
        let all = format!("the palettes are {}", Palette::names().collect::<Vec<_>>().join(", "));
        return (None, vec![error.suggest(nearest(name, Palette::names()).filter(|_| pairs.is_empty()), all)]);
    };
    let mut faults = Vec::new();
    for pair in pairs.chunks(2) {
        match pair.get(1).and_then(|hex| palette.with(pair[0], hex)) {
            Some(changed) => palette = changed,
            None => {
                let error = code::BAD_COLOUR.at(value.span, format!("`{}` does not replace a colour", pair.join(" ")));
                faults.push(
                    error.hint("after the palette, write a colour's name and then its shade, as in `c64 red #f00`"),
                );
            }
        }
    }
    (Some(palette), faults)
}
