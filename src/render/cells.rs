//! A scene as the characters of a terminal: half blocks for pixels, with letters laid over them.

use rustc_hash::FxHashMap;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_width::UnicodeWidthChar;

use super::budget::Budget;
use super::image::{Image, brightness, mix, opposite, pack, unpack};
use super::look::Look;
use super::renderer::look_for;
use super::{Item, Picture, Placement, Rect, Renderer, Scene, board, icon};
use crate::game::{Art, ObjectId, Objects, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextCell {
    /// Never a control character, and one column wide unless the next cell is `None`, which it then covers.
    pub(crate) glyph: Option<char>,
    pub(crate) color: Rgb,
    pub(crate) background: Rgb,
}

/// The characters that stand in front of the pixels, each with its colour.
struct Letters {
    columns: i32,
    cells: Vec<Option<(char, u32)>>,
}

impl Letters {
    /// The character that holds a pixel.
    fn at(&mut self, x: i32, y: i32) -> Option<&mut Option<(char, u32)>> {
        let inside = (0..self.columns).contains(&x) && y >= 0;
        self.cells.get_mut(inside.then(|| (y / 2 * self.columns + x) as usize)?)
    }

    fn put(&mut self, x: i32, y: i32, glyph: char, color: u32) {
        if let Some(cell) = self.at(x, y) {
            *cell = Some((glyph, color));
        }
    }

    /// Lays a colour over the letters in an area, which removes them if it is opaque.
    fn cover(&mut self, area: Rect, over: u32, opacity: u8) {
        for y in (area.y..area.bottom()).filter(|&y| y == area.y || y % 2 == 0) {
            for x in area.x..area.right() {
                if let Some(cell) = self.at(x, y) {
                    *cell = cell.filter(|_| opacity < u8::MAX).map(|(glyph, color)| (glyph, mix(color, over, opacity)));
                }
            }
        }
    }

    fn border(&mut self, area: Rect, color: u32) {
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for x in area.x..right {
            self.put(x, area.y, '─', color);
            self.put(x, bottom, '─', color);
        }
        for y in area.y..bottom {
            self.put(area.x, y, '│', color);
            self.put(right, y, '│', color);
        }
        for (x, y, corner) in [(area.x, area.y, '╭'), (right, area.y, '╮'), (area.x, bottom, '╰'), (right, bottom, '╯')]
        {
            self.put(x, y, corner, color);
        }
    }
}

impl Renderer {
    /// A scene made for `Surface::Cells`, as rows of characters.
    pub(crate) fn cells(&mut self, scene: &Scene) -> Vec<Vec<TextCell>> {
        let (columns, rows) = (scene.width as usize, scene.height as usize / 2);
        let mut letters = Letters { columns: scene.width, cells: vec![None; columns * rows] };
        self.image.resize(columns, 2 * rows);
        self.image.pixels.fill(pack(scene.background));
        for item in &scene.items {
            self.lay(item, &mut letters);
        }
        let row = |row: usize| {
            let (upper, lower) = self.image.pixels[2 * row * columns..][..2 * columns].split_at(columns);
            text_row(&letters.cells[row * columns..][..columns], upper, lower)
        };
        (0..rows).map(row).collect()
    }

    fn lay(&mut self, item: &Item, letters: &mut Letters) {
        match *item {
            Item::Text { x, y, color, ref text, .. } => {
                (x..).zip(text.chars()).for_each(|(x, glyph)| letters.put(x, y, glyph, pack(color)));
            }
            Item::Icon { area, color, icon } => {
                let middle = area.centered(1, 1);
                letters.put(middle.x, middle.y, icon::glyph(icon), pack(color));
            }
            Item::Panel { area, color, border, .. } => {
                self.image.fill(area, pack(color));
                letters.cover(area, 0, u8::MAX);
                if area.height >= 6 {
                    letters.border(area, pack(border));
                }
            }
            Item::Fill { area, color, opacity } => {
                self.paint(item);
                letters.cover(area, pack(color), opacity);
            }
            Item::Board { ref picture, ref placement, colors } if placement.lettered => {
                let look = look_for(&mut self.look, &picture.game, colors, &self.outlines);
                look.recolor(picture.palette, picture.paper);
                letter_board(&mut self.image, picture, placement, look, letters);
            }
            Item::Board { .. } | Item::Frame { .. } | Item::Lettering { .. } => self.paint(item),
        }
    }
}

fn letter_board(image: &mut Image, picture: &Picture, placement: &Placement, look: &Look, letters: &mut Letters) {
    let mut tiles = vec![None; picture.tiles.len()];
    // A letter cannot move by less than a cell, so what is in motion shows where it belongs.
    let mut posed: FxHashMap<(usize, usize), Objects> = FxHashMap::default();
    picture.posed.iter().for_each(|stamp| posed.entry(stamp.cell).or_default().push(stamp.object));
    for (x, y, tile) in picture.each_cell() {
        let area = placement.area_of(x, y).within(placement.clip);
        if !area.is_empty() {
            let (glyph, color, background) = match posed.remove(&(x, y)) {
                Some(mut objects) => {
                    objects.extend_from_slice(&picture.tiles[tile]);
                    objects.sort_unstable();
                    letter(look, &objects)
                }
                None => *tiles[tile].get_or_insert_with(|| letter(look, &picture.tiles[tile])),
            };
            image.fill(area, background);
            letters.put(area.x, area.y, glyph, color);
        }
    }
}

/// The character for a cell, its colour and its background. It is a text sprite's one character, the legend's own in
/// upper case, or else the top object's initial in lower case. The player's is black on white, to be found at a glance.
fn letter(look: &Look, objects: &[ObjectId]) -> (char, u32, u32) {
    let game = &look.game;
    let showing = |objects: &[ObjectId]| -> Vec<ObjectId> {
        let shows = |&object: &ObjectId| Some(object) != game.background && look.average_color(object).is_some();
        objects.iter().copied().filter(shows).collect()
    };
    let background = board::tile(look, objects, (1, 1), &Budget::small()).pixels[0];
    let shown = showing(objects);
    let Some(&top) = shown.last() else { return (' ', background, background) };
    let in_legend = |wanted: &[ObjectId]| {
        let fits =
            |(glyph, objects): &&(char, _)| glyph.width() == Some(1) && showing(AsRef::as_ref(objects)) == wanted;
        game.glyphs.iter().find(fits).map(|&(glyph, _)| glyph.to_ascii_uppercase())
    };
    let written = if let Art::Text(text) = &game.object(top).art { Some(text.text.trim()) } else { None };
    let written = written.and_then(|text| text.parse::<char>().ok()).filter(|glyph| glyph.width() == Some(1));
    let glyph =
        written.or_else(|| in_legend(&shown)).or_else(|| in_legend(&[top])).or(game.object(top).name.chars().next());
    if shown.iter().any(|object| game.player.objects.contains(object)) {
        return (glyph.unwrap_or('?'), 0, 0xffffff);
    }
    let own = look.average_color(top).unwrap_or_default();
    let color = if brightness(own).abs_diff(brightness(background)) > 90 { own } else { opposite(background) };
    (glyph.unwrap_or('?'), color, background)
}

fn text_row(letters: &[Option<(char, u32)>], upper: &[u32], lower: &[u32]) -> Vec<TextCell> {
    let mut covered = false;
    let cell = |x: usize| {
        let (glyph, color, background) = match letters[x] {
            Some((glyph, color)) => (glyph, color, mix(upper[x], lower[x], 128)),
            None if upper[x] == lower[x] => (' ', upper[x], upper[x]),
            None => ('▀', upper[x], lower[x]),
        };
        let has_room = letters.get(x + 1).is_some_and(|next| next.is_none_or(|(next, _)| next == ' '));
        let glyph = (!covered).then(|| harmless(glyph, has_room));
        covered = glyph.and_then(UnicodeWidthChar::width) == Some(2);
        TextCell { glyph, color: unpack(color), background: unpack(background) }
    };
    (0..letters.len()).map(cell).collect()
}

/// A character that moves the cursor by just the columns that it has been given.
fn harmless(glyph: char, has_room: bool) -> char {
    match glyph.width() {
        _ if glyph.is_whitespace() || get_general_category(glyph) == GeneralCategory::Format => ' ',
        Some(1) => glyph,
        Some(2) if has_room => glyph,
        Some(0) => ' ',
        _ => '\u{fffd}',
    }
}
