//! Proposes levels, and keeps those that the solver proves.
//!
//! Each level wanted has a *climber*, which keeps varying a `Draft` and moves on whenever the `Judge` finds the new
//! one solvable and about as hard or harder. Climbers have their own random numbers and meet only between rounds, in
//! a fixed order, so the outcome does not depend on the number of threads.

mod climber;
mod draft;
mod judge;
mod reverse;
mod script;
mod shelf;
#[cfg(test)]
mod tests;
mod vary;

use std::sync::{Arc, Mutex};

use climber::Climber;
use draft::{Draft, Palette};
use judge::Judge;
pub(crate) use judge::Proved;
use reverse::Reverser;
use shelf::Shelf;
use vary::Variations;

use crate::engine::Input;
use crate::game::{Game, LineId, Objects};

/// The seed that levels are proved with. It is the one that `pzl run` and `pzl solve` use unless told otherwise.
const PLAY_SEED: &str = "1";

/// What to make.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// A place in `Game::levels`: the level to vary.
    pub(crate) level: usize,
    pub(crate) count: usize,
    pub(crate) seed: String,
    /// The least that the shortest solution may be.
    pub(crate) min_moves: usize,
    /// A draft that takes more states than this to prove is passed over. `None` goes by the level.
    pub(crate) level_states: Option<u64>,
    /// What may be moved, added and removed. `None` leaves it to `Variations`.
    pub(crate) movable: Option<Objects>,
    pub(crate) addable: Option<Objects>,
    pub(crate) removable: Option<Objects>,
    /// Rectangles that must stay as they are: the x and y of two opposite corners.
    pub(crate) locked: Vec<[(usize, usize); 2]>,
    pub(crate) size: Option<(usize, usize)>,
    /// Lines that every solution must use, and lines that none may.
    pub(crate) needed: Vec<LineId>,
    pub(crate) avoided: Vec<LineId>,
    /// The game played backwards.
    pub(crate) reverse: Option<Arc<Game>>,
}

/// Asked often; true ends the work under way.
pub(crate) type Halt<'a> = &'a (dyn Fn() -> bool + Sync);

/// What climbers share.
struct Bench {
    recipe: Recipe,
    level_states: u64,
    palette: Palette,
    variations: Variations,
    judge: Judge,
    reverser: Option<Reverser>,
    /// Where every climb begins.
    template: Draft,
}

pub(crate) struct Generator {
    bench: Bench,
    climbers: Vec<Climber>,
    /// How many have been started.
    started: u64,
    shelf: Shelf,
    /// How many climbs in a row have ended on nothing new.
    barren: usize,
    states: u64,
}

impl Generator {
    /// Fails, in a designer's words, if the recipe does not fit the game.
    pub(crate) fn new(game: &Arc<Game>, script: &str, recipe: Recipe, halt: Halt<'_>) -> Result<Self, String> {
        let palette = Palette::new(game, &game.levels[recipe.level], script);
        let mut template =
            palette.draft(&game.levels[recipe.level]).ok_or("the level has a cell that no glyph stands for")?;
        if let Some(size) = recipe.size {
            template = vary::resized(&palette, &template, size)?;
        }
        let variations = Variations::new(&palette, &template, &recipe)?;
        let judge = Judge::new(game, &recipe);
        let level_states = recipe.level_states.unwrap_or_else(|| judge.states_to_allow(&palette, &template, halt));
        let reverser = recipe.reverse.as_ref().map(|reverse| Reverser::new(&palette, reverse)).transpose()?;
        if let Some(reverser) = &reverser {
            template = reverser.solved_board(&palette, &template, recipe.level, halt)?;
        }
        let shelf = Shelf::new(&palette, variations.can_change_scenery());
        let bench = Bench { recipe, level_states, palette, variations, judge, reverser, template };
        Ok(Self { bench, climbers: Vec::new(), started: 0, shelf, barren: 0, states: 0 })
    }

    /// The states that have been searched.
    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many levels are finished, and how many more would do if work stopped now.
    pub(crate) fn found(&self) -> (usize, usize) {
        (self.shelf.len(), self.climbers.iter().filter(|climber| !climber.finds.is_empty()).count())
    }

    /// Climbs a little. Returns whether all the levels are finished.
    pub(crate) fn advance(&mut self, threads: usize, halt: Halt<'_>) -> bool {
        const MOST_CLIMBERS: usize = 64;
        const FEWEST_CLIMBERS: usize = 4;
        let count = self.bench.recipe.count;
        while self.climbers.len() < count.saturating_sub(self.shelf.len()).clamp(FEWEST_CLIMBERS, MOST_CLIMBERS) {
            self.climbers.push(Climber::new(&self.bench, self.started));
            self.started += 1;
        }
        let bench = &self.bench;
        in_parallel(&mut self.climbers, threads, |climber| climber.climb(bench, halt));
        self.states += self.climbers.iter_mut().map(|climber| std::mem::take(&mut climber.states)).sum::<u64>();
        for climber in self.climbers.extract_if(.., |climber| climber.is_finished()) {
            self.barren = if self.shelf.offer(&bench.palette, climber.finds) { 0 } else { self.barren + 1 };
        }
        // A small level has only so many good variations, and then closer ones must do.
        self.shelf.len() >= count || self.barren >= MOST_CLIMBERS && self.shelf.clone().take(count).len() == count
    }

    /// The levels, from the easiest. Unfinished climbs make up the number with the best that they have.
    pub(crate) fn finish(&mut self, simplify: bool, threads: usize, halt: Halt<'_>) -> Vec<Proved> {
        let Bench { palette, recipe, .. } = &self.bench;
        for climber in self.climbers.drain(..) {
            self.shelf.offer(palette, climber.finds);
        }
        // Simplifying can make twins, so it starts with some to spare.
        let mut levels = self.shelf.take(if simplify { 2 * recipe.count } else { recipe.count });
        if simplify {
            in_parallel(&mut levels, threads, |level| *level = climber::simplified(&self.bench, level.clone(), halt));
            for level in levels {
                self.shelf.offer(palette, vec![level]);
            }
            levels = self.shelf.take(recipe.count);
        }
        levels.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
        levels
    }

    /// The recipe's level itself, less what it does not need.
    pub(crate) fn simplify_template(&self, halt: Halt<'_>) -> Result<Proved, String> {
        let Bench { judge, palette, template, .. } = &self.bench;
        let proved = judge.prove(palette, template, u64::MAX, &mut 0, halt).ok_or("its par could not be proved")?;
        Ok(climber::simplified(&self.bench, proved, halt))
    }

    /// `script` with these levels in place of its own. Fails unless it compiles to them and their solutions win.
    pub(crate) fn script(&self, script: &str, levels: &[Proved]) -> Result<String, String> {
        script::with_levels(script, &self.bench.palette, levels)
    }

    pub(crate) fn rows(&self, level: &Proved) -> Vec<String> {
        self.bench.palette.rows(&level.draft)
    }
}

fn in_parallel<T: Send>(items: &mut [T], threads: usize, work: impl Fn(&mut T) + Sync) {
    let queue = Mutex::new(items.iter_mut());
    let next = || queue.lock().ok()?.next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(drain)));
        drain();
    });
}

fn replay(engine: &mut crate::engine::Engine, moves: &[Input]) -> bool {
    moves.iter().all(|&input| !engine.won() && engine.play(input).is_ok()) && engine.won()
}
