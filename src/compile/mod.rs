//! From a script's tree to a `Game`: a file to each pass.

mod art;
mod board;
mod context;
mod counters;
mod destinations;
mod drawings;
mod foreign;
mod formulas;
mod glyphs;
mod keys;
mod layers;
mod legend;
mod levels;
mod moves;
mod music;
mod names;
mod objects;
mod palette;
mod places;
mod prelude;
mod presentation;
mod rules;
mod say;
mod settings;
mod sounds;
mod sprite;
mod stray_rows;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

pub(crate) use art::{art_of, most_colours, sprites};
pub(crate) use board::{board_of_rows, board_of_tiles};
use context::Context;
pub(crate) use levels::size_limit_passed;
pub(crate) use moves::moves_of;
pub(crate) use names::Names;
pub(crate) use palette::palette;
pub(crate) use prelude::mouse_object_name;
pub(crate) use rules::Listing;
pub(crate) use say::solutions_removed;

use crate::game::{Dialect, Game};
use crate::source::{Diagnostic, Report, Source};
use crate::syntax::{self, Language, Script};

/// All that is known of a script.
#[derive(Debug)]
pub(crate) struct Compilation {
    /// Present if the script can be played, which it may be in spite of a few errors.
    pub(crate) game: Option<Arc<Game>>,
    /// In the order of the script.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The tree, which holds the `Source` too.
    pub(crate) script: Script,
    pub(crate) names: Names,
}

impl Compilation {
    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// Known even if the game cannot be played.
    pub(crate) fn level_count(&self) -> usize {
        self.script.levels.iter().filter(|item| matches!(item, syntax::LevelItem::Grid(_))).count()
    }
}

pub(crate) fn compile(source: &Source) -> Compilation {
    run_passes(source, None)
}

/// Compiles a script, and also writes out its concrete rules.
pub(crate) fn compile_with_listing(source: &Source) -> (Compilation, Listing) {
    let mut listing = Listing::default();
    (run_passes(source, Some(&mut listing)), listing)
}

fn run_passes(source: &Source, listing: Option<&mut Listing>) -> Compilation {
    let mut report = Report::new(source);
    let script = syntax::parse(source, &mut report);
    let dialect = match script.language {
        Language::Classic => Dialect::CLASSIC,
        Language::Extended => Dialect::EXTENDED,
        Language::Fork if script.style.has_own_features => Dialect::FORK.with_counters(),
        Language::Fork => Dialect::FORK,
    };
    let mut legend = legend::Legend::new(&script, &mut report);
    let layout = layers::lay_out(&script, &mut legend, &mut report);
    legend.add_implied(&script, &mut report);
    let names = Names::new(&script, &legend, &layout, &mut report);
    let counters = counters::Counters::new(&script, &mut report);
    let places = places::Places::new(&script, &mut report);
    let game = (!report.has_stopped()).then(|| {
        Context { dialect, script: &script, names: &names, counters: &counters, places: &places, report: &mut report }
            .game(&legend, layout, listing)
    });
    let game = game.filter(|game| report.is_playable() && !game.levels.is_empty()).map(Arc::new);
    let mut diagnostics = report.finish();
    if diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics =
            foreign::explain_errors(stray_rows::explain_errors(diagnostics, &script), &script, game.is_some());
    }
    Compilation { game, diagnostics, script, names }
}

impl Context<'_> {
    fn game(&mut self, legend: &legend::Legend, layout: layers::LayerOrder, listing: Option<&mut Listing>) -> Game {
        let prelude = self.prelude(&layout);
        let presentation = self.presentation(&layout);
        let objects = self.objects(&layout, &prelude);
        let glyphs = self.glyphs(legend, &objects);
        let mut game = Game {
            dialect: self.dialect,
            cache: Default::default(),
            player: self.player(),
            background: self.background(legend, &layout),
            glyphs: glyphs.listed(),
            sounds: self.sounds(),
            rules: self.rules(listing),
            win_conditions: self.win_conditions(),
            prelude,
            presentation,
            objects,
            layers: layout.layers,
            levels: Vec::new(),
            entries: Vec::new(),
            sections: self.places.sections.clone(),
            links: Vec::new(),
            counters: self.counters.all.clone(),
            keys: self.keys(),
            music: self.music(),
            extras: self.extras(),
            solutions: Vec::new(),
        };
        self.add_levels(&mut game, legend, &glyphs);
        game.solutions = say::solutions(self.script, &game.levels);
        game
    }
}

/// The game of a script that has no error.
#[cfg(test)]
pub(crate) fn game_of(script: &str) -> Arc<Game> {
    let compilation = compile(&Source::new(script));
    let line = |error: &Diagnostic| error.span.map(|span| compilation.script.source.line_of(span.start));
    let errors: Vec<_> = compilation.errors().map(|error| (line(error), &error.message)).collect();
    assert!(errors.is_empty(), "{errors:?} in\n{script}");
    compilation.game.expect("a script with a level")
}
