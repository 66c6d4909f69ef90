//! Writing to files and to the terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use super::{Failure, Outcome};

/// Standard output, buffered. Flush it to learn of a full disk.
pub(super) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Prints a result. Unlike `print!`, it survives a closed pipe.
pub(super) fn print(text: impl Display) -> Outcome {
    let mut out = stdout();
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Says one thing on standard error.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// `text` without the control characters by which a game's words could drive a terminal.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// Writes the whole file or none of it, and never over one of `inputs`. `-` is standard output.
pub(super) fn write_file(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Outcome {
    if path == Path::new("-") {
        let mut out = stdout();
        out.write_all(bytes)?;
        return Ok(out.flush()?);
    }
    spare_inputs(path, inputs)?;
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    replace(&target, bytes).map_err(|error| Failure::job(format!("cannot write {}: {error}", path.display())))
}

/// Fails if writing `path` would destroy one of `inputs`.
pub(super) fn spare_inputs(path: &Path, inputs: &[&Path]) -> Outcome {
    let Ok(target) = fs::canonicalize(path) else { return Ok(()) };
    if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
        return Err(Failure::usage(format!("{} is the input: choose another name for the output", path.display())));
    }
    Ok(())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe cannot be replaced, and a folder gives its own error.
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made like any new file, so that it gets the user's usual permissions.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".pzl-").make_in(folder, create)?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
