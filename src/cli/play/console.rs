//! What the front ends ask of the command line: games, and the standard streams.

use std::collections::HashMap;
use std::path::Path;

use crate::catalog::{self, BuiltIn};
use crate::cli::load::{self, Loaded};
use crate::cli::{Failure, Outcome, output, report};
use crate::engine::Fault;
use crate::frontend::Host;
use crate::play::Opened;

/// Starts the location of a built-in game. Any other is an absolute path.
const BUILT_IN: &str = "builtin:";

#[derive(Default)]
pub(in crate::cli) struct Console {
    /// By location, to show the lines that a fault blames.
    games: HashMap<String, Loaded>,
    /// Why standard output cannot be written.
    pub(super) failure: Option<Failure>,
}

impl Console {
    /// Loads a file or, if there is none of that name, a built-in game.
    pub(in crate::cli) fn load(&mut self, name: &Path) -> Outcome<Opened> {
        if let Some(game) = load::built_in(name) {
            return self.load_built_in(game);
        }
        let file = name.canonicalize().ok().filter(|path| path.is_file());
        let location = file.and_then(|path| path.into_os_string().into_string().ok());
        Ok(self.adopt(load::whole_game(name)?, location.unwrap_or_default()))
    }

    pub(super) fn load_built_in(&mut self, game: &BuiltIn) -> Outcome<Opened> {
        Ok(self.adopt(
            load::script(Path::new(game.name), game.script, load::Origin::BuiltIn(game))?,
            format!("{BUILT_IN}{}", game.name),
        ))
    }

    pub(super) fn loaded(&self, opened: &Opened) -> &Loaded {
        &self.games[&opened.location]
    }

    pub(super) fn adopt(&mut self, loaded: Loaded, location: String) -> Opened {
        let game = loaded.game.clone();
        self.games.insert(location.clone(), loaded);
        Opened { game, location }
    }
}

impl Host for Console {
    fn open(&mut self, location: &str) -> Result<Opened, String> {
        let opened = match location.strip_prefix(BUILT_IN).and_then(catalog::named) {
            Some(game) => self.load_built_in(game),
            None => self.load(Path::new(location)),
        };
        opened.map_err(|failure| match failure.message() {
            Some(message) => message.to_owned(),
            None => format!("{location} has errors, which `pzl check` lists"),
        })
    }

    fn say(&mut self, line: &str) -> bool {
        if self.failure.is_none() {
            self.failure = output::print(format_args!("{}\n", output::printable(line))).err();
        }
        self.failure.is_none()
    }

    fn warn(&mut self, line: &str) {
        output::note(line);
    }

    fn fault(&mut self, location: &str, fault: &Fault) {
        match self.games.get(location) {
            Some(loaded) => report::fault(loaded, fault),
            None => output::note(fault),
        }
    }
}
