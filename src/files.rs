//! Reads the files that a game is made of. Each error is the cause alone.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::catalog::{self, BuiltIn};
use crate::source::limits;

/// The built-in game of that name, unless there is such a file.
pub(crate) fn built_in(path: &Path) -> Option<&'static BuiltIn> {
    catalog::named(path).filter(|_| !path.exists() || path.is_dir())
}

/// Whether a path stands for standard input or output.
pub(crate) fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "there is no such file".into(),
        _ if path.is_dir() => "it is a folder".into(),
        _ => error.to_string(),
    })?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(format!("it is too long: the limit is {} bytes", limits::FILE_BYTES));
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

/// The ordinary file called `name` in a manifest's folder. A link that leads out of the folder does not count.
pub(crate) fn find_beside(manifest: &Path, name: &str) -> Result<PathBuf, String> {
    let folder = folder_of(manifest);
    let path = folder.join(name);
    let resolved =
        |path: &Path| fs::canonicalize(path).map_err(|error| format!("cannot read {}: {error}", path.display()));
    let target = resolved(&path)?;
    if !target.starts_with(resolved(folder)?) {
        return Err(format!("{} is a link that leads out of the manifest's folder", path.display()));
    }
    if target.is_file() { Ok(path) } else { Err(format!("{} is not a file", path.display())) }
}
