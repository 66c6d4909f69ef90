//! How far apart two levels are, to the eye and in play.

use rustc_hash::FxHashMap;

use super::draft::{Draft, Palette};
use super::prover::Proved;
use super::vary::Variations;

/// Boards look unrelated when one in this many of the unlocked cells differs, or else `MOST_CELLS` do.
const CELLS_TO_A_DIFFERENCE: usize = 3;
const MOST_CELLS: usize = 8;
/// Solutions are unrelated when it takes edits to this share of the longer to make it the other. Two random ones
/// take about 0.6.
const SHARE_OF_EDITS: f64 = 0.45;

/// Levels closer than this are near copies.
pub(super) const NEAR_COPY: f64 = 0.5;

/// Distances run from 0, for twins, to 1, for levels that have no more in common than their game.
pub(super) struct Likeness {
    /// By tile: the first tile that looks the same.
    looks: Vec<u16>,
    far_cells: usize,
}

impl Likeness {
    pub(super) fn new(palette: &Palette, variations: &Variations) -> Self {
        // Where the player starts makes no new level, unless nothing else may change.
        let counts = |object: &_| !variations.changes_scenery || !palette.players.contains(object);
        let mut first = FxHashMap::default();
        let look =
            |tile| *first.entry(palette.objects(tile).into_iter().filter(counts).collect::<Vec<_>>()).or_insert(tile);
        let most_cells = if variations.changes_scenery { MOST_CELLS } else { 1 };
        let far_cells = (variations.free.len() / CELLS_TO_A_DIFFERENCE).clamp(1, most_cells);
        Self { looks: palette.all_tiles().map(look).collect(), far_cells }
    }

    pub(super) fn distance_in_looks(&self, one: &Draft, other: &Draft) -> f64 {
        if (one.width, one.height()) != (other.width, other.height()) {
            return 1.0;
        }
        let look = |tile: u16| self.looks[usize::from(tile)];
        let differing = one.cells.iter().zip(&other.cells).filter(|&(&a, &b)| look(a) != look(b));
        differing.take(self.far_cells).count() as f64 / self.far_cells as f64
    }

    /// The lesser of the distances in looks and in play: walls that are never met make no new level.
    pub(super) fn distance(&self, one: &Proved, other: &Proved) -> f64 {
        // Left to infer the lists' type, the compiler overflows on a trait of macOS's `objc2`.
        let edits = strsim::generic_levenshtein::<Vec<_>, Vec<_>, _, _>(&one.solution, &other.solution);
        let share = edits as f64 / one.solution.len().max(other.solution.len()) as f64;
        self.distance_in_looks(&one.draft, &other.draft).min(share / SHARE_OF_EDITS)
    }
}
