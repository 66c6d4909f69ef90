//! Keeps the plane of the cells within `local_radius` of the player. Rules test it like any other.

use std::ops::Range;

use super::Machine;
use crate::bits::{BLOCK_BITS, Chunk, Lanes, Part, set_bits};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    pub(super) fn lay_radius(&mut self) {
        let (Some(plane), Some(radius)) = (self.layout.near, self.game.prelude.local_radius) else { return };
        let centre = self.first_player().filter(|_| radius >= 0);
        self.observe(|observer, _| observer.radius_laid(centre));
        if std::mem::replace(&mut self.core.near, centre) == centre {
            return;
        }
        let (plane, radius, width) = (plane as usize, radius as usize, self.layout.width);
        let around = |at: usize, side: usize| at.saturating_sub(radius)..side.min(at + radius + 1);
        outlined!(self, {
            self.empty_planes(&[Part::of(plane)]);
            let Some((x, y)) = centre else { return };
            let (columns, rows) = (around(x, width), around(y, self.layout.height));
            for block in rows.start * width / BLOCK_BITS..(rows.end * width).div_ceil(BLOCK_BITS) {
                self.add(plane, block, self.lanes.load(&box_in_block(&columns, &rows, width, block)));
            }
        });
    }
}

fn box_in_block(columns: &Range<usize>, rows: &Range<usize>, width: usize, block: usize) -> Chunk {
    let (first, end) = (block * BLOCK_BITS, (block + 1) * BLOCK_BITS);
    let mut cells = Chunk::default();
    for y in rows.start.max(first / width)..rows.end.min(end.div_ceil(width)) {
        let place = |x: usize| (y * width + x).clamp(first, end) - first;
        if place(columns.start) < place(columns.end) {
            set_bits(&mut cells.0, place(columns.start)..place(columns.end));
        }
    }
    cells
}
