//! `pzl replay`.

use std::path::PathBuf;

use super::play::{Console, Stage, player};
use super::{Failure, Outcome, load, output};
use crate::play::{self, Playback, Seed, Start};
use crate::stored::Replay;

const EXAMPLES: &str = "\
Examples:
  pzl replay game.pzl win.json            watch it, with pause, step and speed
  pzl replay game.pzl win.json --check    see whether it still wins, after a change to the game

Every win is recorded in the `replays` folder of your data directory.";

/// Watch a recorded win
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = super::load::GAME)]
    game: PathBuf,
    /// The replay; - is standard input
    file: PathBuf,
    /// Show nothing, and fail if the replay no longer fits the game
    #[arg(long, conflicts_with_all = ["terminal", "text"])]
    check: bool,
    #[command(flatten)]
    stage: Stage,
}

pub(super) fn run(args: Args) -> Outcome {
    let about_file = |reason: String| Failure::job(format!("{}: {reason}", load::name(&args.file)));
    let mut console = Console::default();
    let opened = console.load(&args.game)?;
    let replay = Replay::parse(load::text(&args.file)?.as_bytes()).map_err(about_file)?;
    // One that cannot even begin is not worth a window.
    Playback::of_replay(&opened.game, &replay).map_err(about_file)?;
    let fit = play::check_replay(&opened.game, &replay).map_err(about_file);
    if args.check {
        fit?;
        return output::print(format_args!("{} fits the game\n", output::printable(&load::name(&args.file))));
    }
    // One that no longer fits is still shown, up to the move where it stops.
    let shown = args.stage.show(console, player(Start::Replay(opened, replay), Seed::Clock));
    fit.and(shown)
}
