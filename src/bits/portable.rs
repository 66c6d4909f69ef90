//! Blocks as four plain words, for any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{BLOCK_WORDS, Block, Chunk, Lanes};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Lanes for Portable {
    type Block = Chunk;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, chunk: &Chunk) -> Chunk {
        *chunk
    }

    #[inline(always)]
    fn window(self, words: &[u64], bit: usize) -> Chunk {
        let (words, shift) = (&words[bit / 64..][..=BLOCK_WORDS], bit % 64);
        Chunk(from_fn(|i| words[i] >> shift | words[i + 1] << 1 << (63 - shift)))
    }

    #[inline(always)]
    fn single(self, bit: usize) -> Chunk {
        Chunk(from_fn(|i| u64::from(i == bit / 64) << (bit % 64)))
    }

    #[inline(always)]
    fn upwards(self, bit: usize) -> Chunk {
        Chunk(from_fn(|i| u64::MAX.unbounded_shl(bit.saturating_sub(i * 64) as u32)))
    }
}

impl Block for Chunk {
    #[inline(always)]
    fn chunk(self) -> Chunk {
        self
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        let [a, b, c, d] = (self & other).0;
        a | b | c | d != 0
    }

    #[inline(always)]
    fn rotate(self, by: usize) -> Self {
        let word = |i: usize| self.0[i.wrapping_sub(by / 64) % BLOCK_WORDS];
        Self(from_fn(|i| word(i) << (by % 64) | word(i.wrapping_sub(1)) >> 1 >> (63 - by % 64)))
    }

    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        (0..8).fold(0, |busy, lane| busy | u32::from(self.lane(lane) != 0) << lane)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Chunk {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);
