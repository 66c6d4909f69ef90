//! Paints a board.

use std::ops::Range;

use super::budget::Budget;
use super::image::Image;
use super::look::{Look, Target};
use super::{Picture, Placement, Rect, Stamp, stamps};
use crate::game::{ObjectId, Pose};

/// Paints every pixel of the placement's `clip`.
pub(super) fn paint(image: &mut Image, picture: &Picture, placement: &Placement, look: &Look) {
    let clip = placement.clip.within(image.area());
    let budget = &Budget::new(clip.pixels());
    let paint_each = |image: &mut Image, stamps: &mut dyn Iterator<Item = Stamp>, clip: Rect| {
        for Stamp { object, cell: (x, y), pose } in stamps.take_while(|_| !budget.is_spent()) {
            look.paint(image, object, Target { cell: placement.area_of(x, y), clip, pose, budget });
        }
    };
    let (area, cells) = if look.stays_in_cells {
        copy_cells(image, picture, placement, look, budget);
        let area =
            picture.posed.iter().map(|stamp| reach(stamp, placement, clip)).reduce(Rect::union).unwrap_or_default();
        (area, cells_in(area, placement, picture))
    } else {
        (clip, Some((picture.columns.clone(), picture.rows.clone())))
    };
    if let Some(cells) = cells {
        image.fill(area, look.background());
        paint_each(image, &mut stamps::in_order(picture, cells, look.stays_in_cells), area);
    }
    paint_each(image, &mut picture.floating.iter().copied(), clip);
}

/// The part of `clip` that a posed object may touch, if at rest it keeps to its cell.
fn reach(&Stamp { cell: (x, y), pose, .. }: &Stamp, placement: &Placement, clip: Rect) -> Rect {
    let (cell, zoom) = (placement.area_of(x, y), pose.zoom.abs().max(1.0));
    let margin =
        if pose.zoom == 1.0 && pose.turn.is_none() { 1.0 } else { 2.0 * zoom * cell.width.max(cell.height) as f32 };
    let span = |start: i32, size: i32, offset: f32, from: i32, to: i32| {
        let edge = |pixels: f32| ((start as f32 + offset * size as f32 + pixels) as i32).clamp(from, to);
        (edge(-margin), edge(size as f32 + margin))
    };
    let (left, right) = span(cell.x, cell.width, pose.offset.0, clip.x, clip.right());
    let (top, bottom) = span(cell.y, cell.height, pose.offset.1, clip.y, clip.bottom());
    Rect::new(left, top, right - left, bottom - top)
}

/// The shortcut for sprites that keep to their cells: each different cell is painted once, and then copied.
fn copy_cells(image: &mut Image, picture: &Picture, placement: &Placement, look: &Look, budget: &Budget) {
    let (width, clip) = (placement.cell.0, placement.clip.within(image.area()));
    let Some((columns, rows)) = cells_in(clip, placement, picture) else { return };
    let mut atlas = Atlas::new((width as usize, placement.cell.1 as usize), picture, look);
    let mut starts = Vec::new();
    for y in rows {
        let row = &picture.cells[(y - picture.rows.start) * picture.columns.len()..];
        let tiles = &row[columns.start - picture.columns.start..][..columns.len()];
        starts.clear();
        starts.extend(tiles.iter().map(|&tile| atlas.start_of(tile as usize, picture, look, budget)));
        let whole = Rect { width: width * columns.len() as i32, ..placement.area_of(columns.start, y) };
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
    size: (usize, usize),
    /// Each line that it holds stands for so many equal ones.
    scale: usize,
    pixels: Vec<u32>,
    /// By place in `Picture::tiles`.
    starts: Vec<Option<usize>>,
}

impl Atlas {
    fn new(size: (usize, usize), picture: &Picture, look: &Look) -> Self {
        let (dots, scale) = (look.game.presentation.cell, size.0 / look.game.presentation.cell.0);
        let scale = if look.enlarges && size == (scale * dots.0, scale * dots.1) { scale } else { 1 };
        Self { size, scale, pixels: Vec::new(), starts: vec![None; picture.tiles.len()] }
    }

    fn start_of(&mut self, index: usize, picture: &Picture, look: &Look, budget: &Budget) -> usize {
        *self.starts[index].get_or_insert_with(|| {
            let start = self.pixels.len();
            let small =
                tile(look, &picture.tiles[index], (self.size.0 / self.scale, self.size.1 / self.scale), budget).pixels;
            match self.scale {
                1 => self.pixels.extend(small),
                scale => small.into_iter().for_each(|dot| self.pixels.resize(self.pixels.len() + scale, dot)),
            }
            start
        })
    }

    /// Fills `pixels` with one line of a row of cells, less the first `skipped` pixels of the first.
    fn copy_line(&self, pixels: &mut [u32], starts: &[usize], line: usize, skipped: usize) {
        let (size, from) = (self.size.0, &self.pixels[line / self.scale * self.size.0..]);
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

/// One cell. At a small size that is no whole scale, as in a thumbnail, it is a reduced copy.
pub(super) fn tile(look: &Look, objects: &[ObjectId], size: (usize, usize), budget: &Budget) -> Image {
    let dots = look.game.presentation.cell;
    let scale = size.0.div_ceil(dots.0);
    let (width, height) = if size.0 >= 3 * dots.0 { size } else { (scale * dots.0, scale * dots.1) };
    let mut tile = Image { width, height, pixels: vec![look.background(); width * height] };
    let cell = tile.area();
    for &object in objects {
        look.paint(&mut tile, object, Target { cell, clip: cell, pose: Pose::REST, budget });
    }
    if (width, height) == size { tile } else { tile.resampled(size) }
}
