//! Where saves, settings and replays are kept.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use crate::stored::{Json, Syntax};

/// What tells a game's file from another with the same contents.
pub(crate) struct FileInfo {
    /// It stays the same when the file is renamed, and differs in a copy.
    pub(crate) id: String,
    /// Since 1970.
    pub(crate) created: Duration,
}

/// Named files. A name is `file` or `folder/file`, in ASCII, and no game chooses it.
pub(crate) trait Storage {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Writes the whole file or none of it, durably, and makes its folder if need be.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    fn remove(&self, name: &str) -> io::Result<()>;
    /// The files in a folder, each as `folder/file`. A missing folder has none.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;
    /// Keeps other copies of the program out until the result is dropped. It is never nested.
    fn lock(&self) -> io::Result<Box<dyn Any>>;
    /// Where a person would find the file.
    fn place(&self, name: &str) -> String;
    /// Whether anything is still at an `Opened::location`. Where there is no telling, it must be taken to be.
    fn has_file(&self, _location: &str) -> bool {
        true
    }
    fn file_info(&self, _location: &str) -> Option<FileInfo> {
        None
    }
    fn settings_syntax(&self) -> &'static dyn Syntax {
        &Json
    }
}

/// Moves a file that cannot be used to a name that is free, and returns where a person would find it.
pub(super) fn set_aside(storage: &dyn Storage, name: &str, bytes: &[u8]) -> io::Result<String> {
    let mut names = (1..).map(|number| format!("{name}.kept-{number}"));
    let aside = names.find(|name| !matches!(storage.read(name), Ok(Some(_)))).unwrap_or_default();
    storage.write(&aside, bytes)?;
    storage.remove(name)?;
    Ok(storage.place(&aside))
}

/// Storage that lasts as long as the process. Clones share their files.
#[derive(Clone, Default)]
pub(crate) struct Memory(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(name);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let inside = |name: &&String| name.split_once('/').is_some_and(|(parent, _)| parent == folder);
        Ok(self.0.borrow().keys().filter(inside).cloned().collect())
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }
}
