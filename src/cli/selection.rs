//! The games and levels that `pzl solve` and `pzl analyze` go through.

use std::path::PathBuf;

use super::interrupt::interrupted;
use super::load::{self, Loaded};
use super::{Failure, Outcome, output, position};
use crate::engine::{Engine, Input, Options};
use crate::journey::Playthrough;

#[derive(clap::Args)]
pub(super) struct Selection {
    #[arg(value_name = "GAME", required = true, help = load::GAMES)]
    pub(super) games: Vec<PathBuf>,
    /// The level: its name, or its number from 1; messages between levels do not count [default: every level]
    #[arg(long, value_name = "N")]
    pub(super) level: Option<String>,
    /// Any text, to seed the game's random choices
    #[arg(long, value_name = "S", default_value = "1", value_parser = position::parse_seed, allow_hyphen_values = true)]
    seed: String,
}

impl Selection {
    /// Gives `job` each level's number, and its position after `moves`, until Ctrl-C. With `columns` it first prints
    /// the head of a table. A level that cannot be played is passed over, and is a failure at the end.
    pub(super) fn for_each_level(
        &self,
        loaded: &Loaded,
        moves: &[Input],
        columns: Option<&str>,
        mut job: impl FnMut(usize, &Engine) -> Outcome,
    ) -> Outcome {
        let game = &loaded.game;
        position::check_keys(moves, game, "--from")?;
        let numbers = match &self.level {
            Some(wanted) => position::find_level(game, wanted).map(|level| level + 1..=level + 1)?,
            None => 1..=game.levels.len(),
        };
        if let Some(columns) = columns {
            output::print(format_args!("{}\n{columns}\n", load::name(&loaded.path)))?;
        }
        let mut unplayable = Vec::new();
        // Loading has warned of the levels that it left out.
        let numbers = numbers.filter(|number| game.levels[number - 1].left_out().is_none());
        for number in numbers.take_while(|_| !interrupted()) {
            let options = Options { quiet: true, ..Options::default() };
            match position::play(loaded, Playthrough::new(game, number - 1, &self.seed, options), moves) {
                Ok(engine) => job(number, &engine)?,
                Err(_) => unplayable.push(number.to_string()),
            }
        }
        match &unplayable[..] {
            [] => Ok(()),
            [level] => Err(Failure::job(format!("level {level} cannot be played"))),
            levels => Err(Failure::job(format!("levels {} cannot be played", levels.join(", ")))),
        }
    }
}
