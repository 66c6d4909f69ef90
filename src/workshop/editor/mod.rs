//! The level editor: a draft, its history, and where in the script it belongs.

mod action;
mod check;
mod draft;
mod input;
mod rewrite;
mod view;

use std::rc::Rc;
use std::time::Duration;

pub(super) use action::{Exit, Request};
use action::{Overlay, Tool};
use check::Check;
use draft::{Draft, Grid, IN_COLOUR, Mark, Site};
use rewrite::{Rewrite, rewrite};

use crate::debug::Subject;
use crate::game::{Level, ObjectId};
use crate::play::Clock;
use crate::source::chars;

/// Bounds the memory of undo, in cells.
const HISTORY_CELLS: usize = 32 << 20;

pub(super) struct Editor {
    subject: Rc<Subject>,
    pub(super) site: Site,
    draft: Draft,
    /// The draft as it was opened or last saved.
    saved: Grid,
    undos: Vec<Grid>,
    redos: Vec<Grid>,
    /// The grid before the stroke that is being painted, and the last cell of that.
    stroke: Option<(Grid, (usize, usize))>,
    brushes: Vec<Mark>,
    brush: usize,
    tool: Tool,
    cursor: (usize, usize),
    /// The cell to keep in sight. It follows the keys but not the pointer, which would chase it.
    focus: (usize, usize),
    /// Where the player starts while the level is tried out, if not as drawn.
    start: Option<(usize, usize)>,
    overlay: Option<Overlay>,
    check: Check,
}

impl Editor {
    pub(super) fn new(subject: Rc<Subject>, level: usize, now: Duration) -> Self {
        let drawn = &subject.game.levels[level];
        let draft = Draft::of_level(&subject, drawn);
        let is_player = |&cell: &usize| subject.game.player.holds(|object| drawn.objects_at(cell).contains(&object));
        let cursor = (0..drawn.cells.len()).find(is_player).map_or((0, 0), |at| (at % drawn.width, at / drawn.width));
        Self {
            brushes: brushes(&subject),
            subject,
            site: Site::Over(level),
            saved: draft.grid.clone(),
            draft,
            undos: Vec::new(),
            redos: Vec::new(),
            stroke: None,
            brush: 0,
            tool: Tool::Paint,
            cursor,
            focus: cursor,
            start: None,
            overlay: None,
            check: Check::new(now),
        }
    }

    /// Brings a cell into sight, with the cursor on it.
    pub(super) fn look_at(&mut self, (x, y): (usize, usize)) {
        self.cursor = (x.min(self.draft.grid.width - 1), y.min(self.draft.grid.height - 1));
        self.focus = self.cursor;
    }

    /// Opens another level, and keeps the brush and the tool.
    pub(super) fn open(&mut self, level: usize, now: Duration) {
        let brush = self.brushes.get(self.brush).cloned();
        *self = Self { tool: self.tool, ..Self::new(self.subject.clone(), level, now) };
        if let Some(brush) = brush {
            self.choose(&brush);
        }
    }

    /// Makes the draft a new level, after the one that it was.
    fn fork(&mut self) {
        self.site = Site::After(self.site.anchor());
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.draft.grid != self.saved || matches!(self.site, Site::After(_))
    }

    fn choose(&mut self, mark: &Mark) {
        let mark = mark.settled(&self.subject);
        self.brush = self.brushes.iter().position(|known| *known == mark).unwrap_or_else(|| {
            self.brushes.push(mark);
            self.brushes.len() - 1
        });
    }

    /// Makes what has happened since `before` one step of undo.
    fn commit(&mut self, before: Grid) {
        if before != self.draft.grid {
            let most = (HISTORY_CELLS / (before.width * before.height)).max(1);
            self.undos.drain(..(self.undos.len() + 1).saturating_sub(most));
            self.undos.push(before);
            self.redos.clear();
        }
    }

    /// Follows any change to the draft.
    fn changed(&mut self, now: Duration) {
        let inside = |(x, y): (usize, usize)| (x.min(self.draft.grid.width - 1), y.min(self.draft.grid.height - 1));
        (self.cursor, self.focus, self.check) = (inside(self.cursor), inside(self.focus), Check::new(now));
    }

    /// The draft, with the counters, links and inputs that the script gives it.
    fn level(&self) -> Level {
        let own = if let Site::Over(level) = self.site { Some(&self.subject.game.levels[level]) } else { None };
        let Level { links, inputs, section, .. } = &self.subject.game.levels[self.site.anchor()];
        Level {
            links: *links,
            inputs: inputs.clone(),
            section: *section,
            counters: own.map(|level| level.counters.clone()).unwrap_or_default(),
            ..self.draft.level(&self.subject)
        }
    }

    /// Returns whether there is anything new to show.
    pub(super) fn think(&mut self, clock: Clock<'_>) -> bool {
        let mut check = std::mem::replace(&mut self.check, Check::new(Duration::ZERO));
        let has_news = check.think(&self.subject.game, || self.level(), clock);
        self.check = check;
        has_news
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        self.check.wake_at()
    }

    pub(super) fn rewrite(&self) -> Result<Rewrite, String> {
        rewrite(&self.subject, &self.draft, self.site)
    }

    /// The game to try the level out in, if that is not the saved one.
    pub(super) fn trial(&self) -> Result<Option<Subject>, String> {
        let mut draft = self.draft.clone();
        if let Some(start) = self.start.filter(|&(x, y)| x < draft.grid.width && y < draft.grid.height) {
            draft.move_player(&self.subject, start);
        }
        let differs = self.is_unsaved() || draft.grid != self.saved;
        differs.then(|| Ok(rewrite(&self.subject, &draft, self.site)?.subject)).transpose()
    }

    /// The draft as text, for when it cannot be saved.
    pub(super) fn sketch(&self) -> String {
        crate::game::sketch(&self.subject.game, &self.level())
    }

    /// The draft is now in `subject`.
    pub(super) fn mark_saved(&mut self, subject: &Rc<Subject>) {
        (self.site, self.saved) = (Site::Over(self.site.level()), self.draft.grid.clone());
        self.change_subject(subject);
    }

    fn change_subject(&mut self, subject: &Rc<Subject>) {
        let brush = self.brushes.get(self.brush).cloned();
        (self.subject, self.brushes, self.brush) = (subject.clone(), brushes(subject), 0);
        if let Some(brush) = brush.filter(|brush| !brush.objects(subject).is_empty()) {
            self.choose(&brush);
        }
    }

    /// Moves on to a version of the script from elsewhere. Returns a warning if that has its own idea of the level.
    pub(super) fn rebase(&mut self, subject: &Rc<Subject>, now: Duration) -> Option<String> {
        let (anchor, levels) = (self.site.anchor(), subject.game.levels.len());
        let rows = |subject: &Subject, level: usize| -> Vec<String> {
            subject.game.levels[level].rows.iter().map(|&row| subject.source.slice(row).to_owned()).collect()
        };
        let known = rows(&self.subject, anchor);
        let copies = |subject: &Subject| -> Vec<usize> {
            (0..subject.game.levels.len()).filter(|&level| rows(subject, level) == known).collect()
        };
        // Where two levels were alike and one is no longer, there is no telling which was changed.
        let (before, after) = (copies(&self.subject), copies(subject));
        let nth = before.iter().position(|&level| level == anchor).filter(|_| before.len() == after.len());
        let same = nth.map(|nth| after[nth]).or(Some(anchor).filter(|anchor| after.contains(anchor)));
        self.change_subject(subject);
        self.check = Check::new(now);
        let nearest = anchor.min(levels - 1);
        match (self.site, same) {
            (Site::Over(_), Some(level)) => self.site = Site::Over(level),
            (Site::After(_), _) => self.site = Site::After(same.unwrap_or(nearest)),
            (Site::Over(_), None) if !self.is_unsaved() => self.open(nearest, now),
            (Site::Over(_), None) => {
                self.site = Site::After(nearest);
                let number = anchor + 1;
                return Some(format!("Level {number} has changed in the file. Saving will add yours after it."));
            }
        }
        None
    }
}

/// The glyphs, and then each object that none of them places alone.
fn brushes(subject: &Subject) -> Vec<Mark> {
    let game = &subject.game;
    let glyphs = game.glyphs.iter().filter(|(_, placed)| !placed.is_empty());
    let is_bare = |object: &ObjectId| !game.glyphs.iter().any(|(_, placed)| placed[..] == [*object]);
    let others = (0..game.objects.len()).map(ObjectId::new).filter(is_bare).map(|object| Mark::mix(game, &[object]));
    let script = &subject.compilation().script;
    let is_long_emoji =
        |name: &&str| name.chars().filter(|&c| c != IN_COLOUR).count() > 1 && chars::cells(name).count() == 1;
    let emoji = script.definitions().map(|name| script.written(name)).filter(is_long_emoji);
    let emoji = emoji.map(|name| Mark::of_cell(subject, name)).filter(|mark| !mark.objects(subject).is_empty());
    glyphs.map(|&(glyph, _)| Mark::glyph(subject, glyph)).chain(emoji).chain(others).collect()
}
