//! `pzl play`.

mod console;
mod designer;
mod stage;

use std::path::PathBuf;

pub(super) use console::Console;
pub(super) use stage::{Stage, player};

use super::load::Loaded;
use super::{Outcome, position};
use crate::catalog;
use crate::frontend::storage;
use crate::play::{Opened, Seed, Start};

const EXAMPLES: &str = "\
Examples:
  pzl play                            choose a built-in game, or a recent one
  pzl play lantern-lake               play a built-in game by name
  pzl play game.pzl --level 3         go straight to a level
  pzl play game.pzl --terminal        play in the terminal, as over SSH
  pzl play game.pzl --text            play line by line, with a screen reader
  pzl play game.pzl --watch           reload it whenever it is saved
  pzl play game.pzl --edit --level 3  draw a level
  pzl play game.pzl --break 41        stop when the rule on line 41 fires

In a game, F1 lists the keys and Esc opens the menu. F2 edits the level, and F3 steps through the last turn.
Progress is kept in your data directory, or in PZL_DATA_DIR if that is set.";

/// Play a game, in a window or in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A script, an exported page, a level file or a built-in game's name [default: choose from a list]
    game: Option<PathBuf>,
    /// Start on this level, by its number from 1 or its name
    #[arg(long, value_name = "N", requires = "game")]
    level: Option<String>,
    /// Any text, to seed the game's random choices [default: the clock]
    #[arg(long, value_name = "S", value_parser = position::parse_seed, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Take the seed from today's date in UTC, so that everyone gets the same board
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    #[command(flatten)]
    stage: Stage,
    #[command(flatten)]
    designer: designer::Designer,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut console = Console::default();
    let seed = args.seed.map_or(if args.daily { Seed::Daily } else { Seed::Clock }, Seed::Fixed);
    let launch = match &args.game {
        Some(name) => {
            let opened = console.load(name)?;
            let start = start_of(opened.clone(), args.level.as_deref().or(args.designer.edit.then_some("1")))?;
            args.designer.launch(console.loaded(&opened), opened.location, start, seed)?
        }
        None => player(chooser(&mut console)?, seed),
    };
    args.stage.show(console, launch)
}

/// Plays a game that is part of this executable, from its title screen.
pub(super) fn run_embedded(loaded: Loaded, stage: &Stage) -> Outcome {
    let mut console = Console::default();
    let location = std::env::current_exe().map(|program| format!("{}{}", storage::APP, program.display()));
    let opened = console.adopt(loaded, location.unwrap_or_default());
    stage.show(console, player(Start::Title(opened), Seed::Clock))
}

fn start_of(opened: Opened, level: Option<&str>) -> Outcome<Start> {
    let Some(level) = level else { return Ok(Start::Title(opened)) };
    position::find_level(&opened.game, level).map(|level| Start::Level(opened, level))
}

fn chooser(console: &mut Console) -> Outcome<Start> {
    let offer = |game: &catalog::BuiltIn| Ok((console.load_built_in(game)?, game.blurb.to_owned()));
    catalog::GAMES.iter().map(offer).collect::<Outcome<_>>().map(Start::Chooser)
}
