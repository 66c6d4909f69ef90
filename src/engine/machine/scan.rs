//! Runs a segment's tests, to find its anchors.

use super::Machine;
use super::found::Anchors;
use crate::bits::{self, BLOCK_BITS, Block, Lanes, Part};
use crate::bytecode::{RuleCode, Segment, Shortcut};
use crate::engine::sleep::Trail;

/// The test whose planes have the fewest busy blocks. Only those blocks are scanned.
struct Seed<'a> {
    /// Either one plane or, if that is `None`, any of `planes`.
    plane: Option<usize>,
    planes: &'a [Part],
    offset: u32,
    blocks: u32,
}

/// Below this many blocks to scan, it is quicker to scan them than to read the trail.
const FEWEST_BLOCKS_FOR_LOCAL_SCAN: u32 = if cfg!(test) { 1 } else { 6 };
/// Reading this many writes of the trail costs about as much as scanning a block.
const WRITES_PER_BLOCK: u64 = if cfg!(test) { 100 } else { 4 };

impl<'a, L: Lanes, const WIDE: bool> Machine<'a, '_, L, WIDE> {
    #[inline(always)]
    fn window(&self, plane: usize, at: isize) -> L::Block {
        let bit = (plane * self.blocks() * BLOCK_BITS).wrapping_add_signed(at);
        self.lanes.window(bits::words(&self.core.board.chunks), bit)
    }

    /// The segment's anchors among the 256 cells from `base`. A window may run into another row or plane, but only
    /// for an anchor that does not fit.
    #[inline(always)]
    pub(super) fn test(&self, segment: &Segment, base: isize) -> L::Block {
        let code = &self.program.code;
        let mut mask = match WIDE {
            true => self.window(segment.fits as usize, base) & self.lanes.upwards((-base).max(0) as usize),
            false => self.block(segment.fits as usize, 0),
        };
        for has in &code.has[segment.has] {
            mask = mask & self.window(has.plane as usize, base + has.offset as isize);
        }
        if mask.is_empty() {
            return mask;
        }
        for any in &code.any[segment.any] {
            let mut some = self.lanes.empty();
            for &part in &code.parts[any.planes] {
                for plane in self.present(part).members() {
                    some = some | self.window(plane, base + any.offset as isize);
                }
            }
            mask = mask & some;
            if mask.is_empty() {
                return mask;
            }
        }
        for lacks in &code.lacks[segment.lacks] {
            for plane in self.present(lacks.planes).members() {
                mask = mask.without(self.window(plane, base + lacks.offset as isize));
            }
        }
        mask
    }

    /// Whether an anchor that was found earlier still passes.
    #[inline(always)]
    pub(super) fn retest(&self, segment: &Segment, anchor: usize) -> bool {
        let code = &self.program.code;
        let holds = |planes: Part, offset: u32| {
            self.present(planes).members().any(|plane| self.bit(plane, anchor + offset as usize))
        };
        code.has[segment.has].iter().all(|has| self.bit(has.plane as usize, anchor + has.offset as usize))
            && code.any[segment.any]
                .iter()
                .all(|any| code.parts[any.planes].iter().any(|&part| holds(part, any.offset)))
            && !code.lacks[segment.lacks].iter().any(|lacks| holds(lacks.planes, lacks.offset))
    }

    /// Fills `Found` for all of a rule's segments. False as soon as one has no anchor that could be in a match.
    #[inline(always)]
    pub(super) fn scan_rule(&mut self, rule: &RuleCode) -> bool {
        self.core.scratch.found.anchors.clear();
        self.core.scratch.found.ends.clear();
        for segment in &self.program.code.segments[rule.segments] {
            if !self.scan(segment) {
                return false;
            }
            let found = &mut self.core.scratch.found;
            found.ends.push(found.anchors.len());
        }
        !(rule.has_gaps && self.has_whole_gaps()) || self.pair_across_gaps(rule)
    }

    /// Adds a segment's anchors to `Found`, and says whether it has any.
    #[inline(always)]
    pub(super) fn scan(&mut self, segment: &Segment) -> bool {
        if WIDE { self.scan_wide(segment) } else { self.scan_at(segment, 0) }
    }

    #[inline(always)]
    fn scan_at(&mut self, segment: &Segment, base: isize) -> bool {
        let mask = self.test(segment, base);
        if !mask.is_empty() {
            self.core.scratch.found.anchors.push(Anchors { mask: mask.chunk(), base });
        }
        !mask.is_empty()
    }

    #[inline(never)]
    fn scan_wide(&mut self, segment: &Segment) -> bool {
        outlined!(self, self.scan_from(segment, &self.seed(segment), false))
    }

    /// Like `scan` for a rule of one segment on a wide board. If all the rule's work was done at `settled_at`, new
    /// work can only lie near the writes since. Also says whether it looked only there.
    #[inline(always)]
    pub(super) fn scan_since(
        &mut self,
        index: usize,
        rule: &RuleCode,
        segment: &Segment,
        settled_at: u64,
    ) -> (bool, bool) {
        let seed = self.seed(segment);
        let writes = self.core.trail.now() - settled_at;
        let local = seed.blocks >= FEWEST_BLOCKS_FOR_LOCAL_SCAN
            && writes <= (u64::from(seed.blocks) * WRITES_PER_BLOCK).min(Trail::LENGTH as u64)
            && self.allows(Shortcut::LocalScans);
        if local {
            Shortcut::LocalScans.taken();
            let step = if rule.direction.is_vertical() { self.layout.width } else { 1 };
            self.find_nearby(
                self.program.wakes.interests[index],
                &seed,
                (segment.length as usize - 1) * step,
                settled_at,
            );
        }
        (self.scan_from(segment, &seed, local), local)
    }

    /// Notes the seed's blocks for every placement, `span` cells long, that meets a block written since `since`.
    #[inline(always)]
    fn find_nearby(&mut self, interest: u64, seed: &Seed<'_>, span: usize, since: u64) {
        let (last_block, core) = (self.layout.blocks - 1, &mut *self.core);
        let nearby = &mut core.scratch.found.nearby;
        nearby.clear();
        nearby.resize(core.board.summaries.words_per_plane, 0);
        let (behind, ahead) =
            ((span - seed.offset as usize).div_ceil(BLOCK_BITS), (seed.offset as usize).div_ceil(BLOCK_BITS));
        for index in since..core.trail.now() {
            let (plane, block) = core.trail.write(index);
            if interest >> (plane % 64) & 1 != 0 {
                (block.saturating_sub(behind)..=last_block.min(block + ahead))
                    .for_each(|near| bits::set_bit(nearby, near));
            }
        }
    }

    #[inline(always)]
    fn seed(&self, segment: &Segment) -> Seed<'a> {
        let (code, counts) = (&self.program.code, &self.core.board.summaries.counts);
        let fits = segment.fits as usize;
        let mut best = Seed { plane: Some(fits), planes: &[], offset: 0, blocks: counts[fits] };
        for has in &code.has[segment.has] {
            let blocks = counts[has.plane as usize];
            if blocks < best.blocks {
                best = Seed { plane: Some(has.plane as usize), planes: &[], offset: has.offset, blocks };
            }
        }
        if best.blocks > 1 {
            for any in &code.any[segment.any] {
                let (planes, mut blocks) = (&code.parts[any.planes], 0);
                for &part in planes {
                    blocks += self.present(part).members().map(|plane| counts[plane]).sum::<u32>();
                }
                if blocks < best.blocks {
                    best = Seed { plane: None, planes, offset: any.offset, blocks };
                }
            }
        }
        best
    }

    #[inline(always)]
    fn scan_from(&mut self, segment: &Segment, seed: &Seed<'_>, local: bool) -> bool {
        let mut any = false;
        for word in 0..self.core.board.summaries.words_per_plane {
            let mut blocks = if local { self.core.scratch.found.nearby[word] } else { u64::MAX };
            let summaries = &self.core.board.summaries;
            blocks &= match seed.plane {
                Some(plane) => summaries.word(plane, word),
                None => {
                    let planes = seed.planes.iter().flat_map(|&part| self.present(part).members());
                    planes.fold(0, |blocks, plane| blocks | summaries.word(plane, word))
                }
            };
            for block in bits::ones(blocks, word * 64) {
                self.core.work += 1;
                let base = (block * BLOCK_BITS) as isize - seed.offset as isize;
                any |= base > -(BLOCK_BITS as isize) && self.scan_at(segment, base);
            }
        }
        any
    }
}
