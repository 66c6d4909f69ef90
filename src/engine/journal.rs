//! Earlier boards: the one before this turn, and the undo stack. No board is ever copied whole.
//!
//! The journal keeps two shadows of the object planes. `before` is the board as the turn began, and `top` the board
//! on top of the undo stack. Sets of slots say where each may differ from its neighbour, so the cost of comparing,
//! saving or going back follows what has changed.

use super::state::{Change, InForce, Restorable};
use crate::bits::{self, BLOCK_WORDS, Block, Chunk, Lanes, Part, SlotSet};
use crate::bytecode::Program;

#[derive(Clone)]
pub(super) struct Journal {
    pub(super) before: Vec<Chunk>,
    pub(super) top: Vec<Chunk>,
    /// Where the board may differ from `before`.
    pub(super) touched: SlotSet,
    /// Where `before` may differ from `top`.
    pub(super) unsaved: SlotSet,
    /// Where `before` may differ from the level as drawn.
    drifted: SlotSet,
    /// For each entry of the undo stack, how it differs from the entry below.
    log: Vec<Flip>,
    frames: Vec<Frame>,
    /// Each with the first entry that has it, since it seldom changes.
    in_force: Vec<(usize, InForce)>,
    /// For each entry, in a game whose rules can write counters.
    draws: Vec<usize>,
    counters: Vec<i32>,
}

/// Bits to flip in one eighth of a block.
#[derive(Clone, Copy)]
struct Flip {
    lane: u32,
    bits: u32,
}

#[derive(Clone, Copy)]
struct Frame {
    flips: u32,
    moves: i32,
}

impl Journal {
    pub(super) fn new(program: &Program) -> Self {
        let objects = &program.start[..program.layout.object_planes.end * program.layout.blocks];
        let slots = SlotSet::new(objects.len());
        Self {
            before: objects.to_vec(),
            top: objects.to_vec(),
            touched: slots.clone(),
            unsaved: slots.clone(),
            drifted: slots,
            log: Vec::new(),
            frames: Vec::new(),
            in_force: Vec::new(),
            draws: Vec::new(),
            counters: Vec::new(),
        }
    }

    /// Whether the board differs from `before`.
    #[inline(always)]
    pub(super) fn has_changed<L: Lanes>(&self, lanes: L, board: &[Chunk]) -> bool {
        for index in 0..self.touched.busy_words() {
            for slot in self.touched.part(index).members() {
                if !(lanes.load(&board[slot]) ^ lanes.load(&self.before[slot])).is_empty() {
                    return true;
                }
            }
        }
        false
    }

    /// Makes the board `before`.
    #[inline(always)]
    pub(super) fn commit(&mut self, board: &[Chunk]) {
        while let Some(part) = self.touched.pop() {
            self.note_new_before(part);
            for slot in part.members() {
                self.before[slot] = board[slot];
            }
        }
    }

    #[inline(always)]
    fn note_new_before(&mut self, slots: Part) {
        self.unsaved.insert_word(slots.word as usize, slots.mask);
        self.drifted.insert_word(slots.word as usize, slots.mask);
    }

    /// Makes `before` the top, and keeps nothing of the old one.
    #[inline(always)]
    pub(super) fn mark(&mut self) {
        while let Some(part) = self.unsaved.pop() {
            for slot in part.members() {
                self.top[slot] = self.before[slot];
            }
        }
    }

    /// Makes the top `before`. The board has yet to be taken back to it.
    #[inline(always)]
    pub(super) fn recall_top(&mut self) {
        while let Some(part) = self.unsaved.pop() {
            self.touched.insert_word(part.word as usize, part.mask);
            self.drifted.insert_word(part.word as usize, part.mask);
            for slot in part.members() {
                self.before[slot] = self.top[slot];
            }
        }
    }

    /// Pushes `before` on the undo stack.
    #[inline(always)]
    pub(super) fn push<L: Lanes>(&mut self, lanes: L, saved: &Restorable) {
        let start = self.log.len();
        while let Some(part) = self.unsaved.pop() {
            for slot in part.members() {
                let flips = lanes.load(&self.before[slot]) ^ lanes.load(&self.top[slot]);
                let chunk = flips.chunk();
                for lane in bits::ones(flips.busy_lanes().into(), 0) {
                    self.log.push(Flip { lane: (slot * 8 + lane) as u32, bits: chunk.lane(lane) });
                }
                self.top[slot] = self.before[slot];
            }
        }
        if self.in_force.last().is_none_or(|(_, last)| *last != saved.in_force) {
            self.in_force.push((self.frames.len(), saved.in_force));
        }
        self.frames.push(Frame { flips: (self.log.len() - start) as u32, moves: saved.moves });
        if !saved.counters.is_empty() {
            self.draws.push(saved.draws);
            self.counters.extend_from_slice(&saved.counters);
        }
    }

    /// Takes the top off the undo stack, and makes it `before` and `saved`. False if the stack is empty.
    pub(super) fn pop(&mut self, saved: &mut Restorable) -> bool {
        let Some(frame) = self.frames.pop() else { return false };
        self.recall_top();
        for Flip { lane, bits } in self.log.drain(self.log.len() - frame.flips as usize..) {
            bits::words_mut(&mut self.top)[lane as usize / 2] ^= u64::from(bits) << (lane % 2 * 32);
            self.unsaved.insert(lane as usize / 8);
        }
        saved.moves = frame.moves;
        saved.in_force = self.in_force[self.in_force.len() - 1].1;
        self.in_force.pop_if(|(first, _)| *first == self.frames.len());
        if let Some(draws) = self.draws.pop() {
            saved.draws = draws;
            let start = self.counters.len() - saved.counters.len();
            saved.counters.copy_from_slice(&self.counters[start..]);
            self.counters.truncate(start);
        }
        true
    }

    pub(super) fn has_stack(&self) -> bool {
        !self.frames.is_empty()
    }

    pub(super) fn forget_stack(&mut self) {
        self.log.clear();
        self.frames.clear();
        self.in_force.clear();
        self.draws.clear();
        self.counters.clear();
    }

    /// Describes `before` by how it differs from the level as drawn.
    pub(super) fn describe(&self, program: &Program, changes: &mut Vec<Change>) {
        let layout = &program.layout;
        changes.clear();
        for slot in self.drifted.iter() {
            let (object, block) = (layout.object_of(slot / layout.blocks), slot % layout.blocks);
            let flips = (self.before[slot] ^ program.start[slot]).0.into_iter().zip(block * BLOCK_WORDS..);
            changes.extend(flips.filter(|&(bits, _)| bits != 0).map(|(bits, word)| Change {
                object,
                word: word as u32,
                bits,
            }));
        }
        changes.sort_unstable();
    }

    /// Makes `before` the board that `changes` describe. The board has yet to be taken to it.
    pub(super) fn assign(&mut self, program: &Program, changes: &[Change]) {
        while let Some(part) = self.drifted.pop() {
            self.touched.insert_word(part.word as usize, part.mask);
            self.unsaved.insert_word(part.word as usize, part.mask);
            part.members().for_each(|slot| self.before[slot] = program.start[slot]);
        }
        for change in changes {
            let word = program.layout.plane_of(change.object) * program.layout.words() + change.word as usize;
            bits::words_mut(&mut self.before)[word] ^= change.bits;
            for slots in [&mut self.touched, &mut self.unsaved, &mut self.drifted] {
                slots.insert(word / BLOCK_WORDS);
            }
        }
    }
}
