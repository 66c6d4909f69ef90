//! Outline fonts: a game's own, and DejaVu with Unifont behind it. A page carries only the outlines that its game needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag, loca};

use crate::game::{Game, Resource};
use crate::render::budget::Budget;
use crate::render::font::Font;
use crate::source::limits;

/// Outlines are kept in whole units, so many to the em.
const EM: f32 = 2048.0;
/// The share of the em that is above the baseline, in pzl's own fonts.
const ASCENT: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Family {
    /// The game's own, with `Mono` for whatever that lacks.
    Custom,
    Mono,
    Sans,
    Serif,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Outline {
    advance: i16,
    /// `M`, `L`, `Q` or `Z`, as in SVG.
    verbs: String,
    /// To the right and up.
    points: Vec<(i16, i16)>,
}

/// Characters of pzl's own fonts.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Outlines(BTreeMap<Family, BTreeMap<char, Outline>>);

impl Outlines {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A line of text, in ems from the start of its baseline, to the right and down.
pub(super) struct Line {
    pub(super) path: Path,
    pub(super) width: f32,
    /// The share of the em that is above the baseline.
    pub(super) ascent: f32,
}

impl Line {
    /// How far the baseline is below the middle of the em.
    pub(super) fn middle(&self) -> f32 {
        self.ascent - 0.5
    }
}

pub(super) struct Typefaces {
    /// The game's font and its ascent.
    custom: Option<(Arc<[u8]>, f32)>,
    from_custom: BTreeMap<char, Option<Outline>>,
    own: Outlines,
    bitmaps: Font,
}

/// Only TrueType outlines are read: the work of a PostScript glyph has no bound that can be known beforehand.
pub(super) fn custom(game: &Game) -> Option<(Arc<[u8]>, f32)> {
    let Some(Resource::Data(bytes)) = &game.presentation.custom_font else { return None };
    let face =
        Face::parse(bytes, 0).ok().filter(|face| face.tables().glyf.is_some() && face.tables().cmap.is_some())?;
    let ascent = f32::from(face.ascender()) / (f32::from(face.ascender()) - f32::from(face.descender()));
    Some((bytes.clone(), if (0.0..=1.0).contains(&ascent) { ascent } else { ASCENT }))
}

impl Typefaces {
    pub(super) fn new(game: &Game, own: Outlines) -> Self {
        Self { custom: custom(game), from_custom: BTreeMap::new(), own, bitmaps: Font::default() }
    }

    pub(super) fn into_outlines(self) -> Outlines {
        self.own
    }

    pub(super) fn load(&mut self, family: Family, text: &str) {
        text.chars().for_each(|character| _ = self.outline(family, character));
    }

    fn outline(&mut self, family: Family, character: char) -> &Outline {
        let character = if character.is_whitespace() { ' ' } else { character };
        if let (Family::Custom, Some((bytes, _))) = (family, &self.custom)
            && let Some(outline) = self.from_custom.entry(character).or_insert_with(|| read(bytes, character))
        {
            return outline;
        }
        let family = family.max(Family::Mono);
        self.own.0.entry(family).or_default().entry(character).or_insert_with(|| {
            let found = built_in(family).into_iter().find_map(|font| read(font, character));
            found.unwrap_or_else(|| of_dots(&mut self.bitmaps, character))
        })
    }

    /// `None` if nothing of it shows.
    pub(super) fn line(&mut self, family: Family, text: &str, budget: &Budget) -> Option<Line> {
        let (mut builder, mut width) = (PathBuilder::new(), 0.0);
        for character in text.chars() {
            let outline = self.outline(family, character);
            budget.spend(2_000 + 200 * outline.points.len() as u64).then_some(())?;
            let mut points = outline.points.iter().map(|&(x, y)| (width + f32::from(x) / EM, -f32::from(y) / EM));
            for verb in outline.verbs.bytes() {
                match verb {
                    b'M' => points.next().map(|(x, y)| builder.move_to(x, y))?,
                    b'L' => points.next().map(|(x, y)| builder.line_to(x, y))?,
                    b'Q' => points.next().zip(points.next()).map(|(by, to)| builder.quad_to(by.0, by.1, to.0, to.1))?,
                    _ => builder.close(),
                }
            }
            width += f32::from(outline.advance) / EM;
        }
        let ascent = self.custom.as_ref().filter(|_| family == Family::Custom).map_or(ASCENT, |&(_, ascent)| ascent);
        Some(Line { path: builder.finish()?, width, ascent })
    }
}

/// The fonts to try, in order.
#[cfg(feature = "unifont")]
fn built_in(family: Family) -> [&'static [u8]; 2] {
    let first = match family {
        Family::Custom | Family::Mono => dejavu::sans_mono::regular(),
        Family::Sans => dejavu::sans::regular(),
        Family::Serif => dejavu::serif::regular(),
    };
    [first, dejavu::sans::regular()]
}

#[cfg(not(feature = "unifont"))]
fn built_in(_family: Family) -> [&'static [u8]; 0] {
    []
}

/// A character of the bitmap fonts, as a square for each dot.
fn of_dots(font: &mut Font, character: char) -> Outline {
    let is_blank = character == ' ' || matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
    let ((width, height), dots) = font.dots(character);
    let side = EM / height as f32;
    let advance = if is_blank && character != ' ' { 0 } else { (side * width as f32) as i16 };
    let mut outline = Outline { advance, ..Outline::default() };
    for (x, y) in dots.filter(|_| !is_blank) {
        let corner =
            |(right, down)| ((side * (x + right) as f32) as i16, (ASCENT * EM - side * (y + down) as f32) as i16);
        outline.verbs.push_str("MLLLZ");
        outline.points.extend([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
    }
    outline
}

fn read(font: &[u8], character: char) -> Option<Outline> {
    let face = Face::parse(font, 0).ok()?;
    let (glyph, scale) =
        (face.glyph_index(character).filter(|glyph| glyph.0 > 0)?, EM / f32::from(face.units_per_em()));
    is_small(&face, glyph).filter(|&is_small| is_small)?;
    let advance = (f32::from(face.glyph_hor_advance(glyph)?) * scale) as i16;
    let mut tracer = Tracer { outline: Outline { advance, ..Outline::default() }, scale };
    face.tables().glyf?.outline(glyph, &mut tracer);
    Some(tracer.outline)
}

/// Glyphs can be made of glyphs, so that a few bytes stand for any number of points. The parser does not count them.
fn is_small(face: &Face<'_>, glyph: GlyphId) -> Option<bool> {
    let table = |tag| face.raw_face().table(Tag::from_bytes(tag));
    let (shapes, tables) = (table(b"glyf")?, face.tables());
    let places =
        loca::Table::parse(tables.maxp.number_of_glyphs, tables.head.index_to_location_format, table(b"loca")?)?;
    let (mut open, mut points) = (vec![glyph], 0);
    while let Some(glyph) = open.pop().filter(|_| points <= limits::GLYPH_POINTS) {
        let data = places.glyph_range(glyph).and_then(|range| shapes.get(range)).unwrap_or_default();
        let word = |at: usize| Some(u16::from_be_bytes(*data.get(at..)?.first_chunk()?));
        match word(0).unwrap_or(0) as i16 {
            0 => {}
            contours @ 1.. => points += contours as usize + usize::from(word(8 + 2 * contours as usize)?),
            _ => {
                let mut at = 10;
                loop {
                    let flags = word(at)?;
                    // A part that is placed by its points, which the parser would misread.
                    (flags & 0x02 != 0).then_some(())?;
                    open.push(GlyphId(word(at + 2)?));
                    let scales = [(0x80, 8), (0x40, 4), (0x08, 2)].into_iter().find(|(flag, _)| flags & flag != 0);
                    at += 6 + 2 * usize::from(flags & 1) + scales.map_or(0, |(_, bytes)| bytes);
                    points += 1;
                    if flags & 0x20 == 0 {
                        break;
                    }
                }
            }
        }
    }
    Some(points <= limits::GLYPH_POINTS)
}

struct Tracer {
    outline: Outline,
    scale: f32,
}

impl Tracer {
    fn add(&mut self, verb: char, points: &[(f32, f32)]) {
        self.outline.verbs.push(verb);
        let whole = |units: f32| (units * self.scale).round() as i16;
        self.outline.points.extend(points.iter().map(|&(x, y)| (whole(x), whole(y))));
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add('Q', &[(x1, y1), (x, y)]);
    }

    /// TrueType has no cubic curves.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {
        self.add('Z', &[]);
    }
}
