//! `pzl export`.

mod levels;

use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::formats::levels::Format as LevelFormat;

/// Write a game's levels as a Sokoban collection or as JSON
///
/// The output's extension chooses the format, unless --format does.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pzl export game.pzl -o levels.sok                            the levels of a Sokoban game, as text
  pzl export levels.slc -o pack.json                           from one level format to another
  pzl export game.pzl --level 3 -o third.json                  one level by itself
  pzl export game.pzl --format manifest -o set/manifest.json   a manifest, with a file to a level beside it")]
pub(super) struct Args {
    /// A script, or a level file
    game: PathBuf,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What to write
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Leave out the levels that cannot be written, instead of failing
    #[arg(long)]
    skip_bad: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sokoban text (.sok, .xsb, .txt)
    #[value(alias = "xsb", alias = "txt")]
    Sok,
    /// Sokoban XML (.slc)
    Slc,
    /// A JSON pack, or with --level one JSON level (.json)
    Json,
    /// A JSON manifest, and each level in a file of its own beside it
    Manifest,
}

impl Args {
    fn format(&self) -> Outcome<Format> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let implied = LevelFormat::of_extension(&extension).map(|format| match format {
            LevelFormat::Sok => Format::Sok,
            LevelFormat::Slc => Format::Slc,
            LevelFormat::Json => Format::Json,
        });
        self.format.or(implied).ok_or_else(|| {
            let name = self.output.display();
            Failure::usage(format!(
                "cannot tell what to write to {name}: end its name with .sok, .slc or .json, or give --format"
            ))
        })
    }
}

pub(super) fn run(args: Args) -> Outcome {
    match args.format()? {
        Format::Sok => levels::write(&args, LevelFormat::Sok),
        Format::Slc => levels::write(&args, LevelFormat::Slc),
        Format::Json => levels::write(&args, LevelFormat::Json),
        Format::Manifest => levels::write_manifest(&args),
    }
}

/// Plays the game that `pzl export --app` put in this executable, if it has one.
pub(super) fn play_embedded_game() -> Option<Outcome> {
    None
}
