//! How hard new levels must be, and how much search each may take. Both go by the level that is varied.

use super::draft::{Draft, Palette};
use super::prover::{Proved, Prover, Unproved};
use super::{Halt, Recipe};
use crate::analyze::rating;

/// The states that proving the original may take.
const WITHIN_REACH: u64 = 200_000;
/// The least that `level_states` is by default.
const FEWEST_STATES: u64 = 30_000;
/// The share of the original's moves, and of its difficulty, that a new level must have by default.
const SHARE_OF_MOVES: f64 = 0.75;
const SHARE_OF_DIFFICULTY: f64 = 0.85;

pub(super) struct Standard {
    pub(super) original: Result<Proved, Unproved>,
    /// The original's, or what is proved of it if it is too large.
    pub(super) difficulty: f64,
    pub(super) min_moves: usize,
    min_difficulty: f64,
    /// A draft that takes more states than this to prove is passed over.
    pub(super) level_states: u64,
}

impl Standard {
    pub(super) fn new(prover: &Prover, palette: &Palette, template: &Draft, recipe: &Recipe, halt: Halt<'_>) -> Self {
        let original = prover.prove(palette, template, recipe.level_states.unwrap_or(WITHIN_REACH), &mut 0, halt);
        let twice_its_states = original.as_ref().map_or(0, |original| 2 * original.states);
        let level_states = recipe.level_states.unwrap_or(FEWEST_STATES.max(twice_its_states));
        let (moves, difficulty) = match original {
            Ok(ref original) => (original.solution.len(), original.difficulty),
            Err(Unproved::TooLarge { moves_at_least }) => (moves_at_least, rating(level_states, moves_at_least, 0)),
            Err(Unproved::Useless) => (0, 0.0),
        };
        let (min_moves, min_difficulty) = match recipe.min_moves {
            Some(asked) => (asked, 0.0),
            None => ((moves as f64 * SHARE_OF_MOVES).ceil() as usize, difficulty * SHARE_OF_DIFFICULTY),
        };
        Self { original, difficulty, min_moves, min_difficulty, level_states }
    }

    pub(super) fn is_met_by(&self, level: &Proved) -> bool {
        level.solution.len() >= self.min_moves && level.difficulty >= self.min_difficulty
    }
}
