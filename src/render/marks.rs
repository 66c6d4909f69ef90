//! Outlines and marks, which tell objects apart without hue.

use rustc_hash::FxHashMap;

use super::Rect;
use super::image::{Image, opposite};
use crate::game::{Direction, Game, Rgba, Sprite};

/// Three rows of three dots, an octal digit to a row.
const MARKS: [u16; 16] =
    [0o272, 0o525, 0o757, 0o070, 0o222, 0o124, 0o421, 0o020, 0o722, 0o447, 0o707, 0o555, 0o557, 0o250, 0o505, 0o777];

/// The sides of a dot that have no dot beside them.
pub(super) fn open_edges(
    sprite: &Sprite,
    at: (usize, usize),
    area: Rect,
    thickness: i32,
) -> impl Iterator<Item = Rect> {
    let is_painted = move |direction: Direction| {
        let (right, down) = direction.delta();
        sprite.color_at(at.0.wrapping_add_signed(right), at.1.wrapping_add_signed(down)).is_some()
    };
    let sides = Direction::ALL.into_iter().zip([Rect::cut_top, Rect::cut_bottom, Rect::cut_left, Rect::cut_right]);
    sides.filter(move |&(direction, _)| !is_painted(direction)).map(move |(_, cut)| cut(&mut { area }, thickness))
}

pub(super) fn paint_mark(image: &mut Image, mark: u16, cell: Rect, clip: Rect, ink: u32) {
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
pub(super) fn marks(game: &Game) -> Vec<Option<u16>> {
    let palette = &game.prelude.settings.palette;
    let shades = |sprite: &Sprite| -> Shades { sprite.pixels().map(|dot| Some(palette.rgba(dot?))).collect() };
    let mut by_shape: FxHashMap<Vec<u8>, Vec<Shades>> = FxHashMap::default();
    for sprite in game.objects.iter().filter_map(|object| object.art.sprite()).map(shades) {
        let alike = by_shape.entry(shape(&sprite)).or_default();
        if !alike.contains(&sprite) {
            alike.push(sprite);
        }
    }
    let ground = game.background.and_then(|ground| game.object(ground).art.sprite()).map(shades);
    let mark = |sprite: Shades| {
        let alike =
            by_shape.get(&shape(&sprite)).filter(|alike| alike.len() > 1 && ground.as_ref() != Some(&sprite))?;
        let place = alike.iter().position(|other| *other == sprite)?;
        Some(MARKS.get(place).copied().unwrap_or((place * 37 % 512) as u16))
    };
    game.objects.iter().map(|object| mark(shades(object.art.sprite()?))).collect()
}

/// A sprite's dots.
type Shades = Vec<Option<Rgba>>;

/// A sprite with its colours numbered in order of appearance.
fn shape(sprite: &Shades) -> Vec<u8> {
    let mut seen = vec![None];
    let mut number = |dot| {
        seen.iter().position(|&known| known == dot).unwrap_or_else(|| {
            seen.push(dot);
            seen.len() - 1
        })
    };
    sprite.iter().map(|&dot| number(dot) as u8).collect()
}
