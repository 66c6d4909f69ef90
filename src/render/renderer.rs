//! From a scene or a picture to pixels.

use std::sync::Arc;

use super::font::Font;
use super::image::pack;
use super::look::Look;
use super::{Colors, Image, Item, Picture, Rect, Scene, board, icon};
use crate::game::{Game, Level};

/// Draws scenes, and keeps what speeds up the next one.
#[derive(Default)]
pub(crate) struct Renderer {
    pub(super) image: Image,
    font: Font,
    look: Option<Look>,
}

impl Renderer {
    #[cfg(feature = "page")]
    pub(crate) fn with_font(font: Font) -> Self {
        Self { font, ..Self::default() }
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
            Item::Board { ref picture, ref placement, colors } => {
                let look = self.look.take().filter(|look| look.is_for(&picture.game, colors));
                let look = self.look.insert(look.unwrap_or_else(|| Look::new(&picture.game, colors)));
                board::paint(image, picture, placement, look);
            }
        }
    }
}

/// The width and height of `picture` at `scale` pixels to a dot.
pub(crate) fn size(picture: &Picture, scale: usize) -> (usize, usize) {
    let cell = picture.game.presentation.cell.0.saturating_mul(scale);
    (picture.size.0.saturating_mul(cell), picture.size.1.saturating_mul(cell))
}

/// A viewport alone, at `scale` pixels to a dot.
pub(crate) fn picture(picture: &Picture, scale: usize) -> Image {
    let (width, height) = size(picture, scale);
    let mut image = Image { width, height, pixels: vec![pack(picture.game.prelude.settings.paper()); width * height] };
    let cell = (picture.game.presentation.cell.0 * scale) as i32;
    let placement = picture.place(image.area(), (cell, cell));
    board::paint(&mut image, picture, &placement, &Look::new(&picture.game, Colors::Normal));
    image
}

/// A whole level as drawn, at `scale` pixels to a dot.
pub(crate) fn level(game: &Arc<Game>, level: &Level, scale: usize) -> Image {
    picture(&Picture::of_level(game, level), scale)
}
