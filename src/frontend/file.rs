//! The one way that a file is written: whole or not at all, and so that it stays the file that it was.

pub(crate) use crate::files::folder_of;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::iter;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::signals;

/// Starts the name of a file that is being written. Only a kill or a power cut leaves one behind.
pub(crate) const TEMPORARY_PREFIX: &str = ".pzl-";
/// Links that are followed. More than this is a circle, which the system reports.
const MOST_LINKS: usize = 40;

/// Gives `path` these contents, and returns once they are on the disk. An existing file keeps its owner, permissions,
/// attributes and links, and is refused if it is read-only. A device, a pipe or an open descriptor is written to.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if descriptor(path).is_some() || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    let old = open_existing(path)?;
    let target = link_chain(path).last().unwrap_or_default();
    with_temporary(&target, |mut new| {
        let unlike = old.filter(|old| make_like(new.as_file(), old).is_err());
        new.as_file_mut().write_all(bytes)?;
        new.as_file().sync_all()?;
        let Some(old) = unlike else { return Ok(new.persist(&target).map(drop)?) };
        // The new file is then only a spare, in case of a power cut, and no signal may cut the writing short.
        let _uninterrupted = signals::temporary_files();
        overwrite(old, bytes, new)
    })
}

/// Like `replace`, but fails with `AlreadyExists` if anything has that name.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    with_temporary(path, |mut new| {
        new.as_file_mut().write_all(bytes)?;
        new.as_file().sync_all()?;
        Ok(new.persist_noclobber(path).map(drop)?)
    })
}

/// Fails if `replace` plainly would.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else if descriptor(path).is_some() {
        Ok(())
    } else if !link_chain(path).all(|step| folder_of(&step).is_dir()) {
        Err(io::Error::other("there is no such folder"))
    } else if path.is_file() {
        open_existing(path).map(drop)
    } else {
        Ok(())
    }
}

/// The open descriptor that a path such as `/dev/stdout` stands for.
pub(crate) fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let entry = link_chain(path).find(|step| fs::canonicalize(folder_of(step)).is_ok_and(|at| at == descriptors))?;
    entry.file_name()?.to_str()?.parse().ok()
}

/// `path`, and each that it leads to. The last need not exist.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    iter::successors(Some(path.to_owned()), |link| Some(folder_of(link).join(fs::read_link(link).ok()?)))
        .take(MOST_LINKS)
}

fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        // The system would let the superuser write to it.
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => File::options().write(true).open(path).map(Some),
    }
}

/// Runs `fill` on a new file beside `path`, which is removed unless `fill` renames it.
fn with_temporary(path: &Path, fill: impl FnOnce(NamedTempFile) -> io::Result<()>) -> io::Result<()> {
    let mut listed = signals::temporary_files();
    // Made like any new file, so that it gets the user's usual permissions.
    let new = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(path), |at| File::create_new(at))?;
    let name = new.path().to_owned();
    listed.push(name.clone());
    drop(listed);
    let filled = fill(new);
    signals::temporary_files().retain(|other| *other != name);
    // Makes the new name outlast a power cut, on the systems that can open a folder.
    filled.map(|()| drop(File::open(folder_of(path)).and_then(|folder| folder.sync_all())))
}

/// Fails if `new` cannot take the place of `old` unnoticed.
fn make_like(new: &File, old: &File) -> io::Result<()> {
    let found = old.metadata()?;
    new.set_permissions(found.permissions())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        use xattr::FileExt;
        if found.nlink() > 1 {
            return Err(io::Error::other("it has other names"));
        }
        fchown(new, Some(found.uid()), Some(found.gid()))?;
        for name in old.list_xattr().into_iter().flatten() {
            new.set_xattr(&name, &old.get_xattr(&name)?.unwrap_or_default())?;
        }
        // A change of owner clears some of them.
        new.set_permissions(found.permissions())?;
    }
    Ok(())
}

/// What lies past the old end goes first, so that a full disk is met before any old byte is changed.
/// After a later failure the spare is the only whole copy, so it stays.
fn overwrite(mut file: File, bytes: &[u8], spare: NamedTempFile) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(length.min(bytes.len() as u64) as usize);
    file.write_all(tail).inspect_err(|_| drop(file.set_len(length)))?;
    let written = file.rewind().and_then(|()| file.write_all(head)).and_then(|()| file.set_len(bytes.len() as u64));
    written.and_then(|()| file.sync_all()).or_else(|error| {
        let (_, kept) = spare.keep()?;
        Err(io::Error::new(error.kind(), format!("{error}; the new contents are in {}", kept.display())))
    })
}
