//! From a classic object's colours and rows of digits to its sprite.

use smallvec::SmallVec;

use crate::game::{Color, Sprite};
use crate::source::limits;
use crate::syntax::{CLASSIC_SPRITE_SIZE, ObjectDefinition, Script};

pub(super) const MISSING_COLOUR: Color = Color::opaque([0xff, 0x00, 0xff]);
/// A pixel is one digit.
pub(super) const MOST_COLOURS: usize = 10;

/// A sprite of `n` rows is cut or padded to `n` columns, and fills its cell. A digit with no colour repeats the last
/// colour used, which at first is that of text.
pub(super) fn decode(script: &Script, object: &ObjectDefinition, text_color: Color) -> Sprite {
    let mut colors = Vec::new();
    let mut add = |color: Color| {
        colors.push(color);
        colors.len() as u8 - 1
    };
    let written = object.colours.iter().take(MOST_COLOURS).map(|&colour| script.folded.slice(colour));
    let written = written.map(|text| Color::parse(text).filter(|&color| color != Color::TRANSPARENT));
    let missing = object.colours.is_empty().then_some(Some(MISSING_COLOUR));
    let by_digit: SmallVec<[Option<u8>; MOST_COLOURS]> = written.chain(missing).map(|rgb| rgb.map(&mut add)).collect();

    let rows = || object.pixels.as_bytes().split(|&byte| byte == b'\n');
    let (size, fill) = match object.pixels.is_empty() {
        true => (CLASSIC_SPRITE_SIZE, by_digit[0]),
        false => (rows().count().min(limits::SPRITE_SIZE), None),
    };
    let (mut dots, mut latest) = (vec![fill; size * size], Some(add(text_color)));
    for (row, dots) in rows().zip(dots.chunks_mut(size)) {
        for (&pixel, dot) in row.iter().zip(dots).filter(|&(&pixel, _)| pixel != b'.') {
            latest = by_digit.get(usize::from(pixel - b'0')).copied().unwrap_or(latest);
            *dot = latest;
        }
    }
    Sprite { width: size, height: size, offset: (0.0, 0.0), cell: (size, size), dots, colors }
}
