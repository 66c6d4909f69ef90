//! Saves, settings and replays, as files in the user's data directory.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, thread};

use directories::ProjectDirs;

use super::file;
use crate::play::{FileInfo, Storage};
use crate::stored::{Syntax, Toml};

/// Names the data directory.
pub(crate) const VARIABLE: &str = "PZL_DATA_DIR";
/// Starts the location of a game that is part of a program, before the program's path.
pub(crate) const APP: &str = "app:";
/// A temporary file of this age was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);
/// How long to wait for another copy, which may have been stopped while it held the lock.
const PATIENCE: Duration = Duration::from_secs(5);

/// `None` if the user has no home.
pub(crate) fn data_directory() -> Option<PathBuf> {
    match env::var_os(VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => Some(path.into()),
        None => Some(ProjectDirs::from("", "", "pzl")?.data_dir().into()),
    }
}

/// A directory that is made at the first write.
#[derive(Clone)]
pub(crate) struct Folder(pub(crate) PathBuf);

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if_found(fs::read(self.0.join(name)))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.0.join(name);
        let folder = file::folder_of(&path);
        fs::create_dir_all(folder)?;
        sweep(folder);
        file::replace(&path, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        if_found(fs::remove_file(self.0.join(name))).map(drop)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in if_found(fs::read_dir(self.0.join(folder)))?.into_iter().flatten() {
            let entry = entry?;
            if let Some(name) = entry.file_name().to_str().filter(|name| !name.starts_with('.'))
                && entry.path().is_file()
            {
                names.push(format!("{folder}/{name}"));
            }
        }
        names.sort();
        Ok(names)
    }

    /// The system releases the lock when its process dies, so a kill leaves nothing stale.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(&self.0)?;
        let file = File::options().write(true).create(true).truncate(false).open(self.0.join("lock"))?;
        let started = Instant::now();
        // A file system that has no locks gives another error, and saves all the same.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if started.elapsed() > PATIENCE {
                return Err(io::Error::new(ErrorKind::TimedOut, "another copy of pzl keeps the saves locked"));
            }
            thread::sleep(Duration::from_millis(2));
        }
        Ok(Box::new(file))
    }

    fn place(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn has_file(&self, location: &str) -> bool {
        let path = Path::new(location.strip_prefix(APP).unwrap_or(location));
        !path.is_absolute() || path.try_exists().unwrap_or(true)
    }

    fn file_info(&self, location: &str) -> Option<FileInfo> {
        let path = Path::new(location.strip_prefix(APP).unwrap_or(location));
        let found = fs::metadata(path).ok().filter(|_| path.is_absolute())?;
        let created = found.created().or_else(|_| found.modified()).ok()?.duration_since(UNIX_EPOCH).ok()?;
        #[cfg(unix)]
        let number = std::os::unix::fs::MetadataExt::ino(&found);
        #[cfg(not(unix))]
        let number = found.len();
        // The number alone will not do, since a new file often gets that of one just deleted.
        Some(FileInfo { id: format!("{number:x}-{:x}", created.as_nanos()), created })
    }

    fn settings_syntax(&self) -> &'static dyn Syntax {
        &Toml
    }
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(file::TEMPORARY_PREFIX) && age() > Some(ABANDONED) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn files_are_written_listed_and_removed() {
        let root = tempfile::tempdir().unwrap();
        let storage = Folder(root.path().join("new"));
        assert_eq!(storage.read("saves/a").unwrap(), None);
        assert!(storage.list("saves").unwrap().is_empty());
        storage.write("saves/b", b"old").unwrap();
        storage.write("saves/b", b"new").unwrap();
        storage.write("saves/a", b"").unwrap();
        assert_eq!(storage.list("saves").unwrap(), ["saves/a", "saves/b"]);
        assert_eq!(storage.read("saves/b").unwrap().unwrap(), b"new");
        storage.remove("saves/b").unwrap();
        assert_eq!(storage.list("saves").unwrap(), ["saves/a"]);
    }

    #[test]
    fn what_a_killed_writer_left_is_never_listed_and_in_time_removed() {
        let root = tempfile::tempdir().unwrap();
        let (storage, saves) = (Folder(root.path().into()), root.path().join("saves"));
        storage.write("saves/a", b"1").unwrap();
        let [fresh, stale] =
            [(); 2].map(|()| tempfile::NamedTempFile::with_prefix_in(file::TEMPORARY_PREFIX, &saves).unwrap());
        stale.as_file().set_modified(SystemTime::now() - 2 * ABANDONED).unwrap();
        assert_eq!(storage.list("saves").unwrap(), ["saves/a"]);
        storage.write("saves/a", b"2").unwrap();
        assert!(fresh.path().exists() && !stale.path().exists());
    }

    #[test]
    fn writers_that_hold_the_lock_lose_no_update() {
        let root = tempfile::tempdir().unwrap();
        let append_ten = || {
            let storage = Folder(root.path().into());
            for _ in 0..10 {
                let _lock = storage.lock().unwrap();
                let before = storage.read("tally").unwrap().unwrap_or_default();
                storage.write("tally", &[&before[..], b"|"].concat()).unwrap();
            }
        };
        thread::scope(|scope| drop([scope.spawn(append_ten), scope.spawn(append_ten)]));
        assert_eq!(fs::read(root.path().join("tally")).unwrap().len(), 20);
    }
}
