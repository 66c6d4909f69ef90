//! Reads and writes the settings file.

use std::io;

use super::storage::{Storage, set_aside};
use crate::play::keys::Bindings;
use crate::stored::Settings;

/// The settings, their keys, and a warning for each mistake in them.
pub(crate) fn load(storage: &dyn Storage) -> (Settings, Bindings, Vec<String>) {
    let syntax = storage.settings_syntax();
    let (settings, mut problems) = match storage.read(syntax.file()) {
        Ok(Some(file)) if is_beyond_repair(storage, &file) => {
            // If it cannot be moved, the next change to a setting replaces it.
            let _ = set_aside(storage, syntax.file(), &file);
            (Settings::default(), vec!["it was damaged, so the usual settings apply".to_owned()])
        }
        Ok(file) => file.map(|file| Settings::parse(syntax, &file)).unwrap_or_default(),
        Err(error) => (Settings::default(), vec![error.to_string()]),
    };
    let (bindings, key_problems) = Bindings::new(&settings.keys);
    problems.extend(key_problems);
    let place = storage.place(syntax.file());
    (settings, bindings, problems.iter().map(|problem| format!("{place}: {problem}")).collect())
}

/// Whether the file has a mistake that nobody is going to mend.
fn is_beyond_repair(storage: &dyn Storage, file: &[u8]) -> bool {
    let syntax = storage.settings_syntax();
    !syntax.is_edited_by_hand() && !Settings::is_newer(syntax, file) && !Settings::parse(syntax, file).1.is_empty()
}

/// Writes the settings that differ from `old`, and leaves the rest of the file as it is. The error is a warning.
pub(crate) fn store(storage: &dyn Storage, new: &Settings, old: &Settings) -> Result<(), String> {
    let syntax = storage.settings_syntax();
    let write = || {
        let _lock = storage.lock()?;
        let file = storage.read(syntax.file())?.filter(|file| !is_beyond_repair(storage, file));
        let text = match &file {
            Some(file) => new.patch(syntax, old, file),
            None => Some(new.new_file(syntax, &Bindings::usual())),
        };
        let text = text.ok_or_else(|| io::Error::other("it has a mistake, so it is left as it is"))?;
        if file.as_deref() == Some(text.as_bytes()) { Ok(()) } else { storage.write(syntax.file(), text.as_bytes()) }
    };
    write().map_err(|error| format!("Cannot keep the settings in {}: {error}", storage.place(syntax.file())))
}
