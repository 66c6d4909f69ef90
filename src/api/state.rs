use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Level;
use crate::engine::{self, Engine};
use crate::game;

/// What a state is relative to.
pub(super) struct Start {
    pub(super) game: Arc<game::Game>,
    pub(super) level: Level,
    pub(super) seed: String,
    pub(super) entrance: (Vec<i32>, bool),
}

impl Start {
    pub(super) fn of(engine: &Engine, level: Level) -> Arc<Self> {
        let entrance = (engine.entrance().0.to_vec(), engine.entrance().1);
        Arc::new(Self { game: Arc::clone(engine.game()), level, seed: engine.seed().into(), entrance })
    }

    pub(super) fn is(self: &Arc<Self>, other: &Arc<Self>) -> bool {
        Arc::ptr_eq(self, other)
            || Arc::ptr_eq(&self.game, &other.game)
                && (&self.level, &self.seed, &self.entrance) == (&other.level, &other.seed, &other.entrance)
    }
}

/// All that decides later turns, but for the undo stack: the board, the counters (the number of moves is one), the
/// checkpoint and the random generator. Its size follows what has changed since the level began.
#[derive(Clone)]
pub struct State {
    pub(super) state: engine::State,
    pub(super) start: Arc<Start>,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.start.is(&other.start)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(out)
    }
}
