//! Blocks of 256 cells, and what a processor must be able to do with them.

use std::ops::{BitAnd, BitOr, BitXor, Range};

/// The cells in a block.
pub(crate) const BLOCK_BITS: usize = 256;
pub(crate) const BLOCK_WORDS: usize = BLOCK_BITS / 64;

/// A block at rest in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Chunk(pub(crate) [u64; BLOCK_WORDS]);

impl Chunk {
    /// One eighth of the block.
    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> u32 {
        (self.0[index / 2 % BLOCK_WORDS] >> (index % 2 * 32)) as u32
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones() + self.0[3].count_ones()
    }
}

/// A way to compute on blocks. Holding a value proves that the processor has it.
pub(crate) trait Lanes: Copy {
    type Block: Block;

    /// Whether `engine::native` writes code for these instructions.
    #[cfg(target_arch = "x86_64")]
    const HAS_NATIVE_CODE: bool = false;

    /// Runs `work`, compiled for these instructions along with all that is inlined into it.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    fn load(self, chunk: &Chunk) -> Self::Block;
    /// The 256 bits that start at any bit of `words`.
    fn window(self, words: &[u64], bit: usize) -> Self::Block;
    fn single(self, bit: usize) -> Self::Block;
    /// Every bit from this one up; none from 256.
    fn upwards(self, bit: usize) -> Self::Block;

    #[inline(always)]
    fn empty(self) -> Self::Block {
        self.load(&Chunk([0; BLOCK_WORDS]))
    }
}

/// A block in registers.
pub(crate) trait Block: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn chunk(self) -> Chunk;
    fn without(self, other: Self) -> Self;
    fn meets(self, other: Self) -> bool;
    /// Moves each bit `by` places up, round the end. `by` is below 256.
    fn rotate(self, by: usize) -> Self;
    /// One bit for each `Chunk::lane` that is not zero.
    fn busy_lanes(self) -> u32;

    #[inline(always)]
    fn is_empty(self) -> bool {
        !self.meets(self)
    }

    /// The place of each bit, ascending.
    #[inline(always)]
    fn ones(self) -> BlockOnes {
        BlockOnes { chunk: self.chunk(), lanes: self.busy_lanes(), base: 0, bits: 0 }
    }
}

pub(crate) struct BlockOnes {
    chunk: Chunk,
    lanes: u32,
    base: usize,
    bits: u32,
}

impl Iterator for BlockOnes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            if self.lanes == 0 {
                return None;
            }
            let lane = self.lanes.trailing_zeros() as usize;
            self.lanes &= self.lanes - 1;
            (self.base, self.bits) = (lane * 32, self.chunk.lane(lane));
        }
        let bit = self.base + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(bit)
    }
}

#[inline(always)]
pub(crate) fn bit(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn set_bit(words: &mut [u64], index: usize) {
    words[index / 64] |= 1 << (index % 64);
}

pub(crate) fn set_bits(words: &mut [u64], mut bits: Range<usize>) {
    while !bits.is_empty() {
        let count = bits.len().min(64 - bits.start % 64);
        words[bits.start / 64] |= u64::MAX >> (64 - count) << (bits.start % 64);
        bits.start += count;
    }
}
