//! `pzl extract`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::{Failure, Outcome, load, output};
use crate::source::page;

/// Print the script inside an exported HTML page
///
/// Nothing in the page is run.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pzl extract game.html
  pzl extract game.html -o game.pzl")]
pub(super) struct Args {
    /// The page; - is standard input
    page: PathBuf,
    /// Write the script to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Outcome {
    let text = load::text(&args.page)?;
    let script = page::script(&text).map_err(|why| {
        let why = if page::is_page(&text) {
            why.to_string()
        } else {
            "it is not a web page, and has no game inside it".to_owned()
        };
        Failure::job(format!("cannot extract from {}: {why}", load::name(&args.page)))
    })?;
    match args.output {
        Some(path) => output::write_file(&path, script.as_bytes(), &[&args.page]),
        None if io::stdout().is_terminal() => output::print(output::printable(&script.replace("\r\n", "\n"))),
        None => output::print(script),
    }
}
