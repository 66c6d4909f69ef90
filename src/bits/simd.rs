//! Blocks as two of WebAssembly's vectors, for a module that is built with them. `web/traces.mjs` tests it.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::portable::Portable;
use super::{BLOCK_WORDS, Block, Chunk, Lanes};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd;

#[derive(Clone, Copy)]
pub(crate) struct Pair(v128, v128);

impl Lanes for Simd {
    type Block = Pair;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, &Chunk([a, b, c, d]): &Chunk) -> Pair {
        Pair(u64x2(a, b), u64x2(c, d))
    }

    #[inline(always)]
    fn window(self, words: &[u64], bit: usize) -> Pair {
        let (words, shift) = (&words[bit / 64..][..=BLOCK_WORDS], bit as u32 % 64);
        let half = |at: usize| {
            let above = u64x2_shl(u64x2_shl(u64x2(words[at + 1], words[at + 2]), 1), 63 - shift);
            v128_or(u64x2_shr(u64x2(words[at], words[at + 1]), shift), above)
        };
        Pair(half(0), half(2))
    }

    #[inline(always)]
    fn single(self, bit: usize) -> Pair {
        let (lane, one) = (u32x4_splat(bit as u32 / 32), u32x4_splat(1 << (bit % 32)));
        Pair(v128_and(u32x4_eq(lane, u32x4(0, 1, 2, 3)), one), v128_and(u32x4_eq(lane, u32x4(4, 5, 6, 7)), one))
    }

    #[inline(always)]
    fn upwards(self, bit: usize) -> Pair {
        self.load(&Portable.upwards(bit))
    }
}

impl Block for Pair {
    #[inline(always)]
    fn chunk(self) -> Chunk {
        let Self(low, high) = self;
        Chunk([
            u64x2_extract_lane::<0>(low),
            u64x2_extract_lane::<1>(low),
            u64x2_extract_lane::<0>(high),
            u64x2_extract_lane::<1>(high),
        ])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0), v128_andnot(self.1, other.1))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        let Self(low, high) = self & other;
        v128_any_true(v128_or(low, high))
    }

    /// Rules look at near cells, so the turn is nearly always of less than a word, one way or the other.
    #[inline(always)]
    fn rotate(self, by: usize) -> Self {
        let Self(low, high) = self;
        let (last, middle) = (u64x2_shuffle::<3, 0>(low, high), u64x2_shuffle::<1, 2>(low, high));
        let (words, below) = match by / 64 {
            0 => (self, Self(last, middle)),
            3 => (Self(middle, last), self),
            1 => (Self(last, middle), Self(high, low)),
            _ => (Self(high, low), Self(middle, last)),
        };
        let shift = by as u32 % 64;
        let half = |words, below| v128_or(u64x2_shl(words, shift), u64x2_shr(u64x2_shr(below, 1), 63 - shift));
        Self(half(words.0, below.0), half(words.1, below.1))
    }

    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        let idle = |half| u32::from(u32x4_bitmask(u32x4_eq(half, u32x4_splat(0))));
        (idle(self.0) | idle(self.1) << 4) ^ 0xff
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $instruction:ident) => {
        impl $trait for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($instruction(self.0, other.0), $instruction(self.1, other.1))
            }
        }
    };
}

operator!(BitAnd, bitand, v128_and);
operator!(BitOr, bitor, v128_or);
operator!(BitXor, bitxor, v128_xor);
