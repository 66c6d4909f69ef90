//! `pzl import`, and the reading of a level file that any command is given as its game.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Failure, Outcome, load, output};
use crate::formats::levels::{self, Collection, Format, Kind};

/// Faults or warnings that are listed for one file.
const MOST_LISTED: usize = 50;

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
    /// The level file, or - for standard input
    file: PathBuf,
    /// The script to write, or - for standard output
    #[arg(short, long, value_name = "GAME", default_value = "-")]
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
    report_faults(path, &file.collection, args.skip_bad)?;
    if let Some(kind) = args.kind {
        file.collection.keep_kind(kind).map_err(|cause| in_file(path, cause))?;
    }
    let rules = args.rules.as_deref().map(load::game).transpose()?;
    let script = to_script(path, &mut file.collection, rules.as_ref().map(|rules| rules.text()))?;
    let inputs: Vec<&Path> = file.sources.iter().chain(&args.rules).map(PathBuf::as_path).collect();
    output::write_file(&args.output, script.as_bytes(), &inputs)?;
    note_written(&args.output, &file.collection);
    Ok(())
}

/// If `text`, read from `path`, is a level file rather than a script: the script that plays it.
pub(super) fn script_for(path: &Path, text: &str) -> Option<Outcome<String>> {
    Some(LevelFile::read(path, text)?.and_then(|mut file| {
        report_faults(path, &file.collection, false)?;
        to_script(path, &mut file.collection, None)
    }))
}

pub(super) struct LevelFile {
    pub(super) collection: Collection,
    /// The file, and each that it names.
    pub(super) sources: Vec<PathBuf>,
}

impl LevelFile {
    /// `None` if it is not a level file.
    pub(super) fn read(path: &Path, text: &str) -> Option<Outcome<Self>> {
        let format = Format::recognise(&path.extension().unwrap_or_default().to_string_lossy(), text)?;
        let sources = std::cell::RefCell::new(vec![path.to_owned()]);
        let beside = |name: &str| {
            let found = find_beside(path, name)?;
            sources.borrow_mut().push(found.clone());
            load::text(&found).map_err(|failure| failure.message().unwrap_or_default().to_owned())
        };
        let collection = levels::read(format, text, &beside).map_err(|cause| in_file(path, cause));
        Some(collection.map(|collection| Self { collection, sources: sources.take() }))
    }
}

/// The ordinary file called `name` in a manifest's folder. A link that leads out of the folder does not count.
fn find_beside(manifest: &Path, name: &str) -> Result<PathBuf, String> {
    let folder = manifest.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let path = folder.join(name);
    let resolved =
        |path: &Path| fs::canonicalize(path).map_err(|error| format!("cannot read {}: {error}", path.display()));
    let target = resolved(&path)?;
    if !target.starts_with(resolved(folder)?) {
        return Err(format!("{} is a link that leads out of the manifest's folder", path.display()));
    }
    if target.is_file() { Ok(path) } else { Err(format!("{} is not a file", path.display())) }
}

pub(super) fn in_file(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::job(format!("{}: {cause}", load::name(path)))
}

fn list(severity: &str, path: &Path, items: &[String]) {
    items
        .iter()
        .take(MOST_LISTED)
        .for_each(|item| output::note(format_args!("{severity}: {}: {item}", load::name(path))));
    if items.len() > MOST_LISTED {
        output::note(format_args!("{severity}: {}: and {} more", load::name(path), items.len() - MOST_LISTED));
    }
}

/// Names each level that cannot be played, and fails for it unless it may be skipped.
pub(super) fn report_faults(path: &Path, collection: &Collection, skip_bad: bool) -> Outcome {
    let Collection { faults, .. } = collection;
    if skip_bad && collection.len() > 0 {
        list("warning", path, &faults.iter().map(|fault| format!("left out {fault}")).collect::<Vec<_>>());
        return Ok(());
    }
    match faults.split_last() {
        None => Ok(()),
        Some((only, [])) if collection.len() == 0 => Err(in_file(path, only)),
        Some(_) => {
            list("error", path, faults);
            let all = faults.len() + collection.len();
            let advice =
                if collection.len() > 0 { "; `pzl import` and `pzl export` take the rest with --skip-bad" } else { "" };
            Err(in_file(path, format_args!("{} of its {all} levels cannot be played{advice}", faults.len())))
        }
    }
}

pub(super) fn report_warnings(path: &Path, collection: &Collection) {
    list("warning", path, &collection.warnings);
}

pub(super) fn note_written(path: &Path, collection: &Collection) {
    if path != Path::new("-") {
        let count = collection.len();
        output::note(format_args!("wrote {count} level{} to {}", if count == 1 { "" } else { "s" }, path.display()));
    }
}

fn to_script(path: &Path, collection: &mut Collection, rules: Option<&str>) -> Outcome<String> {
    let name = path.file_stem().filter(|stem| *stem != "-").map_or("Levels".into(), |stem| stem.to_string_lossy());
    let script = levels::to_script(collection, rules, &name);
    report_warnings(path, collection);
    script.map_err(|cause| in_file(path, cause))
}
