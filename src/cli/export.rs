//! `pzl export`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> Outcome {
    Err(Failure::job("`pzl export` is not built yet"))
}

/// Plays the game that `pzl export --app` put in this executable, if it has one.
pub(super) fn play_embedded_game() -> Option<Outcome> {
    None
}
