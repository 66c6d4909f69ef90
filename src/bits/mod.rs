//! Bit-planes at their lowest level: blocks of 256 cells, and sets of small numbers.

mod block;
mod portable;
mod sets;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use block::*;
pub(crate) use portable::Portable;
pub(crate) use sets::{Part, SlotSet, SparseSet, ones};
#[cfg(target_arch = "x86_64")]
pub(crate) use vector::Avx2;
pub(crate) use vector::{words, words_mut};
