//! The `--level`, `--seed` and `--moves` options, which name a position in a game.

use std::path::PathBuf;

use super::load::{self, Loaded};
use super::{Failure, Outcome, report};
use crate::engine::{Engine, Event, Fault, Input, Options};
use crate::game::Game;
use crate::journey::Playthrough;

#[derive(clap::Args)]
pub(super) struct Position {
    /// The level: its name, or its number from 1; messages between levels do not count [default: 1]
    #[arg(long, value_name = "N")]
    pub(super) level: Option<String>,
    /// Any text, to seed the game's random choices
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_seed, allow_hyphen_values = true)]
    pub(super) seed: String,
    /// Moves to play: u d l r, x (action), . (tick), z (undo), @ (restart), [left X,Y] (mouse), [NAME] (a `key`)
    #[arg(long, value_name = "M")]
    pub(super) moves: Option<String>,
    /// Read the moves from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub(super) moves_file: Option<PathBuf>,
}

pub(super) fn parse_seed(seed: &str) -> Result<String, &'static str> {
    if seed.is_empty() { Err("a seed cannot be empty") } else { Ok(seed.to_owned()) }
}

/// The place in `Game::levels` of the level that `--level` names.
pub(super) fn find_level(game: &Game, wanted: &str) -> Outcome<usize> {
    let level = game.find_level(wanted).map_err(Failure::usage)?;
    match game.levels[level].left_out() {
        Some(cause) => Err(Failure::job(format!("level {} cannot be played: {cause}", level + 1))),
        None => Ok(level),
    }
}

/// `origin` is the option or the file that the moves come from.
pub(super) fn parse_moves(moves: &str, origin: &str) -> Outcome<Vec<Input>> {
    Input::parse_all(moves).map_err(|bad| Failure::usage(format!("{origin}: {bad}")))
}

pub(super) fn check_keys(inputs: &[Input], game: &Game, origin: &str) -> Outcome {
    Input::check_keys(inputs, game).map_err(|why| Failure::usage(format!("{origin}: {why}")))
}

impl Position {
    pub(super) fn inputs(&self, game: &Game) -> Outcome<Vec<Input>> {
        let (moves, origin) = match &self.moves_file {
            Some(path) => (load::text(path)?, load::name(path)),
            None => (self.moves.clone().unwrap_or_default(), "--moves".to_owned()),
        };
        let inputs = parse_moves(&moves, &origin)?;
        if moves.contains('[') {
            check_keys(&inputs, game, &origin)?;
        }
        Ok(inputs)
    }

    pub(super) fn level(&self, game: &Game) -> Outcome<usize> {
        find_level(game, self.level.as_deref().unwrap_or("1"))
    }

    /// The level set up, but not yet started.
    pub(super) fn set_up(&self, loaded: &Loaded, options: Options) -> Outcome<Playthrough> {
        Ok(Playthrough::new(&loaded.game, self.level(&loaded.game)?, &self.seed, options))
    }

    /// An engine that has played the moves, up to the one that wins.
    pub(super) fn reach(&self, loaded: &Loaded, options: Options) -> Outcome<Engine> {
        let inputs = self.inputs(&loaded.game)?;
        play(loaded, self.set_up(loaded, options)?, &inputs)
    }
}

/// Starts the level and plays `inputs`, with their warnings and faults printed.
pub(super) fn play(loaded: &Loaded, mut run: Playthrough, inputs: &[Input]) -> Outcome<Engine> {
    let started = run.start();
    report_faults(loaded, run.events(), started)?;
    for &input in inputs {
        let played = run.play(input);
        report_faults(loaded, run.events(), played)?;
    }
    Ok(run.engine)
}

/// Prints the warnings among a call's events, and fails if the call did.
pub(super) fn report_faults<'a, T>(
    loaded: &Loaded,
    events: impl IntoIterator<Item = &'a Event>,
    result: Result<T, Fault>,
) -> Outcome<T> {
    for event in events {
        if let Event::Warning(warning) = event {
            report::fault(loaded, warning);
        }
    }
    result.map_err(|fault| {
        report::fault(loaded, &fault);
        Failure::reported()
    })
}
