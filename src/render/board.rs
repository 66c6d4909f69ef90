//! Paints a board: each different cell once, then copies of it.

use super::image::Image;
use super::look::Look;
use crate::game::ObjectId;
use crate::play::{Picture, Placement, Rect};

const GHOST_OPACITY: u8 = 120;

/// Paints every pixel of the placement's `clip`.
pub(super) fn paint(image: &mut Image, picture: &Picture, placement: &Placement, look: &Look) {
    let (size, clip) = (placement.cell.1, placement.clip);
    let mut tiles: Vec<Option<Image>> = vec![None; picture.tiles.len()];
    for (x, y, index) in picture.each_cell() {
        let area = placement.area_of(x, y);
        if !area.within(clip).is_empty() {
            let tile = tiles[index].get_or_insert_with(|| tile(look, &picture.tiles[index], size as usize));
            image.copy(tile, (area.x, area.y), clip.within(area));
        }
    }
    for floating in &picture.floating {
        let pixels = |cells: f32| (cells * size as f32).round() as i32;
        let (x, y) = (placement.corner.0 + pixels(floating.at.0), placement.corner.1 + pixels(floating.at.1));
        let opacity = if floating.ghostly { GHOST_OPACITY } else { u8::MAX };
        look.paint(image, floating.object, Rect::new(x, y, size, size), clip, opacity);
    }
}

/// One cell, `size` pixels square. At a size that is no whole scale, as in a thumbnail, it is a reduced copy.
pub(super) fn tile(look: &Look, objects: &[ObjectId], size: usize) -> Image {
    let whole = size.next_multiple_of(look.game.prelude.sprite_size);
    let mut tile = Image { width: whole, height: whole, pixels: vec![look.background(); whole * whole] };
    let area = tile.area();
    for &object in objects {
        look.paint(&mut tile, object, area, area, u8::MAX);
    }
    if whole == size { tile } else { tile.resampled(size) }
}
