//! Paints a board.

use std::ops::Range;

use super::image::Image;
use super::look::Look;
use super::{Floating, Picture, Placement, Rect};
use crate::game::ObjectId;

const GHOST_OPACITY: u8 = 120;

/// Paints every pixel of the placement's `clip`, as `Picture::stamps` lists them.
pub(super) fn paint(image: &mut Image, picture: &Picture, placement: &Placement, look: &Look) {
    if look.stays_in_cells {
        copy_cells(image, picture, placement, look);
        paint_each(image, &picture.floating, placement, look);
    } else {
        image.fill(placement.clip, look.background());
        paint_each(image, &picture.stamps(), placement, look);
    }
}

fn paint_each(image: &mut Image, stamps: &[Floating], placement: &Placement, look: &Look) {
    let size = placement.cell.1;
    for stamp in stamps {
        let pixels = |cells: f32| (cells * size as f32).round() as i32;
        let (x, y) = (placement.corner.0 + pixels(stamp.at.0), placement.corner.1 + pixels(stamp.at.1));
        let opacity = if stamp.ghostly { GHOST_OPACITY } else { u8::MAX };
        look.paint(image, stamp.object, Rect::new(x, y, size, size), placement.clip, opacity);
    }
}

/// The shortcut for sprites that keep to their cells: each different cell is painted once, and then copied.
fn copy_cells(image: &mut Image, picture: &Picture, placement: &Placement, look: &Look) {
    let (size, clip) = (placement.cell.1, placement.clip.within(image.area()));
    let Some((columns, rows)) = cells_in(clip, placement, picture) else { return };
    let mut atlas = Atlas::new(size as usize, picture, look);
    let mut starts = Vec::new();
    for y in rows {
        let row = &picture.cells[(y - picture.rows.start) * picture.columns.len()..];
        let tiles = &row[columns.start - picture.columns.start..][..columns.len()];
        starts.clear();
        starts.extend(tiles.iter().map(|&tile| atlas.start_of(tile as usize, picture, look)));
        let whole = Rect { width: size * columns.len() as i32, ..placement.area_of(columns.start, y) };
        let area = whole.within(clip);
        for (line, pixels) in ((area.y - whole.y) as usize..).zip(image.rows(area)) {
            atlas.copy_line(pixels, &starts, line, (area.x - whole.x) as usize);
        }
    }
}

/// The picture's columns and rows that show in `clip`, if any do.
fn cells_in(clip: Rect, placement: &Placement, picture: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let (first, last) = (placement.cell_at(clip.x, clip.y)?, placement.cell_at(clip.right() - 1, clip.bottom() - 1)?);
    let columns = first.0.max(picture.columns.start)..picture.columns.end.min(last.0 + 1);
    let rows = first.1.max(picture.rows.start)..picture.rows.end.min(last.1 + 1);
    (!clip.is_empty() && !columns.is_empty()).then_some((columns, rows))
}

/// The cells that have been painted, one after another.
struct Atlas {
    size: usize,
    /// Each line that it holds stands for so many equal ones.
    scale: usize,
    pixels: Vec<u32>,
    /// By place in `Picture::tiles`.
    starts: Vec<Option<usize>>,
}

impl Atlas {
    fn new(size: usize, picture: &Picture, look: &Look) -> Self {
        let sprite = look.game.presentation.cell.0;
        let scale = if look.enlarges && size.is_multiple_of(sprite) { size / sprite } else { 1 };
        Self { size, scale, pixels: Vec::new(), starts: vec![None; picture.tiles.len()] }
    }

    fn start_of(&mut self, index: usize, picture: &Picture, look: &Look) -> usize {
        *self.starts[index].get_or_insert_with(|| {
            let start = self.pixels.len();
            let small = tile(look, &picture.tiles[index], self.size / self.scale).pixels;
            match self.scale {
                1 => self.pixels.extend(small),
                scale => small.into_iter().for_each(|dot| self.pixels.resize(self.pixels.len() + scale, dot)),
            }
            start
        })
    }

    /// Fills `pixels` with one line of a row of cells, less the first `skipped` pixels of the first.
    fn copy_line(&self, pixels: &mut [u32], starts: &[usize], line: usize, skipped: usize) {
        let (size, from) = (self.size, &self.pixels[line / self.scale * self.size..]);
        let (first, rest) = pixels.split_at_mut((size - skipped).min(pixels.len()));
        first.copy_from_slice(&from[starts[0] + skipped..][..first.len()]);
        let (middle, last) = rest.split_at_mut(rest.len() / size * size);
        last.copy_from_slice(&from[starts[starts.len() - 1]..][..last.len()]);
        // Small cells are many, and a copy whose length is a constant needs no call.
        match size {
            5 => copy_pieces(middle, from, &starts[1..], 5),
            10 => copy_pieces(middle, from, &starts[1..], 10),
            _ => copy_pieces(middle, from, &starts[1..], size),
        }
    }
}

#[inline(always)]
fn copy_pieces(pixels: &mut [u32], from: &[u32], starts: &[usize], size: usize) {
    for (piece, &start) in pixels.chunks_exact_mut(size).zip(starts) {
        piece.copy_from_slice(&from[start..start + size]);
    }
}

/// One cell, `size` pixels square. At a small size that is no whole scale, as in a thumbnail, it is a reduced copy.
pub(super) fn tile(look: &Look, objects: &[ObjectId], size: usize) -> Image {
    let sprite = look.game.presentation.cell.0;
    let whole = if size >= 3 * sprite { size } else { size.next_multiple_of(sprite) };
    let mut tile = Image { width: whole, height: whole, pixels: vec![look.background(); whole * whole] };
    let area = tile.area();
    for &object in objects {
        look.paint(&mut tile, object, area, area, u8::MAX);
    }
    if whole == size { tile } else { tile.resampled(size) }
}
