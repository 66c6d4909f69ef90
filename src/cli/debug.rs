//! `pzl debug`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> Outcome {
    Err(Failure::job("`pzl debug` is not built yet"))
}
