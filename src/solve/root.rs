//! The real game at the position where a search begins.

use super::model;
use crate::engine::{Engine, Input, Outcome};

pub(super) enum Root {
    Open(Box<Engine>),
    Won,
    Lost,
    /// For another level or a menu.
    Left,
}

/// Lets any pending `again` turns run out first.
pub(super) fn root(from: &Engine) -> Root {
    let mut engine = from.with_options(model::OPTIONS);
    let is_stuck = engine.again_pending() && engine.again().is_err();
    match (engine.won(), is_stuck || engine.lost().is_some()) {
        (true, _) => Root::Won,
        _ if matches!(engine.outcome(), Outcome::Left(_)) => Root::Left,
        (_, true) => Root::Lost,
        _ => Root::Open(Box::new(engine)),
    }
}

impl Root {
    pub(super) fn is_won_by(&self, moves: &[Input]) -> bool {
        matches!(self, Self::Open(engine) if engine.clone().win_with(moves))
    }
}
