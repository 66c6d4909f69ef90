//! A file of levels, which any command takes as its game.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::file::{in_file, text};
use crate::cli::{Outcome, output};
use crate::files::find_beside;
use crate::levels::{self, Collection, Format};
use crate::source::prose;

/// Faults or warnings that are listed for one file.
const MOST_LISTED: usize = 50;

pub(in crate::cli) struct LevelFile {
    pub(in crate::cli) collection: Collection,
    path: PathBuf,
    /// The files that it names.
    named: Vec<PathBuf>,
}

impl LevelFile {
    /// For levels that were taken out of the game at `path`.
    pub(in crate::cli) fn new(path: &Path, collection: Collection) -> Self {
        Self { collection, path: path.to_owned(), named: Vec::new() }
    }

    /// `None` if `content`, read from `path`, is not a level file.
    pub(in crate::cli) fn read(path: &Path, content: &str) -> Option<Outcome<Self>> {
        let format = Format::recognise(&path.extension().unwrap_or_default().to_string_lossy(), content)?;
        let named = RefCell::new(Vec::new());
        let beside = |name: &str| {
            let found = find_beside(path, name)?;
            named.borrow_mut().push(found.clone());
            text(&found).map_err(|failure| failure.message().unwrap_or_default().to_owned())
        };
        let collection = levels::read(format, content, &beside).map_err(|cause| in_file(path, cause));
        Some(collection.map(|collection| Self { named: named.take(), ..Self::new(path, collection) }))
    }

    /// The file, and each that it names.
    pub(in crate::cli) fn sources(&self) -> Vec<&Path> {
        [&self.path].into_iter().chain(&self.named).map(PathBuf::as_path).collect()
    }

    /// The script that plays it, on `rules` or else on the built-in ones. Prints its warnings.
    pub(in crate::cli) fn script(&mut self, rules: Option<&str>) -> Outcome<String> {
        let stem = self.path.file_stem().filter(|_| !output::is_stream(&self.path));
        let title = stem.map_or("Levels".into(), |stem| stem.to_string_lossy());
        let script = levels::to_script(&mut self.collection, rules, &title);
        self.report_warnings();
        script.map_err(|cause| in_file(&self.path, cause))
    }

    /// Names each level that cannot be played, and fails for it unless it may be skipped.
    pub(in crate::cli) fn report_faults(&self, skip_bad: bool) -> Outcome {
        let (faults, sound) = (&self.collection.faults, self.collection.len());
        match &faults[..] {
            [] => Ok(()),
            [only] if sound == 0 => Err(in_file(&self.path, only)),
            _ if skip_bad && sound > 0 => {
                self.list("warning", &faults.iter().map(|fault| format!("left out {fault}")).collect::<Vec<_>>());
                Ok(())
            }
            _ => {
                self.list("error", faults);
                let (bad, all) = (faults.len(), self.collection.len_with_faults());
                let advice = if sound > 0 { "; --skip-bad takes the rest" } else { "" };
                Err(in_file(&self.path, format_args!("{bad} of its {all} levels cannot be played{advice}")))
            }
        }
    }

    pub(in crate::cli) fn report_warnings(&self) {
        self.list("warning", &self.collection.warnings);
    }

    fn list(&self, severity: &str, items: &[String]) {
        let rest = (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
        for item in items.iter().take(MOST_LISTED).chain(&rest) {
            output::note(format_args!("{severity}: {}: {item}", output::name(&self.path)));
        }
    }

    /// Says that its levels went to `path`.
    pub(in crate::cli) fn note_written(&self, path: &Path) {
        output::note_written(prose::count(self.collection.len(), "level"), path);
    }
}
