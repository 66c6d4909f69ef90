use std::sync::Arc;

use super::state::Start;
use super::{Error, Game, Level, State};
use crate::engine::{Engine, Options};

/// The level's number or else its rows, the seed, the entrance, and the engine's own text.
type Contents = (Option<usize>, Vec<String>, String, (Vec<i32>, bool), String);

impl Game {
    /// A state of this game as text, for [`Game::state_from_text`] in any process of the same version of `pzl`.
    pub fn state_to_text(&self, state: &State) -> Result<String, Error> {
        let Start { game, level, seed, entrance } = &*state.start;
        if !Arc::ptr_eq(game, &self.game) {
            return Err(Error::ForeignState);
        }
        let text = self.engine(level, seed)?.state_to_text(&state.state);
        let (number, rows) = match level {
            Level::Number(number) => (Some(number), &[][..]),
            Level::Rows(rows) => (None, &rows[..]),
        };
        Ok(serde_json::to_string(&(number, rows, seed, entrance, text)).expect("it is plain data"))
    }

    /// Fails if the text is damaged, or is of another game.
    pub fn state_from_text(&self, text: &str) -> Result<State, Error> {
        let (number, rows, seed, entrance, text): Contents = serde_json::from_str(text).or(Err(Error::ForeignState))?;
        let level = number.map_or(Level::Rows(rows), Level::Number);
        let state = self.engine(&level, &seed)?.state_from_text(&text).ok_or(Error::ForeignState)?;
        Ok(State { state, start: Arc::new(Start { game: Arc::clone(&self.game), level, seed, entrance }) })
    }

    fn engine(&self, level: &Level, seed: &str) -> Result<Engine, Error> {
        Ok(Engine::new(&self.game, &*self.board(level)?, seed, Options::default()))
    }
}
