//! The palette that a script asks for.

use crate::game::Palette;
use crate::syntax::{Keyword, Script};

/// The last known palette that a script asks for.
pub(crate) fn palette(script: &Script) -> Palette {
    let mut asked = script.settings.iter().rev().filter(|setting| setting.key.keyword == Keyword::ColorPalette);
    asked.find_map(|setting| Palette::named(&setting.value.text)).unwrap_or_default()
}
