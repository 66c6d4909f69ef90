//! Chooses, among the levels found, those that differ enough from each other and from the game's own.

use super::draft::{Draft, Palette};
use super::judge::Proved;
use crate::game::Objects;

/// Levels that differ in this many cells feel different. Closer ones only make up a shortfall.
const FAR_APART: usize = 4;
const MOST_SPARES: usize = 2000;

/// What is compared of a level: each cell's objects.
type Looks = Vec<Objects>;

#[derive(Clone)]
pub(super) struct Shelf {
    /// If so, the player's place alone makes no difference, and nor do two levels with one solution.
    by_scenery: bool,
    existing: Vec<Looks>,
    kept: Vec<(Proved, Looks)>,
    spares: Vec<(Proved, Looks)>,
}

impl Shelf {
    pub(super) fn new(palette: &Palette, by_scenery: bool) -> Self {
        let mut shelf = Self { by_scenery, existing: Vec::new(), kept: Vec::new(), spares: Vec::new() };
        let drafts = palette.game.levels.iter().filter_map(|level| palette.draft(level));
        shelf.existing = drafts.map(|draft| shelf.looks(palette, &draft)).collect();
        shelf
    }

    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    fn looks(&self, palette: &Palette, draft: &Draft) -> Looks {
        let counts = |object: &_| !self.by_scenery || !palette.game.player.objects.contains(object);
        draft.cells.iter().map(|&tile| palette.objects(tile).into_iter().filter(counts).collect()).collect()
    }

    fn is_new(&self, (level, looks): &(Proved, Looks), cells_apart: usize) -> bool {
        let differs = |other: &Looks| {
            other.len() != looks.len() || other.iter().zip(looks).filter(|(a, b)| a != b).nth(cells_apart - 1).is_some()
        };
        let is_unlike =
            |(kept, looks): &(Proved, Looks)| differs(looks) && !(self.by_scenery && kept.solution == level.solution);
        self.existing.iter().all(differs) && self.kept.iter().all(is_unlike)
    }

    /// Keeps the first of one climb's finds that is far from all that are kept, and says whether there was one.
    pub(super) fn offer(&mut self, palette: &Palette, finds: Vec<Proved>) -> bool {
        let kept = self.kept.len();
        for find in finds {
            let looks = self.looks(palette, &find.draft);
            let find = (find, looks);
            if self.kept.len() == kept && self.is_new(&find, FAR_APART) {
                self.kept.push(find);
            } else if self.spares.len() < MOST_SPARES && self.spares.iter().all(|(_, looks)| *looks != find.1) {
                self.spares.push(find);
            }
        }
        self.kept.len() > kept
    }

    /// Empties the shelf, and gives up to `count` levels: the hardest that are kept, then the least alike spares.
    pub(super) fn take(&mut self, count: usize) -> Vec<Proved> {
        let mut spares = std::mem::take(&mut self.spares);
        for levels in [&mut self.kept, &mut spares] {
            levels.sort_by(|a, b| b.0.difficulty.total_cmp(&a.0.difficulty));
        }
        for cells_apart in (1..=FAR_APART).rev() {
            for spare in &spares {
                if self.kept.len() < count && self.is_new(spare, cells_apart) {
                    self.kept.push(spare.clone());
                }
            }
        }
        self.kept.drain(..).take(count).map(|(level, _)| level).collect()
    }
}
