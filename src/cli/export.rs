//! `pzl export`.

mod app;
mod args;
mod levels;

use std::path::Path;

pub(super) use app::play_embedded_game;
pub(super) use args::Args;
use args::Format;

use super::load::{self, Loaded};
use super::{Failure, Outcome, output};
use crate::compile::compile;
use crate::export::{self, page};
use crate::levels::Format as LevelFormat;
use crate::source::Source;

pub(super) fn run(args: Args) -> Outcome {
    if args.app {
        let (path, size) = app::write(&whole_game(&args)?, &args.output)?;
        note_written(&path, size);
        return Ok(());
    }
    let format = args.format()?;
    if args.plain && format != Format::Html {
        return Err(Failure::usage("--plain is for a page or a program, and not for a file of levels"));
    }
    match format {
        Format::Html => write_page(&args),
        Format::Sok => levels::write(&args, LevelFormat::Sok),
        Format::Slc => levels::write(&args, LevelFormat::Slc),
        Format::Json => levels::write(&args, LevelFormat::Json),
        Format::Manifest => levels::write_manifest(&args),
    }
}

fn write_page(args: &Args) -> Outcome {
    let loaded = whole_game(args)?;
    let page = page::page(&loaded.game, loaded.text(), page::PLAYER);
    output::write_file(&args.output, page.as_bytes(), &[&args.game])?;
    note_written(&args.output, page.len());
    Ok(())
}

fn whole_game(args: &Args) -> Outcome<Loaded> {
    if args.level.is_some() || args.skip_bad {
        return Err(Failure::usage("a page holds the whole game: --level and --skip-bad are for files of levels"));
    }
    let loaded = load::whole_game(&args.game)?;
    if loaded.source.language().is_some_and(|it| it != compile(&Source::new(loaded.text())).script.language) {
        return Err(Failure::usage(
            "the export would not be read as --language says: put that in the script's prelude, as in `(pzl: fork)`",
        ));
    }
    let (game, source) = export::published(loaded.game, loaded.source, args.plain);
    Ok(Loaded { game, source, ..loaded })
}

fn note_written(path: &Path, bytes: usize) {
    let size = match bytes {
        ..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    };
    output::note_written(size, path);
}
