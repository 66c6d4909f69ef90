//! The script's file, and when to look at it.

use std::time::Duration;

use crate::compile::Compilation;
use crate::source::{Fix, Source};

/// The file that the game came from. Errors are sentences for the designer.
pub(crate) trait ScriptFile {
    /// What to call the file.
    fn name(&self) -> &str;
    fn bytes(&self) -> Result<Vec<u8>, String>;
    /// The script in the file, which may be a page or a file of levels.
    fn script(&self) -> Result<Source, String>;
    /// Gives a new version of the game its music and its known wins.
    fn attach(&self, _compilation: &mut Compilation) {}

    /// Writes all of `new` or none of it, and only if the file still holds `old`.
    fn replace(&mut self, old: &[u8], new: &[u8]) -> Result<(), String>;
    /// The changes to `old` that `replace` has just made.
    fn note_edits(&mut self, _old: &Source, _edits: &[Fix]) {}

    /// If the file has been touched since this was last asked, how long to let it settle.
    fn take_touch(&mut self) -> Option<Duration>;
}

/// When to look at the file.
pub(super) struct Watcher {
    pub(super) due: Option<Duration>,
    /// The file as it was last read.
    pub(super) seen: Option<Vec<u8>>,
    pub(super) unreadable_since: Option<Duration>,
}

impl Watcher {
    /// The first look is at once, since the file may have changed while the game was loading.
    pub(super) fn new() -> Self {
        Self { due: Some(Duration::ZERO), seen: None, unreadable_since: None }
    }
}
