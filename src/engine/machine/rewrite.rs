//! Runs a segment's effects.

use super::Machine;
use crate::bits::{BLOCK_BITS, Block, Lanes, Part};
use crate::bytecode::Segment;

/// A mask laid over the board's blocks. On a wide board it straddles two.
struct Laid<B> {
    block: isize,
    low: B,
    high: B,
}

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    fn lay(&self, mask: L::Block, at: isize) -> Laid<L::Block> {
        let shift = at.rem_euclid(BLOCK_BITS as isize) as usize;
        let turned = mask.rotate(shift);
        if !WIDE {
            // Every anchor fits, so nothing has come round the end.
            return Laid { block: 0, low: turned, high: self.lanes.empty() };
        }
        let low = turned & self.lanes.upwards(shift);
        Laid { block: at.div_euclid(BLOCK_BITS as isize), low, high: turned.without(low) }
    }

    /// Rewrites all the anchors in `mask`, which starts at the cell `base`. Returns whether the board changed.
    #[inline(always)]
    pub(super) fn rewrite(&mut self, segment: &Segment, base: isize, mask: L::Block) -> bool {
        let code = &self.program.code;
        let mut changed = false;
        for clear in &code.clear[segment.clear] {
            let Laid { block, low, high } = self.lay(mask, base + clear.offset as isize);
            if !WIDE || !low.is_empty() {
                for plane in self.present(clear.planes).members() {
                    changed |= self.remove(plane, block as usize, low);
                }
            }
            if WIDE && !high.is_empty() {
                for plane in self.present(clear.planes).members() {
                    changed |= self.remove(plane, (block + 1) as usize, high);
                }
            }
        }
        for set in &code.set[segment.set] {
            let Laid { block, low, high } = self.lay(mask, base + set.offset as isize);
            if !WIDE || !low.is_empty() {
                changed |= self.add(set.plane as usize, block as usize, low);
            }
            if WIDE && !high.is_empty() {
                changed |= self.add(set.plane as usize, (block + 1) as usize, high);
            }
        }
        changed
    }

    /// Rewrites one anchor, draws and marks included.
    #[inline(never)]
    pub(super) fn rewrite_one(&mut self, segment: &Segment, anchor: usize) -> bool {
        self.core.work += 2;
        outlined!(self, self.rewrite_cells(segment, anchor))
    }

    #[inline(always)]
    fn rewrite_cells(&mut self, segment: &Segment, anchor: usize) -> bool {
        let code = &self.program.code;
        let mut changed = false;
        for clear in &code.clear[segment.clear] {
            changed |= self.clear_cell(clear.planes, anchor + clear.offset as usize);
        }
        for set in &code.set[segment.set] {
            changed |= self.add_cell(set.plane as usize, anchor + set.offset as usize);
        }
        for draw in &code.draw[segment.draw] {
            changed |= self.rewrite_at_random(draw, anchor + draw.offset as usize);
        }
        for mark in &code.mark[segment.mark] {
            changed |= self.core.marks.put(self.layout, mark, anchor + mark.offset as usize);
        }
        changed
    }

    #[inline(always)]
    pub(super) fn clear_cell(&mut self, planes: Part, cell: usize) -> bool {
        let mut changed = false;
        for plane in self.present(planes).members() {
            changed |= self.bit(plane, cell) && self.remove_cell(plane, cell);
        }
        changed
    }
}
