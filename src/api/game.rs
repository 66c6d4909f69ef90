use std::fmt;
use std::sync::Arc;

use super::{Error, Play, Problem};
use crate::engine::Options;
use crate::journey::Playthrough;
use crate::source::Source;

/// A compiled script. Cloning it is cheap, and threads can share it.
#[derive(Clone)]
pub struct Game {
    game: Arc<crate::game::Game>,
    problems: Arc<[Problem]>,
}

impl Game {
    /// Compiles a script. Like the reference engine, it accepts one with up to five errors: see [`Game::problems`].
    pub fn compile(script: &str) -> Result<Self, Error> {
        let source = Source::new(script);
        let compilation = crate::compile::compile(&source);
        let problems = compilation.diagnostics.into_iter().map(|diagnostic| Problem {
            is_error: diagnostic.is_error(),
            code: diagnostic.code.name,
            line: diagnostic.span.map(|span| source.line_of(span.start)),
            message: diagnostic.message,
        });
        match compilation.game {
            Some(game) => Ok(Self { game, problems: problems.collect() }),
            None => Err(Error::Unplayable(problems.collect())),
        }
    }

    /// The script's errors and warnings.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The title, if the script gives one.
    pub fn title(&self) -> Option<&str> {
        self.game.prelude.title.as_deref()
    }

    /// The number of levels.
    pub fn levels(&self) -> usize {
        self.game.levels.len()
    }

    /// The objects' names, in lower case unless the script is `case_sensitive`, from the bottom layer up. This
    /// is the order of [`Play::planes`].
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &str> {
        self.game.objects.iter().map(|object| object.name.as_str())
    }

    /// Starts a level, counted from 1. `seed` is any text, and decides every random choice.
    pub fn start(&self, level: usize, seed: &str) -> Result<Play, Error> {
        let index = level.checked_sub(1).filter(|&index| index < self.levels()).ok_or(Error::NoSuchLevel(level))?;
        let mut run = Playthrough::new(&self.game, index, seed, Options::default());
        run.start()?;
        Ok(Play::new(run))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Game").field("title", &self.title()).field("levels", &self.levels()).finish_non_exhaustive()
    }
}
