//! What every lint works from.

use std::sync::Arc;

use crate::compile::Names;
use crate::game::facts::Bounds;
use crate::game::{Game, ObjectId};
use crate::source::Diagnostic;
use crate::syntax::Script;

pub(super) struct Lint<'a> {
    pub(super) script: &'a Script,
    pub(super) names: &'a Names,
    pub(super) game: &'a Arc<Game>,
    pub(super) levels: Vec<Bounds<'a>>,
    pub(super) found: Vec<Diagnostic>,
}

impl Lint<'_> {
    pub(super) fn in_some_level(&self, could: impl Fn(&Bounds) -> bool) -> bool {
        self.levels.iter().any(could)
    }

    pub(super) fn appears(&self, object: ObjectId) -> bool {
        self.in_some_level(|level| level.reach.has(object))
    }
}
