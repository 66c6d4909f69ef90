//! All of the interpreter's `unsafe`: AVX2, chosen at run time, and the view of aligned chunks as words.
//!
//! An AVX2 instruction is sound wherever the processor has AVX2. An `Avx2` is made only after that has been
//! detected, and a `Wide` only from an `Avx2` or another `Wide`, so holding either is the proof. Every load goes
//! through a reference or a bounds-checked slice.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;

use super::{BLOCK_WORDS, Chunk};

#[inline(always)]
pub(crate) fn words(chunks: &[Chunk]) -> &[u64] {
    // SAFETY: a `Chunk` is `repr(C)`, and is four words with no padding.
    unsafe { std::slice::from_raw_parts(chunks.as_ptr().cast(), chunks.len() * BLOCK_WORDS) }
}

#[inline(always)]
pub(crate) fn words_mut(chunks: &mut [Chunk]) -> &mut [u64] {
    // SAFETY: as in `words`, and any bits make a valid `Chunk`.
    unsafe { std::slice::from_raw_parts_mut(chunks.as_mut_ptr().cast(), chunks.len() * BLOCK_WORDS) }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr, BitXor};

    use crate::bits::{BLOCK_WORDS, Block, Chunk, Lanes};

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Avx2(());

    #[derive(Clone, Copy)]
    pub(crate) struct Wide(__m256i);

    impl Avx2 {
        pub(crate) fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            found.then_some(Self(()))
        }

        /// How far `bit` lies above the start of each 32-bit lane.
        #[inline(always)]
        fn distances(self, bit: usize) -> __m256i {
            unsafe {
                _mm256_sub_epi32(_mm256_set1_epi32(bit as i32), _mm256_setr_epi32(0, 32, 64, 96, 128, 160, 192, 224))
            }
        }
    }

    impl Lanes for Avx2 {
        type Block = Wide;

        const HAS_NATIVE_CODE: bool = true;

        #[inline(always)]
        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            unsafe { with_avx2(work) }
        }

        #[inline(always)]
        fn load(self, chunk: &Chunk) -> Wide {
            Wide(unsafe { transmute::<Chunk, __m256i>(*chunk) })
        }

        #[inline(always)]
        fn window(self, words: &[u64], bit: usize) -> Wide {
            let (first, shift) = (bit / 64, (bit % 64) as i32);
            let words = &words[first..first + BLOCK_WORDS + 1];
            unsafe {
                let low = _mm256_srl_epi64(_mm256_loadu_si256(words.as_ptr().cast()), _mm_cvtsi32_si128(shift));
                let high = _mm256_loadu_si256(words[1..].as_ptr().cast());
                Wide(_mm256_or_si256(low, _mm256_sll_epi64(high, _mm_cvtsi32_si128(64 - shift))))
            }
        }

        #[inline(always)]
        fn single(self, bit: usize) -> Wide {
            Wide(unsafe { _mm256_sllv_epi32(_mm256_set1_epi32(1), self.distances(bit)) })
        }

        #[inline(always)]
        fn upwards(self, bit: usize) -> Wide {
            unsafe {
                let shifts = _mm256_max_epi32(self.distances(bit), _mm256_setzero_si256());
                Wide(_mm256_sllv_epi32(_mm256_set1_epi32(-1), shifts))
            }
        }
    }

    impl Block for Wide {
        #[inline(always)]
        fn chunk(self) -> Chunk {
            unsafe { transmute::<__m256i, Chunk>(self.0) }
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
        }

        #[inline(always)]
        fn meets(self, other: Self) -> bool {
            unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
        }

        #[inline(always)]
        fn rotate(self, by: usize) -> Self {
            let (lanes, shift) = ((by / 32) as i32, (by % 32) as i32);
            unsafe {
                let from = _mm256_sub_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(lanes));
                let high = _mm256_permutevar8x32_epi32(self.0, from);
                let low = _mm256_permutevar8x32_epi32(self.0, _mm256_sub_epi32(from, _mm256_set1_epi32(1)));
                let high = _mm256_sll_epi32(high, _mm_cvtsi32_si128(shift));
                Self(_mm256_or_si256(high, _mm256_srl_epi32(low, _mm_cvtsi32_si128(32 - shift))))
            }
        }

        #[inline(always)]
        fn busy_lanes(self) -> u32 {
            let idle =
                unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) };
            idle as u32 ^ 0xff
        }
    }

    macro_rules! operator {
        ($trait:ident, $method:ident, $instruction:ident) => {
            impl $trait for Wide {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(unsafe { $instruction(self.0, other.0) })
                }
            }
        };
    }
    operator!(BitAnd, bitand, _mm256_and_si256);
    operator!(BitOr, bitor, _mm256_or_si256);
    operator!(BitXor, bitxor, _mm256_xor_si256);
}
