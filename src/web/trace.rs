//! Plays moves with no screen, so that `web/traces.mjs` can hold this build's engine against the native one.

use serde::Deserialize;

use crate::compile::compile;
use crate::engine::{Input, Options};
use crate::journey::{Playthrough, Tracer};
use crate::source::{Source, limits};

#[derive(Deserialize)]
pub(super) struct Case {
    script: String,
    /// From 1.
    level: usize,
    seed: String,
    moves: String,
    /// Whether play goes on after a win.
    #[serde(default, rename = "continue")]
    goes_on: bool,
}

/// A line for the start and for each input, up to the end of play or to a fault that stops it.
pub(super) fn trace(case: &Case) -> Result<String, String> {
    let game = compile(&Source::new(case.script.as_str())).game.ok_or("the script cannot be played")?;
    let level = game.find_level(&case.level.to_string())?;
    let mut inputs = Input::parse_all(&case.moves).map_err(|bad| bad.to_string())?.into_iter();
    let mut run = Playthrough::new(&game, level, &case.seed, Options::default());
    let (mut tracer, mut lines) = (Tracer::default(), String::new());
    let (mut played, mut input, mut has_begun, mut entered) = (run.start(), None, false, 0);
    while played.is_ok() && entered <= limits::ENTRIES_PER_INPUT as usize + game.levels.len() {
        lines += &(serde_json::to_string(&tracer.line(&run, input)).map_err(|error| error.to_string())? + "\n");
        if run.won() && case.goes_on {
            (played, input, entered) = (run.go_on(), None, entered + 1);
            continue;
        }
        let Some(next) = inputs.next().filter(|_| !(run.has_ended() || run.won() && has_begun)) else { break };
        (played, input, has_begun, entered) = (run.play(next), Some(next), true, 0);
    }
    Ok(lines)
}
