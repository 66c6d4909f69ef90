//! How an object is painted: as its author drew it, or with outlines and marks that do not depend on hue.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiny_skia::{ColorU8, Pixmap, PremultipliedColorU8, Transform};

use super::bitmap;
use super::budget::Budget;
use super::geometry::Rect;
use super::image::{Image, average, brightness, mix, opposite, pack, unpack};
use super::marks::{marks, open_edges, paint_mark};
use super::vector::{Drawn, Outlines, Vectors};
use crate::game::{Art, Game, ObjectId, Palette, Pose, Rgb, Rgba, Sprite};

/// In pixels. Whatever is moved further is out of sight, and sums of two such stay within `i32`.
const FARTHEST: f32 = 5e8;

/// The settings file holds these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Colors {
    Normal,
    #[serde(alias = "colour-blind")]
    ColorBlind,
    HighContrast,
}

pub(super) struct Look {
    pub(super) game: Arc<Game>,
    colors: Colors,
    palette: Palette,
    paper: Rgb,
    /// By object. Empty with normal colours.
    marks: Vec<Option<u16>>,
    /// By object.
    averages: Vec<OnceCell<Option<u32>>>,
    pub(super) vectors: RefCell<Vectors>,
    /// Whether a cell at any whole scale is just an enlargement of itself at scale 1.
    pub(super) enlarges: bool,
    /// Whether no sprite reaches into another cell.
    pub(super) stays_in_cells: bool,
}

/// Where and how strongly an object is painted.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub(super) cell: Rect,
    pub(super) clip: Rect,
    pub(super) pose: Pose,
    pub(super) budget: &'a Budget,
}

impl Target<'_> {
    fn opacity(&self) -> u8 {
        (self.pose.opacity * 255.0).round() as u8
    }
}

impl Look {
    pub(super) fn new(game: &Arc<Game>, colors: Colors, outlines: Outlines) -> Self {
        let (cell, settings) = (game.presentation.cell, &game.prelude.settings);
        let is_even = |sprite: &Sprite| {
            let is_whole = sprite.offset.0.fract() == 0.0 && sprite.offset.1.fract() == 0.0;
            is_whole && cell.0.is_multiple_of(sprite.cell.0) && cell.1.is_multiple_of(sprite.cell.1)
        };
        let are_even = game.objects.iter().all(|object| object.art.sprite().is_some_and(is_even));
        Self {
            game: game.clone(),
            colors,
            palette: settings.palette,
            paper: settings.paper(),
            marks: if colors == Colors::Normal { Vec::new() } else { marks(game) },
            averages: vec![OnceCell::new(); game.objects.len()],
            vectors: RefCell::new(Vectors::new(game, outlines)),
            enlarges: are_even && colors == Colors::Normal && !game.prelude.scanline,
            stays_in_cells: game.stays_in_cells(),
        }
    }

    pub(super) fn is_for(&self, game: &Arc<Game>, colors: Colors) -> bool {
        Arc::ptr_eq(&self.game, game) && self.colors == colors
    }

    pub(super) fn colors(&self) -> Colors {
        self.colors
    }

    /// Rules can change both.
    pub(super) fn recolor(&mut self, palette: Palette, paper: Rgb) {
        if palette != self.palette {
            self.averages.fill(OnceCell::new());
        }
        (self.palette, self.paper) = (palette, paper);
    }

    pub(super) fn background(&self) -> u32 {
        if self.colors == Colors::HighContrast { 0 } else { pack(self.paper) }
    }

    pub(super) fn paint(&self, image: &mut Image, object: ObjectId, mut target: Target<'_>) {
        let Target { cell, pose, .. } = &mut target;
        let pixels = |cells: f32, size: i32| (cells * size as f32).round().clamp(-FARTHEST, FARTHEST) as i32;
        cell.x += pixels(pose.offset.0, cell.width);
        cell.y += pixels(pose.offset.1, cell.height);
        match &self.game.object(object).art {
            Art::Sprite(sprite) if pose.zoom == 1.0 && pose.turn.is_none() => {
                self.paint_dots(image, object, sprite, target)
            }
            art => _ = self.paint_bitmap(image, object, art, target),
        }
    }

    fn paint_dots(&self, image: &mut Image, object: ObjectId, sprite: &Sprite, target: Target<'_>) {
        let (Target { cell, clip, budget, .. }, usual) = (target, self.game.presentation.cell);
        let across = Axis::new(cell.x, cell.width, sprite.cell.0, usual.0, sprite.offset.0);
        let down = Axis::new(cell.y, cell.height, sprite.cell.1, usual.1, sprite.offset.1);
        let (columns, rows) =
            (across.within(sprite.width, clip.x, clip.right()), down.within(sprite.height, clip.y, clip.bottom()));
        let dot = across.dot();
        if !budget.spend((columns.len() * rows.len()) as u64 * (4 + dot as u64 * down.dot() as u64) + 20) {
            return;
        }
        let outlined = match self.colors {
            _ if dot < 3 || self.game.is_background(object) => false,
            Colors::Normal => false,
            // A sprite that fills its cell has no ground behind it to be lost against.
            Colors::ColorBlind => sprite.dots.contains(&None),
            Colors::HighContrast => true,
        };
        let outline = outlined.then(|| self.average_color(object)).flatten().map(opposite);
        for row in rows {
            let top = down.edge(row);
            let height = if self.game.prelude.scanline { (down.dot() + 1) / 2 } else { down.edge(row + 1) - top };
            let mut next = columns.start;
            for run in sprite.dots[row * sprite.width..][columns.clone()].chunk_by(|a, b| a == b && !outlined) {
                let column = next;
                next += run.len();
                let Some(color) = run[0].map(|place| self.palette.rgba(sprite.colors[usize::from(place)])) else {
                    continue;
                };
                let area = Rect::new(across.edge(column), top, across.edge(next) - across.edge(column), height);
                let opacity = (u16::from(target.opacity()) * u16::from(color[3]) / 255) as u8;
                image.blend(area.within(clip), self.color(object, color), opacity);
                if let Some(outline) = outline {
                    for edge in open_edges(sprite, (column, row), area, (dot / 8).max(1)) {
                        image.blend(edge.within(clip), outline, opacity);
                    }
                }
            }
        }
        if let Some(&Some(mark)) = self.marks.get(object.index()) {
            // On the sprite, wherever it has been moved to.
            let (x, y) = (across.edge(sprite.width / 2), down.edge(sprite.height / 2));
            let moved = Rect { x: x - cell.width / 2, y: y - cell.height / 2, ..cell };
            let ink = opposite(self.average_color(object).unwrap_or_default());
            paint_mark(image, mark, if sprite.offset == (0.0, 0.0) { cell } else { moved }, clip, ink);
        }
    }

    /// A text, a canvas, or a sprite that is zoomed or turned.
    fn paint_bitmap(&self, image: &mut Image, object: ObjectId, art: &Art, target: Target<'_>) -> Option<()> {
        let (Target { cell, clip, pose, budget }, usual) = (target, self.game.presentation.cell);
        let drawn = self.drawn(object, (cell.width, cell.height), budget)?;
        let (offset, own_turn) = match art {
            Art::Sprite(sprite) => (sprite.offset, 0.0),
            Art::Text(text) => (text.offset, 0.0),
            Art::Canvas(canvas) => (canvas.offset, f32::from(canvas.quarter_turns) / 4.0),
        };
        let pixels = |dots: f32, size: i32, usual: usize| (dots * size as f32 / usual as f32).floor();
        let (left, top) = (drawn.placing.tx, drawn.placing.ty);
        let size = (drawn.bitmap.width() as f32 * drawn.placing.sx, drawn.bitmap.height() as f32 * drawn.placing.sy);
        let mut placing = drawn.placing.post_translate(-left, -top);
        if let Some(turn) = pose.turn {
            placing = placing.post_rotate_at(360.0 * (turn - own_turn), size.0 / 2.0, size.1 / 2.0);
        }
        let x = cell.x as f32 + left + pixels(offset.0, cell.width, usual.0);
        let y = cell.y as f32 + top + pixels(offset.1, cell.height, usual.1);
        let placing = placing.post_scale(pose.zoom, pose.zoom).post_translate(x, y);
        bitmap::lay(image, &drawn.bitmap, placing, clip, target.opacity(), budget);
        Some(())
    }

    fn drawn(&self, object: ObjectId, cell: (i32, i32), budget: &Budget) -> Option<Rc<Drawn>> {
        let art = &self.game.object(object).art;
        let shade = |rgba: Rgba| -> PremultipliedColorU8 {
            let [red, green, blue] = unpack(self.color(object, rgba));
            ColorU8::from_rgba(red, green, blue, rgba[3]).premultiply()
        };
        let color = match art {
            Art::Sprite(sprite) => {
                budget.spend(10 * sprite.dots.len() as u64).then_some(())?;
                let mut bitmap = Pixmap::new(sprite.width as u32, sprite.height as u32)?;
                for (pixel, dot) in bitmap.pixels_mut().iter_mut().zip(sprite.pixels()) {
                    *pixel = shade(dot.map_or([0; 4], |color| self.palette.rgba(color)));
                }
                let placing =
                    Transform::from_scale(cell.0 as f32 / sprite.cell.0 as f32, cell.1 as f32 / sprite.cell.1 as f32);
                return Some(Rc::new(Drawn { bitmap, placing }));
            }
            Art::Text(text) => self.palette.rgba(text.color),
            Art::Canvas(_) => Rgba::default(),
        };
        let retouch = |bitmap: &mut Pixmap| {
            if self.colors == Colors::HighContrast {
                bitmap.pixels_mut().iter_mut().for_each(|pixel| *pixel = shade(straight(*pixel)));
            }
        };
        self.vectors.borrow_mut().object((object, art), cell, color, budget, retouch)
    }

    /// `None` if the object is invisible.
    pub(super) fn average_color(&self, object: ObjectId) -> Option<u32> {
        let of = |dots: &mut dyn Iterator<Item = Rgba>| {
            average(dots.filter(|dot| dot[3] > 0).map(|dot| self.color(object, dot)))
        };
        *self.averages[object.index()].get_or_init(|| match &self.game.object(object).art {
            Art::Sprite(sprite) => of(&mut sprite.pixels().flatten().map(|color| self.palette.rgba(color))),
            Art::Text(text) => of(&mut [self.palette.rgba(text.color)].into_iter()),
            Art::Canvas(_) => {
                of(&mut self.drawn(object, (8, 8), &Budget::small())?.bitmap.pixels().iter().copied().map(straight))
            }
        })
    }

    /// High contrast sinks the ground towards black and lifts all else away from it.
    fn color(&self, object: ObjectId, [red, green, blue, _]: Rgba) -> u32 {
        let color = pack([red, green, blue]);
        match self.colors {
            Colors::HighContrast if self.game.is_background(object) => mix(0, color, 40),
            Colors::HighContrast => {
                let lifted = pack(unpack(color).map(|channel| (u32::from(channel) * 3 / 2).min(255) as u8));
                mix(lifted, 0xffffff, 90u32.saturating_sub(brightness(lifted)) as u8)
            }
            _ => color,
        }
    }
}

fn straight(pixel: PremultipliedColorU8) -> Rgba {
    let color = pixel.demultiply();
    [color.red(), color.green(), color.blue(), color.alpha()]
}

/// Where a sprite's columns, or its rows, fall among the pixels.
struct Axis {
    start: i32,
    /// So many pixels stand for so many dots.
    pixels: i64,
    dots: i64,
}

impl Axis {
    /// A cell at `start` is `size` pixels, `dots` of this sprite's and `usual` of the game's.
    fn new(start: i32, size: i32, dots: usize, usual: usize, offset: f32) -> Self {
        let (size, dots) = (i64::from(size), dots.max(1) as i64);
        // At a scale that is not whole, some dots are a pixel larger than others.
        let (pixels, dots) = if size % usual as i64 == 0 { (size / dots, 1) } else { (size, dots) };
        let moved = (offset * pixels as f32 / dots as f32).floor().clamp(-FARTHEST, FARTHEST);
        Self { start: start + moved as i32, pixels, dots }
    }

    fn dot(&self) -> i32 {
        (self.pixels / self.dots) as i32
    }

    fn edge(&self, dot: usize) -> i32 {
        let pixels = dot as i64 * self.pixels;
        self.start
            .saturating_add((if self.dots == 1 { pixels } else { pixels / self.dots }).min(FARTHEST as i64) as i32)
    }

    /// Those of `count` dots that may show between two pixels.
    fn within(&self, count: usize, from: i32, to: i32) -> std::ops::Range<usize> {
        let dot_at = |pixel: i32| (i64::from(pixel) - i64::from(self.start)) * self.dots / self.pixels.max(1);
        let held = |dot: i64| dot.clamp(0, count as i64) as usize;
        held(dot_at(from))..held(dot_at(to.max(from)) + 1)
    }
}
