//! The options of `pzl export`.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::{Failure, Outcome, load};

/// Publish a game as a web page or a program, or write its levels as Sokoban text or JSON
///
/// The output's extension chooses the format, unless --format or --app does.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pzl export game.pzl -o game.html                             one page that plays the game, online or off
  pzl export game.pzl --app -o mygame                          one program that plays it, for this system
  pzl export game.pzl -o levels.sok                            the levels of a Sokoban game, as text
  pzl export levels.slc -o pack.json                           from one level format to another
  pzl export game.pzl --level 3 -o third.json                  one level by itself
  pzl export game.pzl --format manifest -o set/manifest.json   a manifest, with a file to a level beside it")]
pub(in crate::cli) struct Args {
    #[arg(help = load::GAME)]
    pub(super) game: PathBuf,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// What to write
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write a program that plays the game, on systems like this one
    #[arg(long, conflicts_with_all = ["format", "level", "skip_bad"])]
    pub(super) app: bool,
    /// Leave out hints, stars, the level select and the timeline, as `(pzl: plain)` does
    #[arg(long)]
    pub(super) plain: bool,
    /// Write only this level: its number, from 1, or its name
    #[arg(long, value_name = "LEVEL")]
    pub(super) level: Option<String>,
    /// Leave out the levels that cannot be written, instead of failing
    #[arg(long)]
    pub(super) skip_bad: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// A web page that plays the game (.html)
    Html,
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
    pub(super) fn format(&self) -> Outcome<Format> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let extension = if extension.eq_ignore_ascii_case("htm") { "html" } else { &extension };
        let implied = Format::from_str(extension, true).ok().filter(|&format| format != Format::Manifest);
        self.format.or(implied).ok_or_else(|| {
            let name = self.output.display();
            Failure::usage(format!(
                "cannot tell what to write to {name}: end its name with .html, .sok, .slc or .json, or give --format or --app"
            ))
        })
    }
}
