//! `pzl export`.

mod app;
mod levels;

use std::path::{Path, PathBuf};

pub(super) use app::play_embedded_game;

use super::load::{self, Loaded};
use super::{Failure, Outcome, output};
use crate::export::page;
use crate::levels::Format as LevelFormat;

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
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: PathBuf,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What to write
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write a program that plays the game, on systems like this one
    #[arg(long, conflicts_with_all = ["format", "level", "skip_bad"])]
    app: bool,
    /// Write only this level, from 1; messages between levels do not count
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Leave out the levels that cannot be written, instead of failing
    #[arg(long)]
    skip_bad: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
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
    fn format(&self) -> Outcome<Format> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let implied = LevelFormat::of_extension(&extension).map(|format| match format {
            LevelFormat::Sok => Format::Sok,
            LevelFormat::Slc => Format::Slc,
            LevelFormat::Json => Format::Json,
        });
        let is_page = ["html", "htm"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        self.format.or(implied).or(is_page.then_some(Format::Html)).ok_or_else(|| {
            let name = self.output.display();
            Failure::usage(format!(
                "cannot tell what to write to {name}: end its name with .html, .sok, .slc or .json, or give --format or --app"
            ))
        })
    }
}

pub(super) fn run(args: Args) -> Outcome {
    if args.app {
        let (path, size) = app::write(&whole_game(&args)?, &args.output)?;
        note_written(&path, size);
        return Ok(());
    }
    match args.format()? {
        Format::Html => write_page(&args),
        Format::Sok => levels::write(&args, LevelFormat::Sok),
        Format::Slc => levels::write(&args, LevelFormat::Slc),
        Format::Json => levels::write(&args, LevelFormat::Json),
        Format::Manifest => levels::write_manifest(&args),
    }
}

fn write_page(args: &Args) -> Outcome {
    let loaded = whole_game(args)?;
    let page = page::page(&loaded.game, loaded.text());
    output::write_file(&args.output, page.as_bytes(), &[&args.game])?;
    note_written(&args.output, page.len());
    Ok(())
}

fn whole_game(args: &Args) -> Outcome<Loaded> {
    if args.level.is_some() || args.skip_bad {
        return Err(Failure::usage("a page holds the whole game: --level and --skip-bad are for files of levels"));
    }
    load::game(&args.game)
}

fn note_written(path: &Path, bytes: usize) {
    let size = match bytes {
        ..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    };
    output::note_written(size, path);
}
