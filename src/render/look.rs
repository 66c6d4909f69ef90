//! How an object is painted: as its author drew it, or with outlines and marks that do not depend on hue.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::geometry::Rect;
use super::image::{Image, average, brightness, mix, opposite, pack, unpack};
use crate::game::{Direction, Game, ObjectId, Rgba, Sprite};

/// Three rows of three dots, an octal digit to a row.
const MARKS: [u16; 16] =
    [0o272, 0o525, 0o757, 0o070, 0o222, 0o124, 0o421, 0o020, 0o722, 0o447, 0o707, 0o555, 0o557, 0o250, 0o505, 0o777];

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
    /// By object. Empty with normal colours.
    marks: Vec<Option<u16>>,
    /// Whether a cell at any whole scale is just an enlargement of itself at scale 1.
    pub(super) enlarges: bool,
    /// Whether no sprite reaches into another cell.
    pub(super) stays_in_cells: bool,
}

impl Look {
    pub(super) fn new(game: &Arc<Game>, colors: Colors) -> Self {
        let marks = if colors == Colors::Normal { Vec::new() } else { marks(game) };
        let is_even =
            game.objects.iter().all(|object| game.presentation.cell.0.is_multiple_of(sprite_of(object).cell.0));
        let enlarges = is_even && colors == Colors::Normal && !game.prelude.scanline;
        let stays_in_cells = game.objects.iter().all(|object| object.art.stays_in_cell());
        Self { game: game.clone(), colors, marks, enlarges, stays_in_cells }
    }

    pub(super) fn is_for(&self, game: &Arc<Game>, colors: Colors) -> bool {
        Arc::ptr_eq(&self.game, game) && self.colors == colors
    }

    pub(super) fn background(&self) -> u32 {
        if self.colors == Colors::HighContrast { 0 } else { pack(self.game.prelude.settings.paper()) }
    }

    /// Paints `object` in the square `cell`, but only inside `clip`.
    pub(super) fn paint(&self, image: &mut Image, object: ObjectId, cell: Rect, clip: Rect, opacity: u8) {
        let sprite = sprite_of(self.game.object(object));
        let dots = sprite.cell.0.max(1) as i32;
        let dot = cell.width / dots;
        // At a scale that is not whole, some dots are a pixel larger than others.
        let is_whole = (cell.width as usize).is_multiple_of(self.game.presentation.cell.0);
        let edge = |at: i32| if is_whole { at * dot } else { (at * cell.width).div_euclid(dots) };
        let outlined = match self.colors {
            _ if dot < 3 || self.game.is_background(object) => false,
            Colors::Normal => false,
            // A sprite that fills its cell has no ground behind it to be lost against.
            Colors::ColorBlind => sprite.dots.contains(&None),
            Colors::HighContrast => true,
        };
        let outline = outlined.then(|| self.average_color(object)).flatten().map(opposite);
        for (index, color) in sprite
            .pixels()
            .enumerate()
            .filter_map(|(index, dot)| Some((index, self.game.prelude.settings.palette.rgba(dot?))))
        {
            let (column, row) = (index % sprite.width, index / sprite.width);
            let (x, y) = (column as i32 + sprite.offset.0 as i32, row as i32 + sprite.offset.1 as i32);
            let rows = if self.game.prelude.scanline { (dot + 1) / 2 } else { edge(y + 1) - edge(y) };
            let area = Rect::new(cell.x + edge(x), cell.y + edge(y), edge(x + 1) - edge(x), rows);
            let opacity = (u16::from(opacity) * u16::from(color[3]) / 255) as u8;
            image.blend(area.within(clip), self.color(object, color), opacity);
            if let Some(outline) = outline {
                for edge in open_edges(sprite, (column, row), area, (dot / 8).max(1)) {
                    image.blend(edge.within(clip), outline, opacity);
                }
            }
        }
        if let Some(&Some(mark)) = self.marks.get(object.index()) {
            let ink = opposite(self.average_color(object).unwrap_or_default());
            paint_mark(image, mark, cell, clip, ink);
        }
    }

    /// `None` if the object is invisible.
    pub(super) fn average_color(&self, object: ObjectId) -> Option<u32> {
        average(
            sprite_of(self.game.object(object))
                .pixels()
                .flatten()
                .map(|dot| self.color(object, self.game.prelude.settings.palette.rgba(dot))),
        )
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

/// The sides of a dot that have no dot beside them.
fn open_edges(sprite: &Sprite, at: (usize, usize), area: Rect, thickness: i32) -> impl Iterator<Item = Rect> {
    let is_painted = move |direction: Direction| {
        let (right, down) = direction.delta();
        sprite.color_at(at.0.wrapping_add_signed(right), at.1.wrapping_add_signed(down)).is_some()
    };
    let sides = Direction::ALL.into_iter().zip([Rect::cut_top, Rect::cut_bottom, Rect::cut_left, Rect::cut_right]);
    sides.filter(move |&(direction, _)| !is_painted(direction)).map(move |(_, cut)| cut(&mut { area }, thickness))
}

fn paint_mark(image: &mut Image, mark: u16, cell: Rect, clip: Rect, ink: u32) {
    let dot = (cell.width / 11).max(1);
    let area = cell.centered(3 * dot, 3 * dot);
    if cell.width >= 10 {
        image.blend(area.inset(-(dot + 1) / 2, -(dot + 1) / 2).within(clip), opposite(ink), 170);
    }
    for place in (0..9).filter(|place| mark >> (8 - place) & 1 != 0) {
        image.fill(Rect::new(area.x + place % 3 * dot, area.y + place / 3 * dot, dot, dot).within(clip), ink);
    }
}

/// Gives a mark to each object that another differs from in colour alone. Equal sprites get equal marks,
/// so that what an author has hidden stays hidden.
fn marks(game: &Game) -> Vec<Option<u16>> {
    let mut by_shape: FxHashMap<Vec<u8>, Vec<&Sprite>> = FxHashMap::default();
    for sprite in game.objects.iter().map(sprite_of) {
        let alike = by_shape.entry(shape(sprite)).or_default();
        if alike.iter().all(|other| other.pixels().ne(sprite.pixels())) {
            alike.push(sprite);
        }
    }
    let ground = game.background.map(|ground| sprite_of(game.object(ground)));
    let mark = |sprite: &Sprite| {
        let alike = by_shape
            .get(&shape(sprite))
            .filter(|alike| alike.len() > 1 && ground.is_none_or(|ground| ground.pixels().ne(sprite.pixels())))?;
        let place = alike.iter().position(|other| other.pixels().eq(sprite.pixels()))?;
        Some(MARKS.get(place).copied().unwrap_or((place * 37 % 512) as u16))
    };
    game.objects.iter().map(|object| mark(sprite_of(object))).collect()
}

/// A sprite with its colours numbered in order of appearance.
fn shape(sprite: &Sprite) -> Vec<u8> {
    let mut seen = vec![None];
    let mut number = |dot| {
        seen.iter().position(|&known| known == dot).unwrap_or_else(|| {
            seen.push(dot);
            seen.len() - 1
        })
    };
    sprite.pixels().map(|dot| number(dot) as u8).collect()
}

fn sprite_of(object: &crate::game::Object) -> &Sprite {
    static BLANK: Sprite =
        Sprite { width: 0, height: 0, offset: (0.0, 0.0), cell: (1, 1), dots: Vec::new(), colors: Vec::new() };
    if let crate::game::Art::Sprite(sprite) = &object.art { sprite } else { &BLANK }
}
