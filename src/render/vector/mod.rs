//! What is drawn at the screen's resolution with smooth edges: text sprites, canvases and a game's own font.

mod canvas;
mod path;
mod photo;
mod sheet;
mod style;
mod typeface;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Paint, Pixmap, Transform};

use self::photo::Photos;
use self::sheet::Sheet;
use self::style::TextStyle;
pub(crate) use self::typeface::Outlines;
use self::typeface::{Family, Typefaces};
use super::budget::Budget;
use crate::game::{Art, Canvas, Game, ObjectId, Resource, Rgb, Rgba, TextSprite};
use crate::source::limits;

/// An object, drawn for one size of cell.
pub(super) struct Drawn {
    pub(super) bitmap: Pixmap,
    /// From the bitmap's pixels to those of the cell, before any offset. It shrinks what was too large to draw in full.
    pub(super) placing: Transform,
}

/// An object, a size of cell and a colour.
type Request = (ObjectId, (i32, i32), Rgba);

/// Draws one game's objects and lines, and keeps what it has drawn.
pub(super) struct Vectors {
    typefaces: Typefaces,
    photos: Photos,
    font_size: f32,
    kept: FxHashMap<Request, Option<Rc<Drawn>>>,
    kept_pixels: usize,
}

impl Vectors {
    pub(super) fn new(game: &Game, outlines: Outlines) -> Self {
        let (typefaces, photos) = (Typefaces::new(game, outlines), Photos::new(game));
        Self { typefaces, photos, font_size: game.presentation.font_size, kept: FxHashMap::default(), kept_pixels: 0 }
    }

    /// A text in `color`, or a canvas. `retouch` has the last word on a new bitmap.
    pub(super) fn object(
        &mut self,
        (object, art): (ObjectId, &Art),
        cell: (i32, i32),
        color: Rgba,
        budget: &Budget,
        retouch: impl Fn(&mut Pixmap),
    ) -> Option<Rc<Drawn>> {
        if let Some(kept) = self.kept.get(&(object, cell, color)) {
            return kept.clone();
        }
        let size = (cell.0 as f32, cell.1 as f32);
        let mut drawn = match art {
            Art::Sprite(_) => None,
            Art::Text(text) => self.text(text, size, color, budget),
            Art::Canvas(canvas) => self.canvas(canvas, size, budget),
        };
        drawn.iter_mut().for_each(|drawn| retouch(&mut drawn.bitmap));
        let (pixels, drawn) = (drawn.as_ref().map_or(0, |it| it.bitmap.pixels().len()), drawn.map(Rc::new));
        self.kept_pixels += pixels;
        if self.kept_pixels > limits::KEPT_PIXELS {
            self.kept.clear();
            self.kept_pixels = pixels;
        }
        if drawn.is_some() || !budget.is_spent() {
            self.kept.insert((object, cell, color), drawn.clone());
        }
        drawn
    }

    fn text(&mut self, text: &TextSprite, cell: (f32, f32), color: Rgba, budget: &Budget) -> Option<Drawn> {
        let (mut sheet, shrink) = Sheet::fitting(cell, budget)?;
        let share = text.scale.unwrap_or_else(|| 1.0 / text.text.encode_utf16().count().max(1) as f32);
        let em = cell.1 * share * self.font_size;
        if let Some(line) = self.typefaces.line(Family::Custom, &text.text, budget) {
            let corner = ((cell.0 - line.width * em) / 2.0, cell.1 / 2.0 + line.middle() * em);
            let placing = Transform::from_row(em, 0.0, 0.0, em, corner.0, corner.1).post_scale(shrink, shrink);
            sheet.fill(&line.path, placing, &plain(color), FillRule::Winding, None);
        }
        Some(Drawn { bitmap: sheet.pixmap, placing: Transform::from_scale(1.0 / shrink, 1.0 / shrink) })
    }

    fn canvas(&mut self, canvas: &Canvas, cell: (f32, f32), budget: &Budget) -> Option<Drawn> {
        let upright = (canvas.size.0 * cell.0, canvas.size.1 * cell.1);
        let turned = if canvas.quarter_turns.is_multiple_of(2) { upright } else { (upright.1, upright.0) };
        let (sheet, shrink) = Sheet::fitting(turned, budget)?;
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let (cosine, sine) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][usize::from(canvas.quarter_turns % 4)];
        let base = Transform::from_scale(cell.0, cell.1)
            .post_translate(-upright.0 / 2.0, -upright.1 / 2.0)
            .post_scale(sign(canvas.flips.0), sign(canvas.flips.1))
            .post_concat(Transform::from_row(cosine, sine, -sine, cosine, 0.0, 0.0))
            .post_translate(turned.0 / 2.0, turned.1 / 2.0)
            .post_scale(shrink, shrink);
        let bitmap = canvas::paint(sheet, base, &canvas.instructions, &mut self.typefaces, &mut self.photos);
        let corner = ((upright.0 - turned.0) / 2.0, cell.1 - (upright.1 + turned.1) / 2.0);
        let placing = Transform::from_row(1.0 / shrink, 0.0, 0.0, 1.0 / shrink, corner.0.floor(), corner.1.floor());
        Some(Drawn { bitmap, placing })
    }

    /// One line in the game's font, as large as suits characters of `pitch` and no wider than `room`.
    pub(super) fn line(&mut self, text: &str, pitch: (i32, i32), room: i32, color: Rgb) -> Option<Pixmap> {
        let budget = Budget::new(0);
        let usual = self.typefaces.line(Family::Custom, "n", &budget).map_or(0.0, |line| line.width);
        let line = self.typefaces.line(Family::Custom, text, &budget)?;
        let em = ((pitch.1 as f32).min(pitch.0 as f32 / usual) * self.font_size).min(room as f32 / line.width);
        // With room for what reaches out of the em.
        let size = ((line.width + 1.0) * em, 2.0 * em);
        let (mut sheet, _) = Sheet::fitting(size, &budget)?;
        let placing = Transform::from_row(em, 0.0, 0.0, em, (em / 2.0).round(), (em + line.middle() * em).round());
        sheet.fill(&line.path, placing, &plain([color[0], color[1], color[2], u8::MAX]), FillRule::Winding, None);
        Some(sheet.pixmap)
    }
}

fn plain([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// Whether the game has a font of its own that can be used.
pub(crate) fn has_font(game: &Game) -> bool {
    typeface::custom(game).is_some()
}

/// A sentence about each font or image that the game must do without.
pub(crate) fn missing_resources(game: &Game) -> Vec<String> {
    let mut sentences = Vec::new();
    match game.presentation.custom_font {
        Some(Resource::Remote) => sentences.push("The game's font is not in its script, so pzl uses its own.".into()),
        Some(_) if !has_font(game) => sentences.push("The game's font is not TrueType, so pzl uses its own.".into()),
        _ => {}
    }
    let mut photos = Photos::new(game);
    let (mut remote, mut unreadable) = (Vec::new(), Vec::new());
    for (name, resource) in &game.presentation.images {
        match resource {
            Resource::Remote => remote.push(format!("`{name}`")),
            _ if photos.get(name).is_none() => unreadable.push(format!("`{name}`")),
            _ => {}
        }
    }
    for (names, why) in [(remote, "are not in the script"), (unreadable, "are too large, or no PNG, JPEG or GIF")] {
        sentences.extend((!names.is_empty()).then(|| format!("Images that {why} are left out: {}.", names.join(", "))));
    }
    sentences
}

/// The outlines of pzl's own fonts that the game's objects can need.
pub(crate) fn outlines_for(game: &Game) -> Outlines {
    let mut typefaces = Typefaces::new(game, Outlines::default());
    for object in &game.objects {
        match &object.art {
            Art::Sprite(_) => {}
            Art::Text(text) => typefaces.load(Family::Custom, &text.text),
            Art::Canvas(canvas) => {
                // `restore` can bring back any font that has been set.
                let mut families = vec![TextStyle::default().family];
                for instruction in canvas.instructions.iter() {
                    match (instruction.name(), instruction.value()) {
                        ("font", font) => {
                            let family = font.as_str().and_then(TextStyle::parse).map(|style| style.family);
                            families.extend(family.filter(|family| !families.contains(family)));
                        }
                        ("fillText" | "strokeText", arguments) => {
                            families.iter().for_each(|&family| typefaces.load(family, &style::words(&arguments[0])));
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    typefaces.into_outlines()
}
