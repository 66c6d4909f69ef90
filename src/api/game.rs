use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{Error, Level, Play, Problem};
use crate::engine::Options;
use crate::game;
use crate::journey::Playthrough;
use crate::source::Source;

/// A compiled script. Cloning it is cheap, and threads can share it.
#[derive(Clone)]
pub struct Game {
    pub(crate) game: Arc<game::Game>,
    script: Arc<str>,
    pub(super) problems: Arc<[Problem]>,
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
            Some(game) => Ok(Self { game, script: script.into(), problems: problems.collect() }),
            None => Err(Error::Unplayable(problems.collect())),
        }
    }

    /// The text that it was compiled from.
    pub fn script(&self) -> &str {
        &self.script
    }

    /// Each glyph that a level can use, with the names of the objects that it places.
    pub fn legend(&self) -> impl Iterator<Item = (char, Vec<&str>)> {
        let names =
            |objects: &game::Objects| objects.iter().map(|&object| self.game.object(object).name.as_str()).collect();
        self.game.glyphs.iter().map(move |(glyph, objects)| (*glyph, names(objects)))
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
        self.start_on(&Level::Number(level), seed)
    }

    /// Like [`Game::start`], for any board.
    pub fn start_on(&self, level: &Level, seed: &str) -> Result<Play, Error> {
        let mut play = self.set_up(level, seed)?;
        play.start()?;
        Ok(play)
    }

    pub(super) fn set_up(&self, level: &Level, seed: &str) -> Result<Play, Error> {
        let run = match level {
            Level::Number(number) => Playthrough::new(&self.game, self.place_of(*number)?, seed, Options::default()),
            Level::Rows(_) => Playthrough::on_board(&self.game, &*self.board(level)?, seed, Options::default()),
        };
        Ok(Play::new(run, level.clone()))
    }

    pub(super) fn place_of(&self, level: usize) -> Result<usize, Error> {
        let place = level.checked_sub(1).filter(|&place| place < self.levels());
        place.ok_or(Error::NoSuchLevel(level))
    }

    pub(super) fn board(&self, level: &Level) -> Result<Cow<'_, game::Level>, Error> {
        match level {
            Level::Number(number) => Ok(Cow::Borrowed(&self.game.levels[self.place_of(*number)?])),
            Level::Rows(rows) => {
                crate::compile::board_of_rows(&self.game, rows).map(Cow::Owned).map_err(Error::BadLevel)
            }
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Game").field("title", &self.title()).field("levels", &self.levels()).finish_non_exhaustive()
    }
}
