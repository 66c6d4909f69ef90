//! `pzl import`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> Outcome {
    Err(Failure::job("`pzl import` is not built yet"))
}

/// If `text`, read from `path`, is a level file rather than a script: the script that plays it.
pub(super) fn script_for(_path: &std::path::Path, _text: &str) -> Option<Outcome<String>> {
    None
}
