//! Finds what a script has no use for, and levels that cannot be what their author meant.
//!
//! Each finding is proved. A rule or a level that gets none may still be dead or unwinnable.

mod context;
mod levels;
mod rules;
#[cfg(test)]
mod tests;
mod unused;

use context::Lint;

use crate::compile::Compilation;
use crate::game::facts::{Bounds, doubled_layers};
use crate::source::{Diagnostic, limits};

/// Warnings, in the order of the script. A script that cannot be played gets none.
pub(crate) fn lint(compilation: &Compilation) -> Vec<Diagnostic> {
    let Compilation { game: Some(game), script, names, .. } = compilation else { return Vec::new() };
    let doubled = doubled_layers(game);
    let levels = game.levels.iter().map(|level| Bounds::of(game, level, &doubled)).collect();
    let mut lint = Lint { script, names, game, levels, found: Vec::new() };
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
