//! The designer's options of `pzl play`, and the file behind the workshop.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::stage;
use crate::cli::load::{self, Loaded};
use crate::cli::{Failure, Outcome, output};
use crate::compile::Compilation;
use crate::debug::{self, Subject};
use crate::frontend::{Launch, Mailbox};
use crate::play::{Seed, Start};
use crate::source::{Source, limits};
use crate::workshop::{Options, ScriptFile, Workshop};

/// After a writer has closed the file or renamed it into place.
const SETTLED: Duration = Duration::from_millis(5);
/// After a write that more may follow. Only Linux tells when the writer is done, so only there can the wait be long.
const UNSETTLED: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 500 } else { 30 });

#[derive(clap::Args)]
#[command(next_help_heading = "For designers")]
pub(super) struct Designer {
    /// Reload the game whenever its file is saved, keeping the level and the moves
    #[arg(long, requires = "game")]
    watch: bool,
    /// Open the level editor, and watch the file
    #[arg(long, requires = "game", conflicts_with = "text")]
    pub(super) edit: bool,
    /// Stop in the stepper when the rule on this line fires; may be repeated
    #[arg(long = "break", value_name = "LINE", requires = "game", conflicts_with = "text")]
    breaks: Vec<u32>,
}

impl Designer {
    /// The player, inside the workshop.
    pub(super) fn launch(
        &self,
        loaded: &Loaded,
        location: String,
        start: Start,
        seed: Seed,
    ) -> Outcome<Launch<'static>> {
        let watch = self.watch || self.edit;
        let (name, is_file) = (load::name(&loaded.path), loaded.path != Path::new("-") && loaded.path.is_file());
        if watch && !is_file {
            let flag = if self.edit { "--edit" } else { "--watch" };
            return Err(Failure::usage(format!(
                "{flag} needs a file, and {name} is not one. `pzl new --from` makes one"
            )));
        }
        let line =
            |&line| debug::rule_on_line(&loaded.game, line).map_err(|why| Failure::usage(format!("--break: {why}")));
        let breaks = self.breaks.iter().map(line).collect::<Outcome<_>>()?;
        let subject = Subject::new(loaded.game.clone(), loaded.source.clone());
        let options = Options { subject, location, watch, edit: self.edit, breaks, is_embedded: false };
        let (path, storage) = (is_file.then(|| loaded.path.clone()), stage::user_storage());
        Ok(Box::new(move |surface, mailbox| {
            // The workshop also reads the file every second, so it does without a watcher if the system has none to give.
            let watching = path.as_deref().filter(|_| watch).and_then(|path| watch_file(path, mailbox).ok());
            let file = Box::new(File { name, path, watching });
            Box::new(Workshop::new(stage::setup(start, seed, surface), storage, file, options))
        }))
    }
}

struct File {
    name: String,
    /// `None` for a built-in game or standard input.
    path: Option<PathBuf>,
    watching: Option<(RecommendedWatcher, Receiver<Duration>)>,
}

impl File {
    fn path(&self) -> Result<&Path, String> {
        self.path.as_deref().ok_or_else(|| format!("{} is not a file. `pzl new --from` makes one", self.name))
    }
}

fn reason(failure: Failure) -> String {
    failure.message().unwrap_or("it has errors, which `pzl check` lists").to_owned()
}

impl ScriptFile for File {
    fn name(&self) -> &str {
        &self.name
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        let path = self.path()?;
        let cannot = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", self.name);
        match fs::metadata(path).map_err(|error| cannot(&error))? {
            found if !found.is_file() => Err(cannot(&"it is not a plain file")),
            found if found.len() > limits::FILE_BYTES as u64 => Err(cannot(&"it is too long")),
            _ => fs::read(path).map_err(|error| cannot(&error)),
        }
    }

    fn script(&self) -> Result<Source, String> {
        match self.path()? {
            path if path.is_file() => load::source(path).map_err(reason),
            _ => Err("the file is gone".to_owned()),
        }
    }

    fn attach(&self, compilation: &mut Compilation) {
        self.path.iter().for_each(|path| load::attach(load::Origin::File(path), compilation));
    }

    fn replace(&mut self, old: &[u8], new: &[u8]) -> Result<(), String> {
        let path = self.path()?;
        if self.bytes()? != old {
            return Err(format!("{} has just been changed. Save again", self.name));
        }
        output::write_file(path, new, &[]).map_err(reason)
    }

    fn take_touch(&mut self) -> Option<Duration> {
        self.watching.as_ref()?.1.try_iter().last()
    }
}

/// Watches the file's folder, since many editors save by putting a new file in its place. A link has two folders.
fn watch_file(path: &Path, mailbox: Mailbox) -> notify::Result<(RecommendedWatcher, Receiver<Duration>)> {
    let paths = [std::path::absolute(path)?, path.canonicalize()?];
    let names = paths.clone().map(|path| path.file_name().map(ToOwned::to_owned));
    let (sender, touches) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| names.iter().any(|name| name.as_deref() == path.file_name());
        let event = event.ok().filter(|event| event.paths.iter().any(is_ours));
        if event.and_then(|event| settling(event.kind)).is_some_and(|wait| sender.send(wait).is_ok()) {
            mailbox.wake();
        }
    })?;
    for folder in paths.iter().filter_map(|path| path.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok((watcher, touches))
}

/// How long to wait after an event before reading the file, if it may have changed.
fn settling(kind: EventKind) -> Option<Duration> {
    match kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write)) | EventKind::Modify(ModifyKind::Name(_)) => {
            Some(SETTLED)
        }
        // An editor may restore the file's permissions after closing it.
        EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)) => None,
        _ => Some(UNSETTLED),
    }
}
