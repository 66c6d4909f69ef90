//! `pzl debug`.

use std::path::PathBuf;

use super::{Outcome, load, output};
use crate::compile::compile_with_listing;

/// Show the concrete rules that a game's rules expand to
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pzl debug game.pzl")]
pub(super) struct Args {
    /// A script or an exported page; - is standard input
    game: PathBuf,
}

pub(super) fn run(args: Args) -> Outcome {
    let (compilation, listing) = compile_with_listing(&load::source(&args.game)?);
    load::playable(&args.game, compilation)?;
    output::print(listing)
}
