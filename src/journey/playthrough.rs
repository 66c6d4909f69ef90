//! A journey with the engine of its present level, for whatever plays without a screen.

use std::sync::Arc;

use super::route::Journey;
use crate::engine::{Cause, Engine, Fault, Input, Observer, Options, Outcome, Pace};
use crate::game::{Game, Level};

#[derive(Clone)]
pub(crate) struct Playthrough {
    pub(crate) journey: Journey,
    /// After a win it keeps the winning board.
    pub(crate) engine: Engine,
}

impl Playthrough {
    /// At a place in `Game::levels`, set up as drawn. `start` comes next.
    pub(crate) fn new(game: &Arc<Game>, level: usize, seed: &str, options: Options) -> Self {
        let mut journey = Journey::new(game);
        Self { engine: journey.start(level, seed, options), journey }
    }

    /// On a board that is none of the game's levels, so that a win leads nowhere.
    pub(crate) fn on_board(game: &Arc<Game>, board: &Level, seed: &str, options: Options) -> Self {
        Self { journey: Journey::new(game), engine: Engine::new(game, board, seed, options) }
    }

    pub(crate) fn start(&mut self) -> Result<Outcome, Fault> {
        self.engine.start().map(|()| self.journey.follow(&self.engine))
    }

    #[inline]
    pub(crate) fn play(&mut self, input: Input) -> Result<Outcome, Fault> {
        self.engine.play(input).map(|()| self.journey.follow(&self.engine))
    }

    pub(crate) fn observe(&mut self, cause: Cause, observer: &mut dyn Observer) -> Result<Outcome, Fault> {
        self.engine.observe(cause, observer).map(|()| self.journey.follow(&self.engine))
    }
}

/// A level as the player first sees it, which in many games is not as it is drawn.
pub(crate) fn preview(game: &Arc<Game>, level: usize) -> Engine {
    const MOST_TURNS: usize = 30;
    let options = Options { pace: Pace::Stepwise, quiet: true, ..Options::default() };
    let mut engine = Engine::new(game, &game.levels[level], "1", options);
    let (mut result, mut turns) = (engine.start(), 0);
    while result.is_ok() && engine.again_pending() && turns < MOST_TURNS {
        engine.close_message();
        (result, turns) = (engine.again(), turns + 1);
    }
    engine
}
