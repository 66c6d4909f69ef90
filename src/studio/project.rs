//! The script, its tests and its music, as the page last told them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::compile::Compilation;
use crate::debug::Subject;
use crate::game::{Attachments, File, Game, Piece};
use crate::ide::Document;
use crate::source::Source;
use crate::tools::testing;

pub(super) struct Project {
    pub(super) document: Document,
    pub(super) beside: Rc<Beside>,
    pub(super) clock: fn() -> Duration,
}

/// What would lie in the script's folder.
#[derive(Default)]
pub(super) struct Beside {
    pub(super) tests: String,
    files: BTreeMap<String, File>,
}

impl Beside {
    /// A file that is dropped on a page has lost its folder.
    pub(super) fn file(&self, piece: &Piece) -> Option<&File> {
        let path = piece.path.as_deref()?;
        self.files.get(path.rsplit('/').next()?).or_else(|| self.files.get(path))
    }

    pub(super) fn attachments(&self, compilation: &Compilation) -> Attachments {
        let pieces = compilation.game.iter().flat_map(|game| &game.music.pieces);
        let files = pieces.filter_map(|piece| Some((piece.path.clone()?, self.file(piece)?.clone()))).collect();
        Attachments { wins: testing::wins(&self.tests, compilation), files }
    }

    pub(super) fn attach(&self, compilation: &mut Compilation) {
        let found = self.attachments(compilation);
        compilation.game.iter_mut().for_each(|game| found.attach_to(game));
    }
}

impl Project {
    pub(super) fn new(clock: fn() -> Duration) -> Self {
        Self { document: Document::new(Source::default()), beside: Rc::default(), clock }
    }

    pub(super) fn set_script(&mut self, text: String) {
        self.document = Document::new(Source::new(text));
    }

    pub(super) fn set_tests(&mut self, tests: String) {
        self.beside = Rc::new(Beside { tests, files: self.beside.files.clone() });
    }

    pub(super) fn set_files(&mut self, files: BTreeMap<String, File>) {
        self.beside = Rc::new(Beside { tests: self.beside.tests.clone(), files });
    }

    pub(super) fn game(&self) -> Result<&Arc<Game>, String> {
        let compilation = self.document.compilation();
        compilation.game.as_ref().ok_or_else(|| match compilation.errors().next().and_then(|error| error.span) {
            Some(span) => format!("mend the error on line {} first", self.document.source.line_of(span.start)),
            None => "the script has no level that can be played".into(),
        })
    }

    /// The game, if it has these places in `Game::levels`. The page may be a keystroke behind.
    pub(super) fn subject(&self, levels: &[usize]) -> Result<Subject, String> {
        let game = self.game()?;
        match levels.iter().find(|&&level| level >= game.levels.len()) {
            Some(level) => Err(format!("there is no level {}", level + 1)),
            None => Ok(Subject::new(game.clone(), self.document.source.clone())),
        }
    }
}
