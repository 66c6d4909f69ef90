use super::{Error, Game, Input};
use crate::generate::{Generator, Recipe, Refusal};
use crate::source::limits;

/// A new level, with the proof that it can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewLevel {
    /// In the game's glyphs, for [`Level::Rows`](super::Level::Rows).
    pub rows: Vec<String>,
    /// A shortest solution with the seed `1`.
    pub moves: Vec<Input>,
}

impl Game {
    /// Makes up to `count` levels like the one of that number, from the easiest. With no `min_moves` they are not much
    /// easier than it. `stop` is asked often, and once it says so, what has been found is returned. It needs the
    /// feature `authoring`.
    pub fn generate(
        &self,
        level: usize,
        count: usize,
        seed: &str,
        min_moves: Option<usize>,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<NewLevel>, Error> {
        let (level, count) = (self.place_of(level)?, count.min(limits::GENERATED_LEVELS));
        let recipe = Recipe { level, count, seed: seed.into(), min_moves, threads: 1, ..Recipe::default() };
        let refused = |(Refusal::Recipe(why) | Refusal::Game(why))| Error::BadLevel(why);
        let mut generator = Generator::new(&self.game, self.script(), recipe, stop).map_err(refused)?;
        while !stop() && !generator.advance(stop) {}
        let levels = generator.finish(false, false, stop);
        Ok(levels.into_iter().map(|level| NewLevel { rows: generator.rows(&level), moves: level.solution }).collect())
    }
}
