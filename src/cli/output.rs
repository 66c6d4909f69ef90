//! Writing to files and to the terminal.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;

use serde::Serialize;

use super::failure::{Failure, Kind, Outcome};
pub(super) use crate::files::is_stream;
use crate::frontend::file;
pub(super) use crate::frontend::file::folder_of;
use crate::source::chars::is_unprintable;
pub(super) use crate::source::chars::printable;

/// Standard output, buffered. Flush it to learn of a full disk.
pub(super) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 14, io::stdout().lock())
}

/// Prints a result, with nothing in it that could drive a terminal. Unlike `print!`, it survives a closed pipe.
pub(super) fn print(text: impl Display) -> Outcome {
    let mut out = stdout();
    out.write_all(printable(&text.to_string()).as_bytes())?;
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

/// One line of JSON, with its line end. What could drive a terminal is escaped, as JSON itself does not ask.
pub(super) fn json_line(value: &impl Serialize) -> io::Result<String> {
    let mut json = serde_json::to_string(value)?;
    if !json.is_ascii() || json.contains('\x7f') {
        json = json.chars().fold(String::new(), |mut safe, c| {
            if is_unprintable(c) {
                safe += &format!("\\u{:04x}", u32::from(c))
            } else {
                safe.push(c)
            }
            safe
        });
    }
    Ok(json + "\n")
}

/// Whether an output is standard output, by any of its names.
pub(super) fn is_stdout(path: &Path) -> bool {
    is_stream(path) || file::descriptor(path) == Some(1)
}

/// What to call an input in a message.
pub(super) fn name(path: &Path) -> String {
    if is_stream(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub(super) fn make_folder(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::job(format!("cannot make the folder {}: {error}", folder.display())))
}

/// Says what went into a file.
pub(super) fn note_written(what: impl Display, path: &Path) {
    if !is_stdout(path) {
        note(format_args!("wrote {what} to {}", path.display()));
    }
}

/// Writes the whole file or none of it, and never over one of `inputs`. `-` is standard output.
pub(super) fn write_file(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Outcome {
    if is_stdout(path) {
        return write_stdout(bytes);
    }
    check_target(path, inputs)?;
    file::replace(path, bytes).map_err(|error| unwritable(path, error))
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
    let is_target = |input: &&Path| {
        let input = if is_stream(input) { Path::new("/dev/stdin") } else { input };
        input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
    };
    if is_stream(path) {
        Ok(())
    } else if path.is_file() && inputs.iter().any(is_target) {
        Err(Failure::usage(format!("{} is the input: choose another name for the output", path.display())))
    } else {
        file::check(path).map_err(|error| unwritable(path, error))
    }
}

pub(super) fn unwritable(path: &Path, why: impl Display) -> Failure {
    Failure::job(format!("cannot write {}: {why}", path.display()))
}

/// Writes a game's music beside its script. It makes no other kind of file, and leaves any that is there as it is.
pub(super) fn write_attachments(attachments: &crate::game::Attachments, folder: &Path) -> Outcome {
    let is_music = |path: &Path| crate::syntax::is_music_file(&path.to_string_lossy());
    for name in attachments.files.keys() {
        let path = folder.join(name);
        if is_music(&path) && path.symlink_metadata().is_err() {
            make_folder(folder_of(&path))?;
            write_file(&path, attachments.file(name).map_or(&[], |bytes| bytes), &[])?;
        }
    }
    Ok(())
}
