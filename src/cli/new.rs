//! `pzl new`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::test::tests_beside;
use super::{Failure, Outcome, load, output};
use crate::catalog;
use crate::frontend::file;
use crate::game::Attachments;
use crate::tools::starter;

const EXAMPLES: &str = "\
Examples:
  pzl new maze                      write maze.pzl and maze.tests
  pzl new maze --from sokoban       start from a built-in game
  pzl new sequel --from maze.pzl    start from a script and its tests";

/// Start a game: write a commented script and its tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// What to call the files, NAME.pzl and NAME.tests; neither may exist yet
    name: PathBuf,
    /// Copy this script or built-in game instead
    #[arg(long, value_name = "GAME")]
    from: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Outcome {
    let path = script_path(&args.name)?;
    let (script, tests) = match &args.from {
        Some(from) => copy_of(from)?,
        None => (starter::script(&path.file_stem().unwrap_or_default().to_string_lossy()), starter::TESTS.into()),
    };
    let tests_path = tests_beside(&path);
    create(&path, &script)?;
    create(&tests_path, &tests).inspect_err(|_| drop(fs::remove_file(&path)))?;

    if let Some(from) =
        args.from.as_deref().filter(|from| !output::is_stream(from) && script.to_lowercase().contains("music"))
    {
        output::write_attachments(&Attachments::of(&load::whole_game(from)?.game), output::folder_of(&path))?;
    }
    let (path, tests_path) = (path.display(), tests_path.display());
    output::print(format_args!("Wrote {path} and {tests_path}. Next:\n  pzl play --watch {path}\n  pzl test {path}\n"))
}

fn script_path(name: &Path) -> Outcome<PathBuf> {
    let written = name.as_os_str().to_string_lossy();
    if name.file_name().is_none() || written.ends_with(std::path::is_separator) || written.ends_with('.') {
        return Err(Failure::usage(format!("`{written}` is not a name for a game: try `pzl new maze`")));
    }
    let has_ending = name.extension().is_some_and(|ending| ending == "pzl");
    Ok(if has_ending { name.into() } else { name.with_added_extension("pzl") })
}

/// A game's script and tests.
fn copy_of(from: &Path) -> Outcome<(String, String)> {
    if let Some(game) = load::built_in(from) {
        return Ok((game.script.into(), game.tests.into()));
    }
    if !from.exists() && !output::is_stream(from) {
        let names: Vec<_> = catalog::GAMES.iter().map(|game| game.name).collect();
        let (from, names) = (from.display(), names.join(", "));
        return Err(Failure::job(format!("{from} is neither a file nor a built-in game ({names})")));
    }
    let (script, tests) = (load::game(from)?.text().to_owned(), tests_beside(from));
    Ok((script, if tests.exists() { load::text(&tests)? } else { starter::FIRST_TESTS.into() }))
}

fn create(path: &Path, text: &str) -> Outcome {
    output::make_folder(output::folder_of(path))?;
    file::create(path, text.as_bytes()).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::job(format!("{} already exists: choose another name", path.display())),
        _ => output::unwritable(path, error),
    })
}
