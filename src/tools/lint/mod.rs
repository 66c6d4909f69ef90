//! Finds what a script has no use for, and levels that cannot be what their author meant.
//!
//! Each finding is proved. A rule or a level that gets none may still be dead or unwinnable.

mod levels;
mod reach;
mod rules;
#[cfg(test)]
mod tests;
mod unused;

use std::sync::Arc;

use reach::Reach;

use crate::compile::{Compilation, Names};
use crate::game::{Game, ObjectId};
use crate::source::{Diagnostic, code, limits};
use crate::syntax::Script;

struct Lint<'a> {
    script: &'a Script,
    names: &'a Names,
    game: &'a Arc<Game>,
    /// By level.
    reaches: Vec<Reach<'a>>,
    found: Vec<Diagnostic>,
}

/// Warnings, in the order of the script. A script that cannot be played gets none.
pub(crate) fn lint(compilation: &Compilation) -> Vec<Diagnostic> {
    let Compilation { game: Some(game), script, names, .. } = compilation else { return Vec::new() };
    let doubled = reach::doubled_layers(game);
    let reaches = game.levels.iter().map(|level| Reach::of(game, level, &doubled)).collect();
    let mut lint = Lint { script, names, game, reaches, found: Vec::new() };
    lint.unused_objects();
    lint.unused_names();
    lint.unused_sounds();
    lint.dead_rules();
    lint.impossible_conditions();
    lint.levels_without_player();
    lint.levels_won_at_start();
    lint.found.sort_by_key(|finding| finding.span);
    lint.found.truncate(limits::DIAGNOSTICS);
    lint.found
}

impl Lint<'_> {
    fn in_some_level(&self, could: impl Fn(&Reach) -> bool) -> bool {
        self.reaches.iter().any(could)
    }

    fn appears(&self, object: ObjectId) -> bool {
        self.in_some_level(|reach| reach.appears(object))
    }
}
