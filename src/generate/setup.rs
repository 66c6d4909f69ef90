//! What climbers share.

use super::Recipe;
use super::draft::{Draft, Palette};
use super::likeness::Likeness;
use super::prover::Prover;
use super::reverse::Reverser;
use super::standard::Standard;
use super::vary::Variations;

pub(super) struct Setup {
    pub(super) recipe: Recipe,
    pub(super) standard: Standard,
    pub(super) likeness: Likeness,
    pub(super) palette: Palette,
    pub(super) variations: Variations,
    pub(super) prover: Prover,
    pub(super) reverser: Option<Reverser>,
    /// Where every climb begins.
    pub(super) template: Draft,
}
