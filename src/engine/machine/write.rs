//! Every write to the board. Each keeps the summaries true, tells the journal, and notes what the plane gained or lost.

use super::Machine;
use crate::bits::{BLOCK_BITS, Block, Lanes, Part, ones};

/// The blocks of some planes that are not empty, ascending. It borrows nothing, so the board may be written meanwhile.
#[derive(Default)]
pub(super) struct BusyBlocks {
    next_word: usize,
    bits: u64,
}

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn block(&self, plane: usize, block: usize) -> L::Block {
        self.lanes.load(&self.core.board.chunks[plane * self.blocks() + block])
    }

    #[inline(always)]
    pub(super) fn bit(&self, plane: usize, cell: usize) -> bool {
        crate::bits::bit(crate::bits::words(&self.core.board.chunks), plane * self.blocks() * BLOCK_BITS + cell)
    }

    #[inline(always)]
    pub(super) fn present(&self, planes: Part) -> Part {
        self.core.board.present_of(planes)
    }

    /// The next block in which one of `planes` has anything. A narrow board gives its one block regardless.
    #[inline(always)]
    pub(super) fn next_busy(&self, planes: &[Part], walk: &mut BusyBlocks) -> Option<usize> {
        if !WIDE {
            walk.next_word += 1;
            return (walk.next_word == 1).then_some(0);
        }
        let summaries = &self.core.board.summaries;
        while walk.bits == 0 {
            if walk.next_word == summaries.words_per_plane {
                return None;
            }
            for &part in planes {
                for plane in self.present(part).members() {
                    walk.bits |= summaries.word(plane, walk.next_word);
                }
            }
            walk.next_word += 1;
        }
        let block = (walk.next_word - 1) * 64 + walk.bits.trailing_zeros() as usize;
        walk.bits &= walk.bits - 1;
        Some(block)
    }

    /// The cells of a block that have any of `planes`.
    #[inline(always)]
    pub(super) fn union(&self, planes: &[Part], block: usize) -> L::Block {
        let mut cells = self.lanes.empty();
        for &part in planes {
            for plane in self.present(part).members() {
                cells = cells | self.block(plane, block);
            }
        }
        cells
    }

    #[inline(always)]
    fn store(&mut self, plane: usize, block: usize, old: L::Block, new: L::Block, gained: bool, lost: bool) {
        let (slot, shift) = (plane * self.blocks() + block, plane % 64);
        let core = &mut *self.core;
        core.board.chunks[slot] = new.chunk();
        let flags = &mut core.board.flags[plane / 64];
        flags.gained |= u64::from(gained) << shift;
        flags.lost |= u64::from(lost) << shift;
        let filled = gained || !new.is_empty();
        if !WIDE {
            flags.present = flags.present & !(1 << shift) | u64::from(filled) << shift;
        } else {
            if old.is_empty() == filled {
                let present = core.board.summaries.flip(plane, block, filled);
                flags.present = flags.present & !(1 << shift) | u64::from(present) << shift;
            }
            core.trail.note(plane, block);
            core.work += 1;
        }
        if slot < core.journal.before.len() {
            core.journal.touched.insert(slot);
        }
    }

    /// Returns whether the plane changed, as do the other writes.
    #[inline(always)]
    pub(super) fn add(&mut self, plane: usize, block: usize, cells: L::Block) -> bool {
        let old = self.block(plane, block);
        let changes = !cells.without(old).is_empty();
        if changes {
            self.store(plane, block, old, old | cells, true, false);
        }
        changes
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, plane: usize, block: usize, cells: L::Block) -> bool {
        let old = self.block(plane, block);
        let changes = old.meets(cells);
        if changes {
            self.store(plane, block, old, old.without(cells), false, true);
        }
        changes
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, plane: usize, block: usize, new: L::Block) -> bool {
        let old = self.block(plane, block);
        let (gained, lost) = (!new.without(old).is_empty(), !old.without(new).is_empty());
        if gained | lost {
            self.store(plane, block, old, new, gained, lost);
        }
        gained | lost
    }

    #[inline(always)]
    pub(super) fn add_cell(&mut self, plane: usize, cell: usize) -> bool {
        self.add(plane, if WIDE { cell / BLOCK_BITS } else { 0 }, self.lanes.single(cell % BLOCK_BITS))
    }

    #[inline(always)]
    pub(super) fn remove_cell(&mut self, plane: usize, cell: usize) -> bool {
        self.remove(plane, if WIDE { cell / BLOCK_BITS } else { 0 }, self.lanes.single(cell % BLOCK_BITS))
    }

    #[inline(always)]
    pub(super) fn empty_planes(&mut self, planes: &[Part]) {
        for &part in planes {
            for plane in self.present(part).members() {
                let mut walk = BusyBlocks::default();
                while let Some(block) = self.next_busy(&[Part::of(plane)], &mut walk) {
                    self.store(plane, block, self.block(plane, block), self.lanes.empty(), false, true);
                }
            }
        }
    }

    /// Takes the objects back to `Journal::before`.
    #[inline(never)]
    pub(super) fn revert(&mut self) {
        outlined!(self, {
            for index in 0..self.core.journal.touched.busy_words() {
                for slot in self.core.journal.touched.part(index).members() {
                    let old = self.lanes.load(&self.core.journal.before[slot]);
                    self.replace(slot / self.blocks(), slot % self.blocks(), old);
                }
            }
            while self.core.journal.touched.pop().is_some() {}
        });
    }

    /// Wakes the rules that the writes since the last call may concern. `by_rule` says that a rule made them.
    #[inline(always)]
    pub(super) fn wake(&mut self, by_rule: bool) {
        let (core, wakes) = (&mut *self.core, &self.program.wakes);
        for (word, flags) in core.board.flags.iter_mut().enumerate() {
            let (gained, lost) = (std::mem::take(&mut flags.gained), std::mem::take(&mut flags.lost));
            if gained | lost == 0 {
                continue;
            }
            if by_rule && word < core.sounds.created.len() {
                core.sounds.created[word] |= gained;
                core.sounds.destroyed[word] |= lost;
            }
            for plane in ones(gained & flags.present, word * 64) {
                core.sleep.gained(wakes, plane);
            }
            for plane in ones(lost, word * 64) {
                core.sleep.lost(wakes, plane);
            }
        }
    }
}
