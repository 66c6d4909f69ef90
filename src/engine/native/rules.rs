//! One rule: its tests, and its effects where they can be done on whole masks.

use std::collections::BTreeSet;

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::assembler::{AWAKE, Assembler, CELLS, MATCHED, Mask, QUEUED, asm, at};
use super::call::Request;
use crate::bits::{BLOCK_WORDS, Chunk};
use crate::bytecode::{RuleCode, Segment, Way};
use crate::game::Direction;

/// The anchors of a rule's segments are in the registers from this one up.
const FIRST_SEGMENT: Mask = 8;
const MOST_SEGMENTS: usize = 8;
/// `vmovmskps eax, ymm2`, whose operands dynasm refuses.
const SIGNS_OF_YMM2_TO_EAX: [u8; 4] = [0xc5, 0xfc, 0x50, 0xc2];

impl Assembler<'_> {
    /// For a group that only the interpreter can run: jumps to `found` if the rule may match.
    pub(super) fn probe(&mut self, index: usize, found: DynamicLabel) {
        let missed = self.label();
        self.find(index, missed);
        asm!(self; jmp =>found; =>missed);
        self.note_miss(index);
    }

    /// Fills the registers from `FIRST_SEGMENT`. False if it writes no code, because the rule is beyond it.
    fn find(&mut self, index: usize, missed: DynamicLabel) -> bool {
        let rule = &self.program.code.rules[index];
        let segments = &self.program.code.segments[rule.segments];
        if rule.way == Way::Broken || segments.len() > MOST_SEGMENTS {
            return false;
        }
        asm!(self; inc r10);
        for (segment, mask) in segments.iter().zip(FIRST_SEGMENT..) {
            self.test(segment, mask);
            self.skip_if_empty(mask, missed);
        }
        self.pair_across_gaps(rule, segments, missed);
        true
    }

    fn note_miss(&mut self, index: usize) {
        let ((awake, bit), (matched, _)) = (AWAKE.of(index), MATCHED.of(index));
        asm!(self; and DWORD [rdx + awake], !bit; and DWORD [rdx + matched], !bit);
    }

    pub(super) fn rule(&mut self, index: usize) {
        let code = &self.program.code;
        let (rule, [missed, hard, done]) = (&code.rules[index], [(); 3].map(|()| self.label()));
        let ((awake, bit), (matched, _)) = (AWAKE.of(index), MATCHED.of(index));
        let segments = &code.segments[rule.segments];
        let with_masks = || segments.iter().zip(FIRST_SEGMENT..);
        if !self.find(index, missed) {
            return self.request(Request::Rule(index));
        }
        let is_whole = matches!(rule.way, Way::AtOnce | Way::InTurn | Way::RowsAtOnce);
        let is_rigid = code.groups[rule.group as usize].rigid != 0;
        let is_done_here = !(is_rigid || rule.cell_by_cell || rule.has_gaps && !is_whole);
        if is_done_here {
            // With one match of each row there is one combination, and nothing to retest.
            for (_, mask) in with_masks().filter(|(row, _)| !is_whole && (row.acts() || rule.way == Way::InFull)) {
                self.lowest(0, mask);
                asm!(self; vptest ymm0, Ry(mask); jnc =>hard);
            }
            asm!(self; or DWORD [rdx + matched], bit);
            if !rule.restless {
                asm!(self; and DWORD [rdx + awake], !bit);
            }
            match rule.way {
                Way::InTurn => self.rewrite_in_turn(&segments[0]),
                _ => with_masks().for_each(|(segment, mask)| self.rewrite(segment, mask)),
            }
            if rule.has_commands {
                asm!(self; cmp DWORD [r8 + QUEUED], rule.line.index() as i32 + 1; je =>done);
                self.request(Request::Commands(index));
            }
            asm!(self; jmp =>done);
        }
        if !(is_done_here && is_whole) {
            asm!(self; =>hard);
            self.request(Request::Rule(index));
            asm!(self; jmp =>done);
        }
        asm!(self; =>missed);
        self.note_miss(index);
        asm!(self; =>done);
    }

    /// Each cell is tested where it lies, and only the result is moved to the anchor.
    fn test(&mut self, segment: &Segment, anchors: Mask) {
        let code = &self.program.code;
        let (has, any, lacks) = (&code.has[segment.has], &code.any[segment.any], &code.lacks[segment.lacks]);
        let offsets = has.iter().map(|it| it.offset).chain(any.iter().map(|it| it.offset));
        self.union(anchors, [segment.fits as usize]);
        for offset in offsets.chain(lacks.iter().map(|it| it.offset)).collect::<BTreeSet<_>>() {
            let (cell, mut has_begun) = if offset == 0 { (anchors, true) } else { (0, false) };
            for plane in has.iter().filter(|it| it.offset == offset).map(|it| it.plane as usize) {
                match std::mem::replace(&mut has_begun, true) {
                    true => asm!(self; vpand Ry(cell), Ry(cell), [rdi + at(plane)]),
                    false => self.union(cell, [plane]),
                }
            }
            for any in any.iter().filter(|it| it.offset == offset) {
                self.union(
                    if has_begun { 4 } else { cell },
                    code.parts[any.planes].iter().flat_map(|part| part.members()),
                );
                if std::mem::replace(&mut has_begun, true) {
                    asm!(self; vpand Ry(cell), Ry(cell), ymm4);
                }
            }
            let mut lacked =
                lacks.iter().filter(|it| it.offset == offset).flat_map(|it| it.planes.members()).peekable();
            if lacked.peek().is_some() {
                self.union(4, lacked);
                if !has_begun {
                    self.shift(4, 4, -(offset as isize));
                    asm!(self; vpandn Ry(anchors), ymm4, Ry(anchors));
                    continue;
                }
                asm!(self; vpandn Ry(cell), ymm4, Ry(cell));
            }
            if cell != anchors {
                self.shift(cell, cell, -(offset as isize));
                asm!(self; vpand Ry(anchors), Ry(anchors), Ry(cell));
            }
        }
    }

    fn rewrite(&mut self, segment: &Segment, anchors: Mask) {
        let (clear, set) = (&self.program.code.clear[segment.clear], &self.program.code.set[segment.set]);
        for offset in clear.iter().map(|it| it.offset).chain(set.iter().map(|it| it.offset)).collect::<BTreeSet<_>>() {
            self.shift(CELLS, anchors, offset as isize);
            let cleared = clear.iter().filter(|it| it.offset == offset).flat_map(|it| it.planes.members());
            cleared.for_each(|plane| self.remove(plane));
            set.iter().filter(|it| it.offset == offset).for_each(|it| self.add(it.plane as usize));
        }
    }

    fn rewrite_in_turn(&mut self, segment: &Segment) {
        const ANCHOR: Mask = 6;
        const PASSING: Mask = 7;
        let [rewrite, next, done] = [(); 3].map(|()| self.label());
        self.lowest(ANCHOR, FIRST_SEGMENT);
        asm!(self; =>rewrite);
        self.rewrite(segment, ANCHOR);
        asm!(self; =>next; inc r10; vpxor Ry(FIRST_SEGMENT), Ry(FIRST_SEGMENT), Ry(ANCHOR));
        self.skip_if_empty(FIRST_SEGMENT, done);
        self.lowest(ANCHOR, FIRST_SEGMENT);
        self.test(segment, PASSING);
        asm!(self; vptest Ry(PASSING), Ry(ANCHOR); jnz =>rewrite; jmp =>next; =>done);
    }

    /// The first cell of a mask.
    fn lowest(&mut self, to: Mask, from: Mask) {
        asm!(self; vpxor ymm2, ymm2, ymm2);
        if self.program.layout.cells() <= 64 {
            return asm!(self; vpsubq ymm3, ymm2, Ry(from); vpand Ry(to), ymm3, Ry(from));
        }
        // The lowest bit of each lane, and of those the first lane that has one.
        let lane = |lane: usize| {
            Chunk(std::array::from_fn(|word| u64::from(word == lane / 2) * (0xffff_ffff << (lane % 2 * 32))))
        };
        let lanes = self.constant(&(0..=2 * BLOCK_WORDS).map(lane).collect::<Vec<_>>());
        asm!(self; vpsubd ymm3, ymm2, Ry(from); vpand Ry(to), ymm3, Ry(from));
        asm!(self; vpcmpeqd ymm2, ymm2, Ry(from); .bytes SIGNS_OF_YMM2_TO_EAX; not eax; tzcnt eax, eax; shl eax, 5);
        asm!(self; lea r9, [=>lanes]; vpand Ry(to), Ry(to), [r9 + rax]);
    }

    /// As `Machine::pair_across_gaps`.
    fn pair_across_gaps(&mut self, rule: &RuleCode, segments: &[Segment], missed: DynamicLabel) {
        let backwards = matches!(rule.direction, Direction::Up | Direction::Left);
        for later in (1..segments.len()).filter(|&index| segments[index].after_gap) {
            for later in [later].into_iter().chain(segments[later - 1].after_gap.then_some(later - 1)) {
                let (low, high) = if backwards { (later, later - 1) } else { (later - 1, later) };
                let masks = [low, high].map(|index| FIRST_SEGMENT + index as Mask);
                self.pair(rule.direction.is_vertical(), masks, segments[low].length as usize, missed);
            }
        }
    }

    fn pair(&mut self, vertical: bool, [low, high]: [Mask; 2], length: usize, missed: DynamicLabel) {
        const AFTER: Mask = 4;
        const BEFORE: Mask = 5;
        let strides = &self.program.layout.strides[usize::from(vertical)];
        let Some(step) = strides.first() else { return asm!(self; jmp =>missed) };
        let (span, ends) = (((length - 1) * step.bits) as isize, self.constant(&[step.ends]));
        self.shift(AFTER, low, span + step.bits as isize);
        asm!(self; vpand Ry(AFTER), Ry(AFTER), [=>ends]; vpand Ry(BEFORE), Ry(high), [=>ends]);
        self.shift(BEFORE, BEFORE, -(step.bits as isize));
        for stride in strides {
            let ends = self.constant(&[stride.ends]);
            self.shift(0, AFTER, stride.bits as isize);
            asm!(self; vpand ymm0, ymm0, [=>ends]; vpor Ry(AFTER), Ry(AFTER), ymm0; vpand ymm0, Ry(BEFORE), [=>ends]);
            self.shift(0, 0, -(stride.bits as isize));
            asm!(self; vpor Ry(BEFORE), Ry(BEFORE), ymm0);
        }
        self.shift(BEFORE, BEFORE, -span);
        asm!(self; vpand Ry(low), Ry(low), Ry(BEFORE); vpand Ry(high), Ry(high), Ry(AFTER));
        self.skip_if_empty(high, missed);
    }
}
