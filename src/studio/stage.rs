//! The game beside the text: a workshop whose file is the text, and whose panels are the page's.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use super::edit::{Edit, edits};
use super::picture::{self, thumbnail};
use super::project::{Beside, Project};
use super::status::{Status, status};
use super::testing::OwnWin;
use crate::compile::{Compilation, compile};
use crate::debug::Subject;
use crate::engine::Input;
use crate::game::File;
use crate::ide::Document;
use crate::play::{Memory, Opened, Seed, Setup, Start, Surface};
use crate::render::Renderer;
use crate::source::{Fix, Source, applied};
use crate::stored::{Replay, Step, Steps};
use crate::workshop::{Control, Options, ScriptFile, StepAction, Workshop, arrange, own_wins};

const NAME: &str = "the script";
/// The solver's, so that its solutions hold in play.
const SEED: &str = "1";
const GIF_PACE: Duration = Duration::from_millis(200);
/// In pixels: what a GIF's longer side is scaled up towards, and the most that it may be.
const GIF_SIDES: (usize, usize) = (600, 4096);

#[derive(Default)]
struct Text {
    source: Source,
    beside: Rc<Beside>,
    /// What the level editor has changed, stroke by stroke, since the page last asked.
    strokes: Vec<Vec<Edit>>,
}

/// Clones share their text.
#[derive(Clone, Default)]
struct TextFile(Rc<RefCell<Text>>);

impl ScriptFile for TextFile {
    fn name(&self) -> &str {
        NAME
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Ok(self.0.borrow().source.text().into())
    }

    fn script(&self) -> Result<Source, String> {
        Ok(self.0.borrow().source.clone())
    }

    fn attach(&self, compilation: &mut Compilation) {
        self.0.borrow().beside.attach(compilation);
    }

    fn replace(&mut self, _old: &[u8], new: &[u8]) -> Result<(), String> {
        self.0.borrow_mut().source = Source::new(String::from_utf8_lossy(new));
        Ok(())
    }

    fn note_edits(&mut self, old: &Source, fixes: &[Fix]) {
        self.0.borrow_mut().strokes.push(edits(&Document::new(old.clone()), fixes));
    }

    fn take_touch(&mut self) -> Option<Duration> {
        None
    }
}

pub(super) struct Stage {
    /// There is none until some version of the script can be played.
    pub(super) workshop: Option<Rc<RefCell<Workshop>>>,
    file: TextFile,
    /// A designer's wins last as long as the worker.
    storage: Memory,
    date: Duration,
}

impl Stage {
    pub(super) fn new(date: Duration) -> Self {
        Self { workshop: None, file: TextFile::default(), storage: Memory::default(), date }
    }

    fn workshop(&self) -> Result<RefMut<'_, Workshop>, String> {
        Ok(self.workshop.as_ref().ok_or("the script cannot be played yet")?.borrow_mut())
    }

    /// Takes up the project's script. The first that can be played starts at `level`.
    pub(super) fn follow(&mut self, project: &Project, level: usize) {
        let source = project.document.source.clone();
        let was_beside = {
            let mut text = self.file.0.borrow_mut();
            text.source = source.clone();
            text.strokes.clear();
            std::mem::replace(&mut text.beside, project.beside.clone())
        };
        if let Ok(mut workshop) = self.workshop() {
            workshop.take_up(Ok(source));
            if !Rc::ptr_eq(&was_beside, &project.beside) {
                workshop.attach_again();
            }
            return;
        }
        let mut compilation = compile(&source);
        project.beside.attach(&mut compilation);
        let Some(subject) = Subject::of(compilation) else { return };
        let (opened, level) =
            (Opened { game: subject.game.clone(), location: NAME.into() }, level.min(subject.game.levels.len() - 1));
        let setup = Setup {
            start: Start::Level(opened, level),
            seed: Seed::Fixed(SEED.into()),
            surface: Surface::Pixels { width: 1, height: 1 },
            date: self.date,
            can_quit: false,
            has_threads: false,
        };
        let options = Options {
            subject,
            location: NAME.into(),
            watch: false,
            edit: false,
            breaks: Vec::new(),
            is_embedded: true,
        };
        let workshop = Workshop::new(setup, Box::new(self.storage.clone()), Box::new(self.file.clone()), options);
        self.workshop = Some(Rc::new(RefCell::new(workshop)));
    }

    pub(super) fn status(&mut self) -> Option<Status> {
        self.workshop().ok().map(|mut workshop| status(&mut workshop))
    }

    pub(super) fn take_strokes(&mut self) -> Vec<Vec<Edit>> {
        std::mem::take(&mut self.file.0.borrow_mut().strokes)
    }

    pub(super) fn go_to_level(&mut self, level: usize) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.go_to_level(level))
    }

    pub(super) fn go_to_title(&mut self) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.go_to_title())
    }

    pub(super) fn resume(&mut self) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.resume())
    }

    pub(super) fn edit(&mut self) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.edit())
    }

    pub(super) fn control(&mut self, control: Control) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.control_editor(control))
    }

    pub(super) fn search_brushes(&mut self, words: String) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.search_brushes(words))
    }

    /// Of these places among the editor's brushes.
    pub(super) fn brush_pictures(&mut self, brushes: Vec<usize>) -> Result<Vec<String>, String> {
        let (workshop, mut renderer) = (self.workshop()?, Renderer::default());
        let pictures =
            workshop.shown_editor().into_iter().flat_map(|editor| editor.brush_pictures(brushes.iter().copied()));
        Ok(pictures.map(|picture| thumbnail(&mut renderer, picture, picture::CELL)).collect())
    }

    pub(super) fn step(&mut self, action: StepAction) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.control_stepper(action))
    }

    pub(super) fn set_breaks(&mut self, lines: Vec<u32>) -> Result<(), String> {
        self.workshop().map(|mut workshop| workshop.set_breaks(&lines))
    }

    pub(super) fn why(&mut self, line: u32) -> Result<String, String> {
        let mut workshop = self.workshop()?;
        if workshop.is_behind() { Err("mend the script's errors first".into()) } else { workshop.why(line) }
    }

    pub(super) fn watch(&mut self, level: usize, moves: String) -> Result<(), String> {
        let moves = Input::parse_all(&moves).map_err(|bad| bad.to_string())?.into_iter().map(Step::Input).collect();
        let replay = Replay { level: level + 1, seed: SEED.into(), moves: Steps(moves), ..Replay::default() };
        self.workshop().map(|mut workshop| workshop.watch(&replay))
    }

    pub(super) fn watch_replay(&mut self, text: String) -> Result<(), String> {
        let replay = Replay::parse(text.as_bytes())?;
        self.workshop().map(|mut workshop| workshop.watch(&replay))
    }

    /// Plays a level of these lines as if it stood after that one.
    pub(super) fn try_level(&mut self, after: usize, lines: Vec<String>) -> Result<(), String> {
        let mut workshop = self.workshop()?;
        let saved = workshop.saved();
        let after = after.min(saved.game.levels.len() - 1);
        let mut compilation =
            compile(&saved.source.edited(applied(saved.source.text(), &arrange::add(saved, after, &lines)?)));
        self.file.attach(&mut compilation);
        workshop.try_version(compilation, after + 1)
    }

    pub(super) fn own_wins(&mut self) -> Result<Vec<OwnWin>, String> {
        let opened = Opened { game: self.workshop()?.saved().game.clone(), location: NAME.into() };
        let wins = own_wins(&self.storage, &opened).into_iter();
        Ok(wins.map(|win| OwnWin { level: win.level, moves: Input::spell(&win.inputs), seed: win.seed }).collect())
    }

    /// Of the solution that is being watched, or else of the moves so far.
    pub(super) fn gif(&mut self) -> Result<File, String> {
        let footage = self.workshop()?.footage().ok_or("a GIF is of a level: make some moves, or watch a solution")?;
        let (width, height) = footage.size(1);
        if width.max(height) > GIF_SIDES.1 {
            return Err(format!("a picture of {width} × {height} pixels is too large"));
        }
        let scale = (GIF_SIDES.0 / width.max(height).max(1)).max(1);
        Ok(File(footage.gif(GIF_PACE, true, scale, (width * scale, height * scale))?.into()))
    }
}
