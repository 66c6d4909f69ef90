//! `pzl import`.

use std::path::PathBuf;

use super::load::{self, LevelFile, Loaded, in_file};
use super::{Outcome, output};
use crate::levels::Kind;

/// Make a game from a Sokoban collection or from JSON levels
///
/// Reads Sokoban text (.sok, .xsb, .txt), Sokoban XML (.slc), and JSON: a level, a pack of levels or a manifest. The
/// other commands take these files too, so import only to keep or edit the script, or to choose its rules.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pzl import levels.sok -o game.pzl                      play them on the built-in rules
  pzl import levels.slc --rules mine.pzl -o game.pzl     on the rules and sprites of another game
  pzl import manifest.json --type sliding -o tiles.pzl   take one kind of puzzle from a mixed set")]
pub(super) struct Args {
    /// The level file; - is standard input
    file: PathBuf,
    /// The script to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Use this game's objects and rules instead of the built-in ones
    #[arg(long, value_name = "GAME")]
    rules: Option<PathBuf>,
    /// Take only the levels of this type: sokoban, match3, sliding or logic
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<Kind>,
    /// Leave out the levels that cannot be played, instead of failing
    #[arg(long)]
    skip_bad: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let path = &args.file;
    let text = load::text(path)?;
    let mut file = LevelFile::read(path, &text).unwrap_or_else(|| {
        Err(in_file(path, "this is not a level file: it has no Sokoban board, and is not JSON or .slc XML"))
    })?;
    file.report_faults(args.skip_bad)?;
    if let Some(kind) = args.kind {
        file.collection.keep_kind(kind).map_err(|cause| in_file(path, cause))?;
    }
    let rules = args.rules.as_deref().map(load::game).transpose()?;
    let script = file.script(rules.as_ref().map(Loaded::text))?;
    let mut inputs = file.sources();
    inputs.extend(args.rules.as_deref());
    output::write_file(&args.output, script.as_bytes(), &inputs)?;
    file.note_written(&args.output);
    Ok(())
}
