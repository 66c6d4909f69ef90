//! What the generator is asked for.

use std::sync::Arc;

use crate::game::{Game, LineId, Objects};

/// The seed that levels are proved with. It is the one that `pzl run` and `pzl solve` use unless told otherwise.
pub(super) const PLAY_SEED: &str = "1";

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
    /// It changes nothing but the speed.
    pub(crate) threads: usize,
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
