//! Text in a 6 × 13 font, with Unifont behind it. A page carries only as much of Unifont as its script needs.

use std::collections::BTreeMap;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self as fonts, MonoFont};
use embedded_graphics::prelude::{OriginDimensions, Point};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Rect;
use super::image::Image;

/// The size of a character in a window, at scale 1.
pub(crate) const GLYPH: (i32, i32) = (6, 13);

/// Latin, Greek and Cyrillic.
const FONTS: [&MonoFont; 10] = [
    &fonts::iso_8859_1::FONT_6X13,
    &fonts::iso_8859_2::FONT_6X13,
    &fonts::iso_8859_3::FONT_6X13,
    &fonts::iso_8859_4::FONT_6X13,
    &fonts::iso_8859_5::FONT_6X13,
    &fonts::iso_8859_7::FONT_6X13,
    &fonts::iso_8859_9::FONT_6X13,
    &fonts::iso_8859_13::FONT_6X13,
    &fonts::iso_8859_14::FONT_6X13,
    &fonts::iso_8859_15::FONT_6X13,
];

/// The studio has no room for Unifont, and has the browser draw a character instead, as 16 rows of a `Glyph`.
#[cfg(not(feature = "unifont"))]
pub(crate) static DRAW_GLYPH: std::sync::OnceLock<fn(char) -> Vec<u16>> = std::sync::OnceLock::new();

/// A character's dots, the leftmost in the top bit of each row.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Glyph {
    rows: [u16; 16],
    size: (i32, i32),
    columns: i32,
}

impl Glyph {
    fn narrow(dots: [u8; 13]) -> Self {
        let rows = std::array::from_fn(|row| dots.get(row).map_or(0, |&dots| u16::from(dots) << 10));
        Self { rows, size: GLYPH, columns: 1 }
    }
}

#[derive(Default)]
pub(crate) struct Font {
    glyphs: FxHashMap<char, Glyph>,
    #[cfg(feature = "unifont")]
    unifont: Option<Box<unifont_bitmap::Unifont>>,
}

impl Font {
    /// Unifont's glyphs for the characters of `text` that have no other, if there are any. Names show in lower case.
    pub(crate) fn subset(text: &str) -> Option<String> {
        let (mut font, mut glyphs) = (Self::default(), BTreeMap::new());
        for character in text.chars().filter(|it| !it.is_ascii()).flat_map(|it| it.to_lowercase().chain([it])) {
            glyphs.entry(character).or_insert_with(|| match from_fonts(character).or(punctuation(character)) {
                None => font.unifont_glyph(character),
                Some(_) => None,
            });
        }
        glyphs.retain(|_, glyph| glyph.is_some());
        serde_json::to_string(&glyphs).ok().filter(|_| !glyphs.is_empty())
    }

    /// Whether the character shows as more than a box.
    #[cfg(feature = "unifont")]
    pub(crate) fn has(&mut self, character: char) -> bool {
        let missing = self.glyph(char::REPLACEMENT_CHARACTER).rows;
        character == char::REPLACEMENT_CHARACTER || self.glyph(character).rows != missing
    }

    #[cfg(feature = "page")]
    pub(crate) fn with_subset(subset: &str) -> serde_json::Result<Self> {
        Ok(Self {
            glyphs: serde_json::from_slice(subset.as_bytes())?,
            #[cfg(feature = "unifont")]
            unifont: Default::default(),
        })
    }

    pub(super) fn write(&mut self, image: &mut Image, (x, y): (i32, i32), scale: i32, color: u32, text: &str) {
        // Authors pad titles with the empty Braille cell, which Unifont dots.
        let visible = |(_, character): &(i32, char)| !character.is_whitespace() && *character != '\u{2800}';
        for (column, character) in (0..).zip(text.chars()).filter(visible) {
            let glyph = self.glyph(character);
            let area = Rect::new(x + column * GLYPH.0 * scale, y, glyph.columns * GLYPH.0 * scale, GLYPH.1 * scale);
            paint(image, &glyph, area, color);
        }
    }

    /// A character's width and height, and the x and y of each of its dots.
    pub(super) fn dots(&mut self, character: char) -> ((i32, i32), impl Iterator<Item = (i32, i32)> + use<>) {
        let Glyph { rows, size, .. } = self.glyph(character);
        let places = (0..size.1).flat_map(move |y| (0..size.0).map(move |x| (x, y)));
        (size, places.filter(move |&(x, y)| rows[y as usize] >> (15 - x) & 1 != 0))
    }

    fn glyph(&mut self, character: char) -> Glyph {
        if let Some(&known) = self.glyphs.get(&character) {
            return known;
        }
        const BOX: [u8; 13] = [0, 0, 0o76, 0o42, 0o42, 0o42, 0o42, 0o42, 0o42, 0o42, 0o76, 0, 0];
        let glyph = from_fonts(character).or_else(|| punctuation(character)).or_else(|| self.unifont_glyph(character));
        let glyph = glyph.unwrap_or(Glyph::narrow(BOX));
        self.glyphs.insert(character, glyph);
        glyph
    }

    #[cfg(feature = "unifont")]
    fn unifont_glyph(&mut self, character: char) -> Option<Glyph> {
        if character.is_control() {
            return None;
        }
        let unifont = self.unifont.get_or_insert_with(|| Box::new(unifont_bitmap::Unifont::open()));
        let bitmap = unifont.load_bitmap(character.into());
        let (bytes, columns) = (bitmap.get_bytes(), if bitmap.is_wide() { 2 } else { 1 });
        let row = |row: usize| if columns == 2 { [bytes[2 * row], bytes[2 * row + 1]] } else { [bytes[row], 0] };
        Some(Glyph { rows: std::array::from_fn(|y| u16::from_be_bytes(row(y))), size: (8 * columns, 16), columns })
    }

    #[cfg(not(feature = "unifont"))]
    fn unifont_glyph(&mut self, character: char) -> Option<Glyph> {
        let rows: [u16; 16] = DRAW_GLYPH.get().filter(|_| !character.is_control())?(character).try_into().ok()?;
        let columns = if rows.iter().any(|row| row & 0xff != 0) { 2 } else { 1 };
        Some(Glyph { rows, size: (8 * columns, 16), columns })
    }
}

fn from_fonts(character: char) -> Option<Glyph> {
    let has =
        |font: &MonoFont| character == '?' || font.glyph_mapping.index(character) != font.glyph_mapping.index('?');
    let font = FONTS.into_iter().find(|font| has(font))?;
    let (index, across) = (font.glyph_mapping.index(character) as i32, font.image.size().width as i32 / GLYPH.0);
    let corner = Point::new(index % across * GLYPH.0, index / across * GLYPH.1);
    let dot = |x: i32, y: usize| font.image.pixel(corner + Point::new(x, y as i32)).is_some_and(|dot| dot.is_on());
    Some(Glyph::narrow(std::array::from_fn(|y| (0..GLYPH.0).fold(0, |row, x| row << 1 | u8::from(dot(x, y))))))
}

/// Common characters that the fonts lack, drawn to match them.
fn punctuation(character: char) -> Option<Glyph> {
    Some(Glyph::narrow(match character {
        '–' | '—' => [0, 0, 0, 0, 0, 0, 0o77, 0, 0, 0, 0, 0, 0],
        '…' => [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0o52, 0, 0],
        '•' => [0, 0, 0, 0, 0, 0o34, 0o34, 0o34, 0, 0, 0, 0, 0],
        '†' => [0, 0, 0o10, 0o10, 0o76, 0o10, 0o10, 0o10, 0o10, 0o10, 0o10, 0, 0],
        '‡' => [0, 0, 0o10, 0o10, 0o76, 0o10, 0o10, 0o10, 0o76, 0o10, 0o10, 0, 0],
        '♪' => [0, 0, 0o10, 0o14, 0o12, 0o12, 0o10, 0o10, 0o70, 0o70, 0o70, 0, 0],
        '‹' => [0, 0, 0, 0, 0o04, 0o10, 0o20, 0o10, 0o04, 0, 0, 0, 0],
        '›' => [0, 0, 0, 0, 0o20, 0o10, 0o04, 0o10, 0o20, 0, 0, 0, 0],
        '☺' => [0, 0, 0, 0, 0o24, 0o24, 0, 0o42, 0o34, 0, 0, 0, 0],
        _ => return None,
    }))
}

/// Stretches the glyph over `area`. Every dot gets at least a pixel, so that thin strokes survive a reduction.
fn paint(image: &mut Image, glyph: &Glyph, area: Rect, color: u32) {
    let (width, height) = glyph.size;
    for (y, &row) in (0..height).zip(&glyph.rows) {
        let (top, bottom) = (y * area.height / height, (y + 1) * area.height / height);
        for x in (0..width).filter(|x| row >> (15 - x) & 1 != 0) {
            let (left, right) = (x * area.width / width, (x + 1) * area.width / width);
            image.fill(Rect::new(area.x + left, area.y + top, (right - left).max(1), (bottom - top).max(1)), color);
        }
    }
}
