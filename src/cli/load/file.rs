//! Reads a file or standard input as text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::cli::output::{is_stream, name, note};
use crate::cli::{Failure, Outcome};
use crate::source::{Decoded, limits};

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
    let bytes = read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => refusal("read", path, "there is no such file"),
        _ if path.is_dir() => refusal("read", path, "it is a folder"),
        _ => refusal("read", path, error),
    })?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(refusal("read", path, format_args!("it is too long: the limit is {} bytes", limits::FILE_BYTES)));
    }
    Ok(bytes)
}

/// Reads no more than shows that a file is too long, since a device may never end.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    if is_stream(path) {
        io::stdin().lock().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.reserve_exact(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub(super) fn refusal(verb: &str, path: &Path, why: impl Display) -> Failure {
    Failure::job(format!("cannot {verb} {}: {why}", name(path)))
}

/// For what is wrong inside a file.
pub(in crate::cli) fn in_file(path: &Path, cause: impl Display) -> Failure {
    Failure::job(format!("{}: {cause}", name(path)))
}
