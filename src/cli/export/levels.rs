//! The part of `pzl export` that writes level files.

use std::fs;
use std::path::{Path, PathBuf};

use super::Args;
use crate::cli::import::{self, LevelFile, in_file};
use crate::cli::{Failure, Outcome, load, output};
use crate::formats::levels::{self, Format};

pub(super) fn write(args: &Args, format: Format) -> Outcome {
    let file = read(args)?;
    let text =
        levels::write(&file.collection, format, args.level.is_some()).map_err(|cause| in_file(&args.game, cause))?;
    save(&args.output, &text, &file)?;
    import::note_written(&args.output, &file.collection);
    Ok(())
}

pub(super) fn write_manifest(args: &Args) -> Outcome {
    let name = args.output.file_name().filter(|name| *name != "-");
    let name = name.ok_or_else(|| Failure::usage("a manifest has files beside it, so give -o the name of a file"))?;
    let file = read(args)?;
    let (manifest, beside) = levels::write_manifest(&file.collection, &name.to_string_lossy());
    let beside: Vec<_> = beside.into_iter().map(|(name, text)| (args.output.with_file_name(name), text)).collect();
    // The levels' ids choose these names, so they replace only the files of an earlier export to the same place.
    let earlier = load::text(&args.output).ok().and_then(|text| LevelFile::read(&args.output, &text)?.ok());
    let earlier = earlier.map(|earlier| earlier.sources).unwrap_or_default();
    let is_earlier = |path: &Path| earlier.iter().any(|source| source.file_name() == path.file_name());
    if let Some((path, _)) = beside.iter().find(|(path, _)| path.symlink_metadata().is_ok() && !is_earlier(path)) {
        return Err(Failure::job(format!("{} is in the way: write the manifest to an empty folder", path.display())));
    }
    let folder = args.output.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|error| Failure::job(format!("cannot make {}: {error}", folder.display())))?;
    save(&args.output, &manifest, &file)?;
    beside.iter().try_for_each(|(path, text)| save(path, text, &file))?;
    import::note_written(&args.output, &file.collection);
    Ok(())
}

/// A level file is read as it is, and not through a script, so that nothing in it is lost.
fn read(args: &Args) -> Outcome<LevelFile> {
    let path = &args.game;
    // With no such file it may be a built-in game, and if not, `load::game` says what is wrong.
    let text = load::text(path).ok();
    let mut file = text.as_ref().and_then(|text| LevelFile::read(path, text)).unwrap_or_else(|| {
        let loaded = match text.as_ref().filter(|_| path == Path::new("-")) {
            Some(already_read) => load::script(path, already_read)?,
            None => load::game(path)?,
        };
        let collection = levels::from_game(&loaded.game, loaded.text()).map_err(|cause| in_file(path, cause))?;
        Ok(LevelFile { collection, sources: vec![path.clone()] })
    })?;
    if let Some(number) = args.level {
        file.collection.keep_level(number).map_err(Failure::usage)?;
    }
    import::report_faults(path, &file.collection, args.skip_bad)?;
    import::report_warnings(path, &file.collection);
    Ok(file)
}

fn save(path: &Path, text: &str, file: &LevelFile) -> Outcome {
    output::write_file(path, text.as_bytes(), &file.sources.iter().map(PathBuf::as_path).collect::<Vec<_>>())
}
