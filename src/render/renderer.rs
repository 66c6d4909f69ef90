//! From a scene or a picture to pixels.

use std::sync::Arc;

use tiny_skia::Transform;

use super::budget::Budget;
use super::font::Font;
use super::image::pack;
use super::look::Look;
use super::{Colors, Image, Item, Outlines, Picture, Rect, Scene, bitmap, board, icon};
use crate::game::{Game, Level};

/// Draws scenes, and keeps what speeds up the next one.
#[derive(Default)]
pub(crate) struct Renderer {
    pub(super) image: Image,
    font: Font,
    pub(super) outlines: Outlines,
    pub(super) look: Option<Look>,
}

impl Renderer {
    #[cfg(feature = "page")]
    pub(crate) fn with_fonts(font: Font, outlines: Outlines) -> Self {
        Self { font, outlines, ..Self::default() }
    }

    /// The whole surface.
    pub(crate) fn draw(&mut self, scene: &Scene) -> &Image {
        // A board paints every pixel of its own, and is most of most scenes.
        let covered = match scene.items.first() {
            Some(Item::Board { placement, .. }) => placement.clip,
            _ => Rect::default(),
        };
        self.image.resize(scene.width as usize, scene.height as usize);
        self.image.fill_around(covered, pack(scene.background));
        for item in &scene.items {
            self.paint(item);
        }
        &self.image
    }

    pub(super) fn paint(&mut self, item: &Item) {
        let image = &mut self.image;
        match *item {
            Item::Fill { area, color, opacity } => image.blend(area, pack(color), opacity),
            Item::Frame { area, color, thickness } => image.frame(area, pack(color), thickness),
            Item::Panel { area, color, border, thickness } => image.panel(area, pack(color), pack(border), thickness),
            Item::Text { x, y, scale, color, ref text } => self.font.write(image, (x, y), scale, pack(color), text),
            Item::Icon { area, color, icon } => icon::paint(image, area, pack(color), icon),
            Item::Lettering { area, align, pitch, color, ref text, ref game } => {
                let colors = self.look.as_ref().map_or(Colors::Normal, Look::colors);
                let look = look_for(&mut self.look, game, colors, &self.outlines);
                let Some(line) = look.vectors.get_mut().line(text, pitch, area.width, color) else { return };
                // It has a margin of a quarter of its height at each end.
                let (width, height) = (line.width() as i32, line.height() as i32);
                let x = area.x + ((area.width - width + height / 2) as f32 * align) as i32 - height / 4;
                let placing = Transform::from_translate(x as f32, (area.y + (area.height - height) / 2) as f32);
                bitmap::lay(image, &line, placing, image.area(), u8::MAX, &Budget::new(0));
            }
            Item::Board { ref picture, ref placement, colors } => {
                let look = look_for(&mut self.look, &picture.game, colors, &self.outlines);
                look.recolor(picture.palette, picture.paper);
                board::paint(image, picture, placement, look);
            }
        }
    }

    /// A viewport alone, at `scale` pixels to a dot.
    pub(crate) fn picture(&mut self, picture: &Picture, scale: usize) -> Image {
        let (width, height) = size(picture, scale);
        let mut image = Image { width, height, pixels: vec![pack(picture.paper); width * height] };
        let placement = picture.place(image.area(), picture.cell((picture.game.presentation.cell.0 * scale) as i32));
        let look = look_for(&mut self.look, &picture.game, Colors::Normal, &self.outlines);
        look.recolor(picture.palette, picture.paper);
        board::paint(&mut image, picture, &placement, look);
        image
    }
}

pub(super) fn look_for<'a>(
    kept: &'a mut Option<Look>,
    game: &Arc<Game>,
    colors: Colors,
    outlines: &Outlines,
) -> &'a mut Look {
    kept.take_if(|look| !look.is_for(game, colors));
    kept.get_or_insert_with(|| Look::new(game, colors, outlines.clone()))
}

/// The width and height of `picture` at `scale` pixels to a dot.
pub(crate) fn size(picture: &Picture, scale: usize) -> (usize, usize) {
    let (cell, side) =
        (picture.game.presentation.cell, |cells: usize, dots| cells.saturating_mul(dots).saturating_mul(scale));
    (side(picture.size.0, cell.0), side(picture.size.1, cell.1))
}

/// Like `Renderer::picture`, for a single one.
pub(crate) fn picture(picture: &Picture, scale: usize) -> Image {
    Renderer::default().picture(picture, scale)
}

/// A whole level as drawn, at `scale` pixels to a dot.
pub(crate) fn level(game: &Arc<Game>, level: &Level, scale: usize) -> Image {
    picture(&Picture::of_level(game, level), scale)
}
