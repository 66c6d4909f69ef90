//! `pzl test`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> Outcome {
    Err(Failure::job("`pzl test` is not built yet"))
}
