//! The part of `pzl export` that writes level files.

use std::path::Path;

use super::args::Args;
use crate::cli::load::{self, LevelFile, in_file};
use crate::cli::{Failure, Outcome, output};
use crate::compile::compile;
use crate::levels::{self, Format};

pub(super) fn write(args: &Args, format: Format) -> Outcome {
    let file = read(args)?;
    let text =
        levels::write(&file.collection, format, args.level.is_some()).map_err(|cause| in_file(&args.game, cause))?;
    output::write_file(&args.output, text.as_bytes(), &file.sources())?;
    file.note_written(&args.output);
    Ok(())
}

pub(super) fn write_manifest(args: &Args) -> Outcome {
    let name = args.output.file_name().filter(|_| !output::is_stream(&args.output));
    let name = name.ok_or_else(|| Failure::usage("a manifest has files beside it, so give -o the name of a file"))?;
    let file = read(args)?;
    let (manifest, beside) = levels::write_manifest(&file.collection, &name.to_string_lossy());
    let beside: Vec<_> = beside.into_iter().map(|(name, text)| (args.output.with_file_name(name), text)).collect();
    refuse_unrelated_files(&args.output, beside.iter().map(|(path, _)| path.as_path()))?;
    output::make_folder(output::folder_of(&args.output))?;
    // The manifest comes first, so that after a full disk the files that were written are known to it.
    let (all, inputs) = ([vec![(args.output.clone(), manifest)], beside].concat(), file.sources());
    all.iter().try_for_each(|(path, _)| output::check_target(path, &inputs))?;
    all.iter().try_for_each(|(path, text)| output::write_file(path, text.as_bytes(), &[]))?;
    file.note_written(&args.output);
    Ok(())
}

/// The levels' ids choose these paths, so they replace only the files of an earlier export to the same manifest.
fn refuse_unrelated_files<'a>(manifest: &Path, mut paths: impl Iterator<Item = &'a Path>) -> Outcome {
    let text = manifest.is_file().then(|| load::text(manifest).ok()).flatten();
    let earlier = text.and_then(|text| LevelFile::read(manifest, &text)?.ok());
    let earlier = earlier.as_ref().map(LevelFile::sources).unwrap_or_default();
    let is_earlier = |path: &Path| earlier.iter().any(|source| source.file_name() == path.file_name());
    match paths.find(|path| path.symlink_metadata().is_ok() && !is_earlier(path)) {
        Some(path) => {
            Err(Failure::job(format!("{} is in the way: write the manifest to an empty folder", path.display())))
        }
        None => Ok(()),
    }
}

/// A level file is read as it is, and not through a script, so that nothing in it is lost.
fn read(args: &Args) -> Outcome<LevelFile> {
    let path = &args.game;
    let text = load::built_in(path).map_or_else(|| load::text(path), |game| Ok(game.script.into()))?;
    let mut file = match LevelFile::read(path, &text) {
        Some(file) => file?,
        None => {
            let loaded = load::playable(path, &compile(&load::source_in(path, text)?))?;
            LevelFile::new(path, levels::from_game(&loaded.game, &loaded.source).map_err(|cause| in_file(path, cause))?)
        }
    };
    if let Some(wanted) = &args.level {
        file.collection.keep_level(wanted).map_err(Failure::usage)?;
    }
    file.report_faults(args.skip_bad)?;
    file.report_warnings();
    Ok(file)
}
