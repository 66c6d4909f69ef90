//! Proposes levels, and keeps those that the solver proves.
//!
//! Each level wanted has a *climber*, which keeps varying a `Draft` and moves on whenever the `Prover` finds the new
//! one solvable and about as hard or harder. What meets the `Standard` goes in the `Selection`, and other climbers then
//! keep away from it. Climbers have their own random numbers and meet only between rounds, in a fixed order, so the
//! outcome does not depend on the number of threads.

mod climber;
mod draft;
mod likeness;
mod outline;
mod prover;
mod recipe;
mod reverse;
mod script;
mod selection;
mod setup;
mod simplify;
mod standard;
#[cfg(test)]
mod tests;
mod threads;
mod tighten;
mod vary;

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use climber::Climber;
use draft::Palette;
use likeness::{Likeness, NEAR_COPY};
pub(crate) use prover::Proved;
use prover::Prover;
use recipe::PLAY_SEED;
pub(crate) use recipe::{Halt, Recipe, Refusal};
use reverse::Reverser;
pub(crate) use script::is_earlier_output;
use selection::Selection;
use setup::Setup;
use simplify::simplified;
use standard::Standard;
use threads::for_each;
pub(crate) use tighten::Tightening;
use tighten::tightened;
use vary::Variations;

use crate::game::Game;
use crate::render::Picture;
use crate::syntax::Script;

pub(crate) struct Generator {
    setup: Setup,
    climbers: Vec<Climber>,
    /// How many have been started.
    started: u64,
    selection: Selection,
    states: u64,
    pool: Option<ThreadPool>,
}

impl Generator {
    pub(crate) fn new(game: &Arc<Game>, script: &str, recipe: Recipe, halt: Halt<'_>) -> Result<Self, Refusal> {
        let level = &game.levels[recipe.level];
        let palette = Palette::new(game, level, script);
        let unspellable = || Refusal::Game("the level has a cell that no glyph stands for".into());
        let mut template = palette.draft(level).ok_or_else(unspellable)?;
        if let Some(size) = recipe.size {
            template = outline::resized(&palette, &template, size).map_err(Refusal::Recipe)?;
        }
        let variations = Variations::new(&palette, &template, &recipe).map_err(Refusal::Recipe)?;
        let reverser = recipe.reverse.as_ref().map(|reverse| Reverser::new(&palette, reverse));
        let reverser = reverser.transpose().map_err(Refusal::Game)?;
        let prover = Prover::new(game, &recipe);
        let standard = Standard::new(&prover, &palette, &template, &recipe, halt);
        if let Some(reverser) = &reverser {
            template = reverser.solved_board(&palette, &template, recipe.level, halt).map_err(Refusal::Game)?;
        }
        let likeness = Likeness::new(&palette, &variations);
        let pool =
            (recipe.threads > 1).then(|| ThreadPoolBuilder::new().num_threads(recipe.threads).build().ok()).flatten();
        let setup = Setup { recipe, standard, likeness, palette, variations, prover, reverser, template };
        Ok(Self { selection: Selection::new(&setup), setup, climbers: Vec::new(), started: 0, states: 0, pool })
    }

    /// The states that have been searched.
    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many levels are finished, and how many more would do if work stopped now.
    pub(crate) fn found(&self) -> (usize, usize) {
        (self.selection.len(), self.climbers.iter().filter(|climber| !climber.finds.is_empty()).count())
    }

    /// The least that a level's shortest solution may be.
    pub(crate) fn min_moves(&self) -> usize {
        self.setup.standard.min_moves
    }

    /// Climbs a little. Returns whether all the levels are finished.
    pub(crate) fn advance(&mut self, halt: Halt<'_>) -> bool {
        const MOST_CLIMBERS: usize = 64;
        const FEWEST_CLIMBERS: usize = 4;
        let count = self.setup.recipe.count;
        while self.climbers.len() < count.saturating_sub(self.selection.len()).clamp(FEWEST_CLIMBERS, MOST_CLIMBERS) {
            self.climbers.push(Climber::new(&self.setup, self.started));
            self.started += 1;
        }
        let setup = &self.setup;
        for_each(self.pool.as_ref(), &mut self.climbers, |climber| climber.climb(setup, &self.selection, halt));
        self.states += self.climbers.iter_mut().map(|climber| std::mem::take(&mut climber.states)).sum::<u64>();
        for climber in self.climbers.extract_if(.., |climber| climber.is_finished(setup)) {
            self.selection.offer(setup, climber.finds);
        }
        self.selection.len() >= count
    }

    /// The levels, from the easiest. Unfinished climbs make up the number with the best that they have.
    pub(crate) fn finish(&mut self, simplify: bool, tighten: bool, halt: Halt<'_>) -> Vec<Proved> {
        let (setup, count) = (&self.setup, self.setup.recipe.count);
        for climber in self.climbers.drain(..) {
            self.selection.offer(setup, climber.finds);
        }
        // Simplifying can make twins, so it starts with some to spare.
        let mut levels = self.selection.take(setup, if simplify { 2 * count } else { count });
        for level in levels.iter_mut().filter(|_| tighten) {
            *level = tightened(setup, level, self.pool.as_ref(), halt).level.unwrap_or_else(|| level.clone());
        }
        if simplify {
            for_each(self.pool.as_ref(), &mut levels, |level| *level = simplified(setup, level.clone(), halt));
            self.selection.offer(setup, levels);
            levels = self.selection.take(setup, count);
        }
        levels.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
        levels
    }

    /// How many of `levels` are near copies of an earlier one.
    pub(crate) fn near_copies(&self, levels: &[Proved]) -> usize {
        let is_near = |one, other| self.setup.likeness.distance(one, other) < NEAR_COPY;
        (0..levels.len()).filter(|&at| levels[..at].iter().any(|earlier| is_near(earlier, &levels[at]))).count()
    }

    /// The recipe's level itself.
    pub(crate) fn original(&self, halt: Halt<'_>) -> Result<Proved, Refusal> {
        let Setup { prover, palette, template, .. } = &self.setup;
        let proved = prover.prove(palette, template, u64::MAX, &mut 0, halt);
        proved.map_err(|_| Refusal::Game("its par could not be proved".into()))
    }

    pub(crate) fn simplify(&self, level: Proved, halt: Halt<'_>) -> Proved {
        simplified(&self.setup, level, halt)
    }

    pub(crate) fn tighten(&self, level: &Proved, halt: Halt<'_>) -> Tightening {
        tightened(&self.setup, level, self.pool.as_ref(), halt)
    }

    /// `script` with these levels in place of its own, or with `append` after them. Fails unless it compiles to them and
    /// their solutions win.
    pub(crate) fn script(&self, script: &Script, levels: &[Proved], append: bool) -> Result<String, String> {
        script::with_levels(script, &self.setup.palette, levels, append)
    }

    /// As `script` would write it.
    pub(crate) fn lines(&self, script: &Script, level: &Proved) -> Vec<String> {
        script::entry(&self.setup.palette, level, script.style.slashes).trim().lines().map(String::from).collect()
    }

    pub(crate) fn picture(&self, level: &Proved) -> Picture {
        Picture::of_level(&self.setup.palette.game, &self.setup.palette.level(&level.draft))
    }

    pub(crate) fn rows(&self, level: &Proved) -> Vec<String> {
        self.setup.palette.rows(&level.draft)
    }
}
