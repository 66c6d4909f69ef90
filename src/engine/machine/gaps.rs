//! Matches the segments on either side of an ellipsis as whole masks, on a board of one block.

use super::Machine;
use crate::bits::{BLOCK_BITS, Block, Lanes};
use crate::bytecode::{RuleCode, Shortcut};
use crate::game::Direction;

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn has_whole_gaps(&self) -> bool {
        !WIDE && self.allows(Shortcut::WholeGaps)
    }

    /// Drops from `Found` each anchor that is part of no match of its row. False if a row is left with none.
    #[inline(never)]
    pub(super) fn pair_across_gaps(&mut self, rule: &RuleCode) -> bool {
        outlined!(self, {
            Shortcut::WholeGaps.taken();
            let segments = &self.program.code.segments[rule.segments];
            let backwards = matches!(rule.direction, Direction::Up | Direction::Left);
            let mut pair = |later: usize| {
                let (low, high) = if backwards { (later, later - 1) } else { (later - 1, later) };
                self.pair(rule.direction.is_vertical(), low, segments[low].length as usize, high)
            };
            for later in (1..segments.len()).filter(|&index| segments[index].after_gap) {
                // What the third segment drops from the second may leave the first without partners.
                if !pair(later) || segments[later - 1].after_gap && !pair(later - 1) {
                    return false;
                }
            }
            true
        })
    }

    /// Keeps the anchors of two segments that have one of the other's in line, `high` beyond the `length` cells of `low`.
    #[inline(never)]
    fn pair(&mut self, vertical: bool, low: usize, length: usize, high: usize) -> bool {
        outlined!(self, {
            let (lanes, anchors) = (self.lanes, &mut self.core.scratch.found.anchors);
            let strides = &self.layout.strides[usize::from(vertical)];
            let Some(step) = strides.first() else { return false };
            let span = (length - 1) * step.bits;
            let (low_ends, highs) = (lanes.load(&anchors[low].mask).rotate(span), lanes.load(&anchors[high].mask));
            // The cells after an end of `low`, and those before an anchor of `high`. Each stride doubles their reach.
            let mut after = low_ends.rotate(step.bits) & lanes.load(&step.ends);
            let mut before = (highs & lanes.load(&step.ends)).rotate(BLOCK_BITS - step.bits);
            for stride in strides {
                let ends = lanes.load(&stride.ends);
                after = after | after.rotate(stride.bits) & ends;
                before = before | (before & ends).rotate(BLOCK_BITS - stride.bits);
            }
            anchors[low].mask = (low_ends & before).rotate((BLOCK_BITS - span) % BLOCK_BITS).chunk();
            anchors[high].mask = (highs & after).chunk();
            highs.meets(after)
        })
    }
}
