//! Bit-planes at their lowest level: blocks of 256 cells, and sets of small numbers.

mod block;
mod portable;
mod sets;
#[cfg(target_feature = "simd128")]
mod simd;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use block::*;
pub(crate) use portable::Portable;
/// What every processor that the program can run on has.
#[cfg(not(target_feature = "simd128"))]
pub(crate) use portable::Portable as Baseline;
pub(crate) use sets::{Part, SlotSet, SparseSet, ones};
#[cfg(target_feature = "simd128")]
pub(crate) use simd::Simd as Baseline;
#[cfg(target_arch = "x86_64")]
pub(crate) use vector::Avx2;
pub(crate) use vector::{words, words_mut};
