//! Chooses, among the levels found, those that differ enough from each other and from the game's own.

use super::Setup;
use super::draft::Draft;
use super::likeness::NEAR_COPY;
use super::prover::Proved;

/// How far a level must be from all others. A small room has only so many good levels, so the demand is lowered step
/// by step.
const DISTANCES: [f64; 4] = [1.0, 0.75, NEAR_COPY, NEAREST];
const NEAREST: f64 = 0.2;
/// The demand is lowered when this many climbs in a row have added nothing to the levels kept.
const BARREN_CLIMBS: usize = 12;
const MOST_SPARES: usize = 2000;

pub(super) struct Selection {
    existing: Vec<Draft>,
    kept: Vec<Proved>,
    /// The rest of what climbs have found, to make up a shortfall.
    spares: Vec<Proved>,
    /// A place in `DISTANCES`.
    step: usize,
    barren_climbs: usize,
}

impl Selection {
    pub(super) fn new(setup: &Setup) -> Self {
        let existing = setup.palette.game.levels.iter().filter_map(|level| setup.palette.draft(level)).collect();
        Self { existing, kept: Vec::new(), spares: Vec::new(), step: 0, barren_climbs: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    /// How far `level` falls short of the distance that is now demanded, from 0 to 1.
    pub(super) fn closeness(&self, setup: &Setup, level: &Proved) -> f64 {
        (1.0 - self.novelty(setup, level) / DISTANCES[self.step]).max(0.0)
    }

    /// The distance from `level` to the nearest that the game or the selection has.
    fn novelty(&self, setup: &Setup, level: &Proved) -> f64 {
        let Setup { likeness, standard, .. } = setup;
        let by_looks = self.existing.iter().map(|draft| likeness.distance_in_looks(draft, &level.draft));
        let in_full = self.kept.iter().chain(&standard.original).map(|other| likeness.distance(other, level));
        by_looks.chain(in_full).fold(1.0, f64::min)
    }

    /// Keeps the first of one climb's finds that is far enough from all others.
    pub(super) fn offer(&mut self, setup: &Setup, mut finds: Vec<Proved>) {
        match finds.iter().position(|find| self.novelty(setup, find) >= DISTANCES[self.step]) {
            Some(place) => {
                self.kept.push(finds.remove(place));
                self.barren_climbs = 0;
            }
            None => self.barren_climbs += usize::from(!finds.is_empty() || !self.kept.is_empty()),
        }
        self.spares.extend(finds.into_iter().take(MOST_SPARES - self.spares.len()));
        if self.barren_climbs == BARREN_CLIMBS {
            self.keep_spares(setup, DISTANCES[self.step], setup.recipe.count);
            (self.step, self.barren_climbs) = ((self.step + 1).min(DISTANCES.len() - 1), 0);
        }
    }

    /// Keeps the hardest spares that are at least `distance` from all others, until `count` levels are kept.
    fn keep_spares(&mut self, setup: &Setup, distance: f64, count: usize) {
        for spare in hardest_first(std::mem::take(&mut self.spares)) {
            match self.novelty(setup, &spare) {
                novelty if novelty >= distance && self.kept.len() < count => self.kept.push(spare),
                novelty if novelty >= NEAREST => self.spares.push(spare),
                _ => {}
            }
        }
    }

    /// Empties the selection, and gives up to `count` levels: the hardest that are kept, then the least alike spares.
    pub(super) fn take(&mut self, setup: &Setup, count: usize) -> Vec<Proved> {
        for distance in DISTANCES {
            self.keep_spares(setup, distance, count);
        }
        self.spares.clear();
        hardest_first(std::mem::take(&mut self.kept)).into_iter().take(count).collect()
    }
}

fn hardest_first(mut levels: Vec<Proved>) -> Vec<Proved> {
    levels.sort_by(|a, b| b.difficulty.total_cmp(&a.difficulty));
    levels
}
