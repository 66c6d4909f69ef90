//! Reads a file or standard input as text.

use std::fmt::Display;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::cli::output::{name, note};
use crate::cli::{Failure, Outcome};
use crate::source::Decoded;

/// Reads a text file in any encoding that a script may have. `-` is standard input.
pub(in crate::cli) fn text(path: &Path) -> Outcome<String> {
    Ok(decoded(path)?.text)
}

/// Like `text`, for a file that is to be written back.
pub(in crate::cli) fn decoded(path: &Path) -> Outcome<Decoded> {
    // A file that is watched is read again and again.
    static NOTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let decoded = Decoded::new(&bytes(path)?).map_err(|why| refusal("read", path, why))?;
    if let (Some(doubt), Ok(mut noted)) = (decoded.encoding.doubt(), NOTED.lock())
        && !noted.iter().any(|known| known == path)
    {
        noted.push(path.to_owned());
        note(format_args!("note: {}: {doubt}", name(path)));
    }
    Ok(decoded)
}

pub(in crate::cli) fn bytes(path: &Path) -> Outcome<Vec<u8>> {
    crate::files::bytes(path).map_err(|why| refusal("read", path, why))
}

pub(super) fn refusal(verb: &str, path: &Path, why: impl Display) -> Failure {
    Failure::job(format!("cannot {verb} {}: {why}", name(path)))
}

/// For what is wrong inside a file.
pub(in crate::cli) fn in_file(path: &Path, cause: impl Display) -> Failure {
    Failure::job(format!("{}: {cause}", name(path)))
}
