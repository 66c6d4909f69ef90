//! Proposes levels, and keeps those that the solver proves.
//!
//! Each level wanted has a *climber*, which keeps varying a `Draft` and moves on whenever the `Judge` finds the new
//! one solvable and about as hard or harder. What meets the `Standard` goes on the `Shelf`, and other climbers then
//! keep away from it. Climbers have their own random numbers and meet only between rounds, in a fixed order, so the
//! outcome does not depend on the number of threads.

mod climber;
mod draft;
mod judge;
mod likeness;
mod outline;
mod reverse;
mod script;
mod shelf;
mod simplify;
mod standard;
#[cfg(test)]
mod tests;
mod vary;

use std::sync::{Arc, Mutex};

use climber::Climber;
use draft::{Draft, Palette};
use judge::Judge;
pub(crate) use judge::Proved;
use likeness::{Likeness, NEAR_COPY};
use reverse::Reverser;
use shelf::Shelf;
use simplify::simplified;
use standard::Standard;
use vary::Variations;

use crate::game::{Game, LineId, Objects};
use crate::syntax::Script;

/// The seed that levels are proved with. It is the one that `pzl run` and `pzl solve` use unless told otherwise.
const PLAY_SEED: &str = "1";

/// What to make.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// A place in `Game::levels`: the level to vary.
    pub(crate) level: usize,
    pub(crate) count: usize,
    pub(crate) seed: String,
    /// The least that the shortest solution may be. `None` asks for levels that are not much easier than the original.
    pub(crate) min_moves: Option<usize>,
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

/// Why no level can be made, in a designer's words.
#[derive(Debug)]
pub(crate) enum Refusal {
    /// The recipe asks for what the level cannot give.
    Recipe(String),
    /// The level or the reverse script is unfit.
    Game(String),
}

/// Asked often; true ends the work under way.
pub(crate) type Halt<'a> = &'a (dyn Fn() -> bool + Sync);

/// What climbers share.
struct Bench {
    recipe: Recipe,
    standard: Standard,
    likeness: Likeness,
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
    states: u64,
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
        let judge = Judge::new(game, &recipe);
        let standard = Standard::new(&judge, &palette, &template, &recipe, halt);
        if let Some(reverser) = &reverser {
            template = reverser.solved_board(&palette, &template, recipe.level, halt).map_err(Refusal::Game)?;
        }
        let likeness = Likeness::new(&palette, &variations);
        let bench = Bench { recipe, standard, likeness, palette, variations, judge, reverser, template };
        Ok(Self { shelf: Shelf::new(&bench), bench, climbers: Vec::new(), started: 0, states: 0 })
    }

    /// The states that have been searched.
    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many levels are finished, and how many more would do if work stopped now.
    pub(crate) fn found(&self) -> (usize, usize) {
        (self.shelf.len(), self.climbers.iter().filter(|climber| !climber.finds.is_empty()).count())
    }

    /// The least that a level's shortest solution may be.
    pub(crate) fn min_moves(&self) -> usize {
        self.bench.standard.min_moves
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
        in_parallel(&mut self.climbers, threads, |climber| climber.climb(bench, &self.shelf, halt));
        self.states += self.climbers.iter_mut().map(|climber| std::mem::take(&mut climber.states)).sum::<u64>();
        for climber in self.climbers.extract_if(.., |climber| climber.is_finished(bench)) {
            self.shelf.offer(bench, climber.finds);
        }
        self.shelf.len() >= count
    }

    /// The levels, from the easiest. Unfinished climbs make up the number with the best that they have.
    pub(crate) fn finish(&mut self, simplify: bool, threads: usize, halt: Halt<'_>) -> Vec<Proved> {
        let (bench, count) = (&self.bench, self.bench.recipe.count);
        for climber in self.climbers.drain(..) {
            self.shelf.offer(bench, climber.finds);
        }
        // Simplifying can make twins, so it starts with some to spare.
        let mut levels = self.shelf.take(bench, if simplify { 2 * count } else { count });
        if simplify {
            in_parallel(&mut levels, threads, |level| *level = simplified(bench, level.clone(), halt));
            self.shelf.offer(bench, levels);
            levels = self.shelf.take(bench, count);
        }
        levels.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
        levels
    }

    /// How many of `levels` are near copies of an earlier one.
    pub(crate) fn near_copies(&self, levels: &[Proved]) -> usize {
        let is_near = |one, other| self.bench.likeness.distance(one, other) < NEAR_COPY;
        (0..levels.len()).filter(|&at| levels[..at].iter().any(|earlier| is_near(earlier, &levels[at]))).count()
    }

    /// The recipe's level itself, less what it does not need.
    pub(crate) fn simplify_template(&self, halt: Halt<'_>) -> Result<Proved, Refusal> {
        let Bench { judge, palette, template, .. } = &self.bench;
        let proved = judge.prove(palette, template, u64::MAX, &mut 0, halt);
        let proved = proved.map_err(|_| Refusal::Game("its par could not be proved".into()))?;
        Ok(simplified(&self.bench, proved, halt))
    }

    /// `script` with these levels in place of its own. Fails unless it compiles to them and their solutions win.
    pub(crate) fn script(&self, script: &Script, levels: &[Proved]) -> Result<String, String> {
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
