//! From a seed to samples.

/// Samples to the second.
pub(crate) const RATE: u32 = 22_050;

/// The sound of a seed, which is a run of digits.
pub(crate) fn samples(_seed: &str) -> Vec<i16> {
    todo!()
}
