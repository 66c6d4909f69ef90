//! Plays moves with no screen, so that `web/traces.mjs` can hold this build's engine against the native one.

use serde::{Deserialize, Serialize};

use crate::compile::compile;
use crate::engine::{Engine, Event, Input, Options};
use crate::game::ObjectId;
use crate::journey::{Outcome, Playthrough};
use crate::source::Source;

#[derive(Deserialize)]
pub(super) struct Case {
    script: String,
    /// From 1.
    level: usize,
    seed: String,
    moves: String,
}

/// The start of a level, or what follows an input.
#[derive(Serialize)]
pub(super) struct Step {
    /// In reading order, each a place in `tiles`.
    cells: Vec<u16>,
    /// The names of objects, with spaces between.
    tiles: Vec<String>,
    sounds: Vec<String>,
    messages: Vec<String>,
    status: Option<String>,
    won: bool,
}

/// The steps up to a win, or up to a fault that stops play.
pub(super) fn trace(case: &Case) -> Result<Vec<Step>, String> {
    let game = compile(&Source::new(case.script.as_str())).game.ok_or("the script cannot be played")?;
    let level = game.find_level(&case.level.to_string())?;
    let mut inputs = Input::parse_all(&case.moves).map_err(|bad| bad.to_string())?.into_iter();
    let mut run = Playthrough::new(&game, level, &case.seed, Options::default());
    let mut steps = Vec::new();
    let mut played = run.start();
    while let Ok(outcome) = played {
        steps.push(Step::of(&run.engine));
        let Some(input) = inputs.next().filter(|_| steps.len() == 1 || outcome != Outcome::Won) else { break };
        played = run.play(input);
    }
    Ok(steps)
}

impl Step {
    fn of(engine: &Engine) -> Self {
        let (game, board, events) = (engine.game(), engine.board().to_level(), engine.events());
        let name = |&object: &ObjectId| game.object(object).name.as_str();
        Self {
            tiles: board.tiles.iter().map(|tile| tile.iter().map(name).collect::<Vec<_>>().join(" ")).collect(),
            cells: board.cells,
            sounds: events.iter().filter_map(Event::sound).map(|seed| game.sounds.seed(seed).to_owned()).collect(),
            messages: events.iter().filter_map(Event::message).map(str::to_owned).collect(),
            status: engine.status(),
            won: engine.won(),
        }
    }
}
