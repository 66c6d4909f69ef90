//! `pzl play`.

mod console;
mod stage;

use std::path::{Path, PathBuf};

pub(super) use console::Console;
pub(super) use stage::{Stage, player};

use super::load::Loaded;
use super::{Outcome, position};
use crate::catalog;
use crate::play::{Seed, Start};

const EXAMPLES: &str = "\
Examples:
  pzl play                            choose a built-in game, or a recent one
  pzl play lantern-lake               play a built-in game by name
  pzl play game.pzl --level 3         go straight to a level
  pzl play game.pzl --terminal        play in the terminal, as over SSH
  pzl play game.pzl --text            play line by line, with a screen reader

In a game, F1 lists the keys and Esc opens the menu.
Progress is kept in your data directory, or in PZL_DATA_DIR if that is set.";

/// Play a game, in a window or in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A script, an exported page, or the name of a built-in game [default: choose from a list]
    game: Option<PathBuf>,
    /// Start on this level, from 1; messages between levels do not count
    #[arg(long, value_name = "N", requires = "game")]
    level: Option<usize>,
    /// Any text, to seed the game's random choices [default: the clock]
    #[arg(long, value_name = "S", value_parser = position::parse_seed, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Take the seed from today's date in UTC, so that everyone gets the same board
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    #[command(flatten)]
    stage: Stage,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut console = Console::default();
    let start = match &args.game {
        Some(name) => start_of(&mut console, name, args.level)?,
        None => chooser(&mut console)?,
    };
    let seed = args.seed.map_or(if args.daily { Seed::Daily } else { Seed::Clock }, Seed::Fixed);
    args.stage.show(console, player(start, seed))
}

/// Plays a game that is part of this executable, from its title screen.
pub(super) fn run_embedded(loaded: Loaded, stage: &Stage) -> Outcome {
    let mut console = Console::default();
    let opened = console.adopt(loaded, String::new());
    stage.show(console, player(Start::Title(opened), Seed::Clock))
}

fn start_of(console: &mut Console, name: &Path, level: Option<usize>) -> Outcome<Start> {
    let opened = console.load(name)?;
    let Some(number) = level else { return Ok(Start::Title(opened)) };
    position::level(&opened.game, number)?;
    Ok(Start::Level(opened, number - 1))
}

fn chooser(console: &mut Console) -> Outcome<Start> {
    let offer = |game: &catalog::BuiltIn| Ok((console.load_built_in(game)?, game.blurb.to_owned()));
    catalog::GAMES.iter().map(offer).collect::<Outcome<_>>().map(Start::Chooser)
}
