use std::fmt;
use std::sync::Arc;

use super::state::Start;
use super::{Error, Input, Level, State};
use crate::engine::{Event, View};
use crate::game::ObjectId;
use crate::journey::{Outcome, Playthrough};
use crate::render;

/// The most pixels in a [`Picture`].
const MOST_PIXELS: usize = 1 << 28;

/// One level in play. A clone plays on by itself, undo stack included. It prints as the board, in the game's glyphs.
#[derive(Clone)]
pub struct Play {
    pub(crate) run: Playthrough,
    start: Arc<Start>,
}

/// What the player sees.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Three bytes to a pixel, in reading order.
    pub rgb: Vec<u8>,
}

impl Play {
    pub(super) fn new(run: Playthrough, level: Level) -> Self {
        Self { start: Start::of(&run.engine, level), run }
    }

    pub(super) fn start(&mut self) -> Result<(), Error> {
        self.run.start()?;
        self.note_level();
        Ok(())
    }

    #[inline]
    fn note_level(&mut self) {
        if self.run.has_moved() {
            let level = self.run.level().map_or_else(|| self.start.level.clone(), |place| Level::Number(place + 1));
            self.start = Start::of(&self.run.engine, level);
        }
    }

    /// Plays one input, and the `again` turns that follow it. A won level ignores input.
    ///
    /// If the rules run away, the failed turn is taken back and play can go on.
    #[inline]
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        let played = self.run.play(input);
        self.note_level();
        Ok(played.map(drop)?)
    }

    /// The level that the board belongs to, from 1. `goto`, `link`, a return and an undo can change it.
    /// It is 0 on a board that was given as rows.
    pub fn level(&self) -> usize {
        self.run.level().map_or(0, |level| level + 1)
    }

    /// Whether the last step went to another level, or into this one anew.
    pub fn has_moved(&self) -> bool {
        self.run.has_moved()
    }

    /// Like [`Input::parse_all`], and also fails at a key that the game does not have.
    pub fn parse(&self, moves: &str) -> Result<Vec<Input>, Error> {
        let inputs = Input::parse_all(moves).map_err(|bad| Error::BadMoves(bad.to_string()))?;
        Input::check_keys(&inputs, self.run.engine.game()).map_err(Error::BadMoves)?;
        Ok(inputs)
    }

    /// Whether play has left for a menu, by `quit` or because no level is left. It then ignores input.
    pub fn ended(&self) -> bool {
        self.run.has_ended()
    }

    /// Whether the level is won.
    pub fn won(&self) -> bool {
        self.run.engine.won()
    }

    /// Whether the level is lost, which only an extended script can do. It then takes only undo and restart.
    pub fn lost(&self) -> bool {
        self.run.engine.outcome() == Outcome::Lost
    }

    /// In cells.
    pub fn width(&self) -> usize {
        self.run.engine.board().width()
    }

    /// In cells.
    pub fn height(&self) -> usize {
        self.run.engine.board().height()
    }

    /// The cells that are on show: the x and y of the top left one, and how many columns and rows there are.
    pub fn viewport(&self) -> (usize, usize, usize, usize) {
        let View { x, y, width, height } = self.run.engine.view();
        (x, y, width, height)
    }

    /// What it was started with.
    pub fn seed(&self) -> &str {
        self.run.engine.seed()
    }

    /// The names of the objects in a cell, from the bottom layer up. There are none outside the board.
    pub fn objects_at(&self, x: usize, y: usize) -> impl Iterator<Item = &str> {
        let cell = (x < self.width() && y < self.height()).then(|| y * self.width() + x);
        let objects = cell.into_iter().flat_map(|cell| self.run.engine.board().objects_at(cell));
        objects.map(|object| self.run.engine.game().object(object).name.as_str())
    }

    /// The board as one plane for each of [`Game::objects`](super::Game::objects). Cell `i = y × width + x` is bit
    /// `i % 64` of word `i / 64`, and a plane has just the words that its cells need. Nothing is copied.
    pub fn planes(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        (0..self.run.engine.game().objects.len()).map(|object| self.run.engine.board().plane(ObjectId::new(object)))
    }

    /// The value of a counter, such as `moves` or `score`, by its name in lower case.
    pub fn counter(&self, name: &str) -> Option<i32> {
        Some(self.run.engine.counter(self.run.engine.game().find_counter(name)?))
    }

    /// The messages that the last step showed.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.run.events().filter_map(Event::message)
    }

    /// The seeds of the sounds that the last step played, for [`sound`](crate::sound()).
    pub fn sounds(&self) -> impl Iterator<Item = &str> {
        self.run.events().filter_map(Event::sound).map(|seed| self.run.engine.game().sounds.seed(seed))
    }

    /// The present position.
    pub fn state(&self) -> State {
        State { state: self.run.engine.state(), start: Arc::clone(&self.start) }
    }

    /// Goes to a position of the same game, level and seed, and empties the undo stack.
    pub fn load(&mut self, state: &State) -> Result<(), Error> {
        if !self.start.is(&state.start) {
            return Err(Error::ForeignState);
        }
        self.run.load(&state.state);
        Ok(())
    }

    /// Draws the viewport, at `scale` pixels to each dot of a sprite.
    pub fn render(&self, scale: usize) -> Result<Picture, Error> {
        let view = render::Picture::of_engine(&self.run.engine);
        let (width, height) = render::size(&view, scale);
        if !(1..=MOST_PIXELS).contains(&width.saturating_mul(height)) {
            return Err(Error::BadScale(scale));
        }
        let pixels = render::picture(&view, scale).pixels;
        Ok(Picture {
            width,
            height,
            rgb: pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect(),
        })
    }
}

impl fmt::Display for Play {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&crate::game::sketch(self.run.engine.game(), &self.run.engine.board().to_level()))
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Play").field("board", &self.to_string()).field("won", &self.won()).finish_non_exhaustive()
    }
}
