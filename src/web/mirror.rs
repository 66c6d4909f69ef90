//! A copy of the browser's storage, so that a game plays on where a browser refuses to keep anything.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use super::message::Action;
use crate::play::Storage;

/// Clones share their files.
#[derive(Clone, Default)]
pub(super) struct Mirror(Rc<RefCell<Shared>>);

#[derive(Default)]
struct Shared {
    files: BTreeMap<String, String>,
    /// What the page has yet to do to the real storage.
    changes: Vec<Action>,
}

impl Mirror {
    /// Takes in what an earlier visit or another tab has stored.
    pub(super) fn learn(&self, stored: Vec<(String, Option<String>)>) {
        let files = &mut self.0.borrow_mut().files;
        for (name, text) in stored {
            match text {
                Some(text) => files.insert(name, text),
                None => files.remove(&name),
            };
        }
    }

    pub(super) fn take_changes(&self) -> Vec<Action> {
        std::mem::take(&mut self.0.borrow_mut().changes)
    }
}

impl Storage for Mirror {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().files.get(name).cloned().map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        let mut shared = self.0.borrow_mut();
        shared.files.insert(name.into(), text.into());
        shared.changes.push(Action::Store { name: name.into(), text: text.into() });
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut shared = self.0.borrow_mut();
        let text = shared.files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        shared.files.insert(to.into(), text);
        shared.changes.push(Action::Rename { from: from.into(), to: to.into() });
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let prefix = format!("{folder}/");
        Ok(self.0.borrow().files.keys().filter(|name| name.starts_with(&prefix)).cloned().collect())
    }

    /// A player uses one tab at a time, and each tab hears of the others' writes.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn place(&self, name: &str) -> String {
        format!("{name} in this browser")
    }
}
