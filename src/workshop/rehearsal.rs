//! Keeps the player from storing progress and replays, as when a level that is not saved is tried out.

use std::any::Any;
use std::cell::Cell;
use std::io;
use std::rc::Rc;

use crate::play::Storage;
use crate::stored::Settings;

/// While it is drawn, nothing is stored but settings.
#[derive(Clone, Default)]
pub(super) struct Curtain(Rc<Cell<bool>>);

impl Curtain {
    pub(super) fn before(&self, storage: Box<dyn Storage>) -> Box<dyn Storage> {
        Box::new(Curtained { curtain: self.clone(), storage })
    }

    pub(super) fn set_drawn(&self, is_drawn: bool) {
        self.0.set(is_drawn);
    }
}

struct Curtained {
    curtain: Curtain,
    storage: Box<dyn Storage>,
}

impl Storage for Curtained {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.curtain.0.get() && name != Settings::FILE { Ok(()) } else { self.storage.write(name, bytes) }
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.storage.rename(from, to)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.storage.list(folder)
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        self.storage.lock()
    }

    fn place(&self, name: &str) -> String {
        self.storage.place(name)
    }
}
