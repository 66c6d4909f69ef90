//! `pzl fmt`.

use std::path::{Path, PathBuf};

use super::test::scripts_in;
use super::{Failure, Outcome, load, output};
use crate::compile::compile;
use crate::source::{Decoded, Source, page};
use crate::tools::format;

const EXAMPLES: &str = "\
Examples:
  pzl fmt maze.pzl           rewrite a script in place
  pzl fmt --check games/     list the scripts in a folder that need it
  pzl fmt - < maze.pzl       print the result instead";

/// Give scripts the standard layout
///
/// Comments, the encoding and line ends are kept. The result is compiled before it is saved, and any change that would
/// alter the game is left out.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scripts, or folders of .pzl files; - reads standard input and writes standard output
    #[arg(value_name = "GAME", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing: list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut all_well = true;
    let mut fail = |failure: Failure| {
        all_well = false;
        failure.report();
    };
    for argument in &args.files {
        match if argument.is_dir() { scripts_in(argument) } else { Ok(vec![argument.clone()]) } {
            Ok(paths) => paths.iter().filter_map(|path| format_file(path, args.check).err()).for_each(&mut fail),
            Err(failure) => fail(failure),
        }
    }
    if all_well { Ok(()) } else { Err(Failure::reported()) }
}

fn format_file(path: &Path, check: bool) -> Outcome {
    let is_pipe = output::is_stream(path);
    let name = load::name(path);
    let before = load::bytes(path)?;
    let after = formatted(&before).map_err(|reason| Failure::job(format!("{name} is left as it is: {reason}")))?;
    match (check, after == before) {
        (true, false) => output::print(format_args!("{name}\n")).and(Err(Failure::reported())),
        (false, unchanged) if is_pipe || !unchanged => output::write_file(path, &after, &[]),
        _ => Ok(()),
    }
}

fn formatted(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let Decoded { text, encoding } = Decoded::new(bytes)?;
    if page::is_page(&text) {
        return Err("it is a web page; `pzl extract` prints its script".into());
    }
    let damaged = "some of its bytes are not valid text, and saving would lose them";
    let text = format::format(&compile(&Source::in_language(text, load::language())))
        .ok_or("only a script that can be played is formatted; `pzl check` lists its errors")?;
    let formatted = encoding.encode(&text).ok_or(damaged)?;
    // What Windows-1252 takes for a space may be half of a letter in the file's true encoding.
    let high = |bytes: &[u8]| bytes.iter().filter(|byte| !byte.is_ascii()).count();
    if encoding.doubt().is_some() && high(&formatted) != high(bytes) {
        return Err("it is not UTF-8, and formatting could damage its letters; save it as UTF-8".into());
    }
    Ok(formatted)
}
