//! Writing to files and to the terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;

use super::failure::{Failure, Kind, Outcome};

/// Standard output, buffered. Flush it to learn of a full disk.
pub(super) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 14, io::stdout().lock())
}

/// Prints a result. Unlike `print!`, it survives a closed pipe.
pub(super) fn print(text: impl Display) -> Outcome {
    let mut out = stdout();
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Prints a result that the exit status tells too, so a reader that has gone away must not turn failure into success.
pub(super) fn print_verdict(text: impl Display) -> Outcome {
    print(text).or_else(|failure| if failure.kind() == Kind::ClosedPipe { Ok(()) } else { Err(failure) })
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

/// Whether a path is `-`, which stands for standard input or output.
pub(super) fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn make_folder(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::job(format!("cannot make the folder {}: {error}", folder.display())))
}

/// Says what went into a file.
pub(super) fn note_written(what: impl Display, path: &Path) {
    if !is_stream(path) {
        note(format_args!("wrote {what} to {}", path.display()));
    }
}

/// Writes the whole file or none of it, and never over one of `inputs`. `-` is standard output.
pub(super) fn write_file(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Outcome {
    if is_stream(path) {
        return write_stdout(bytes);
    }
    check_target(path, inputs)?;
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    replace(&target, bytes).map_err(|error| unwritable(path, error))
}

fn write_stdout(bytes: &[u8]) -> Outcome {
    if io::stdout().is_terminal() {
        let not_text = |_| Failure::usage("the output is not text: give -o a file, or redirect standard output");
        return print(printable(&str::from_utf8(bytes).map_err(not_text)?.replace("\r\n", "\n")));
    }
    let mut out = stdout();
    out.write_all(bytes)?;
    Ok(out.flush()?)
}

/// Fails if `path` is one of `inputs`, or plainly cannot be written. A long job asks this before it starts.
pub(super) fn check_target(path: &Path, inputs: &[&Path]) -> Outcome {
    // Where the system has this name for it, it leads to the file that standard input comes from.
    let real = |path: &Path| fs::canonicalize(if is_stream(path) { Path::new("/dev/stdin") } else { path }).ok();
    let is_input = || real(path).is_some_and(|target| inputs.iter().any(|input| real(input).as_ref() == Some(&target)));
    if is_stream(path) {
        Ok(())
    } else if path.is_file() && is_input() {
        Err(Failure::usage(format!("{} is the input: choose another name for the output", path.display())))
    } else if path.is_dir() {
        Err(unwritable(path, "it is a folder"))
    } else if !folder_of(path).is_dir() {
        Err(unwritable(path, "there is no such folder"))
    } else {
        Ok(())
    }
}

pub(super) fn unwritable(path: &Path, why: impl Display) -> Failure {
    Failure::job(format!("cannot write {}: {why}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe cannot be replaced, and a folder gives its own error.
        return fs::write(path, bytes);
    }
    // Made like any new file, so that it gets the user's usual permissions.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".pzl-").make_in(folder_of(path), create)?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
