//! `pzl extract`.

use std::path::PathBuf;

use super::{Failure, Outcome, load, output};
use crate::compile::compile;
use crate::export;
use crate::game::Attachments;
use crate::source::Source;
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
    /// The script to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Outcome {
    let text = load::text(&args.page)?;
    let script = export::page::script(&text).map_err(|why| {
        let why = if page::is_page(&text) {
            why.to_string()
        } else {
            "it is not a web page, and has no game inside it".to_owned()
        };
        Failure::job(format!("cannot extract from {}: {why}", load::name(&args.page)))
    })?;
    output::write_file(&args.output, script.as_bytes(), &[&args.page])?;
    // Only what the script names, since its compiler has seen that those paths stay in the folder.
    let (attachments, mut game) = (export::page::attachments(&text), compile(&Source::new(script)).game);
    game.iter_mut().for_each(|game| attachments.attach_to(game));
    let game = game.filter(|_| !output::is_stream(&args.output));
    game.map_or(Ok(()), |game| output::write_attachments(&Attachments::of(&game), output::folder_of(&args.output)))
}
