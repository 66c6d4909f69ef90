//! The level editor: a draft, its history, and where in the script it belongs.

mod action;
mod board;
mod brushes;
mod draft;
mod gesture;
mod grid;
mod input;
mod layers;
mod pointer;
mod rewrite;
mod selection;
mod side;
mod view;
mod zoom;

use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use action::Overlay;
pub(super) use action::{Action, Exit, Request};
pub(crate) use action::{Control, Tool};

use draft::{Draft, Mark, Site, all_brushes};
use gesture::{Floating, Stroke};
use grid::{Area, Cell, Grid};
pub(crate) use rewrite::emptied_after;
pub(super) use rewrite::has_same_cells;
use rewrite::{Rewrite, rewrite};

use zoom::Zoom;

use super::check::Check;
use crate::debug::Subject;
use crate::game::Level;
use crate::play::Clock;

/// Bounds the memory of undo, in cells.
const HISTORY_CELLS: usize = 32 << 20;

pub(crate) struct Editor {
    subject: Rc<Subject>,
    pub(super) site: Site,
    draft: Draft,
    /// The draft as it was opened or last saved.
    saved: Grid,
    undos: Vec<Grid>,
    redos: Vec<Grid>,
    stroke: Option<Stroke>,
    /// The pixel that the pointer was last at, and whether it is dragging the view.
    pointer: (i32, i32),
    is_panning: bool,
    brushes: Vec<Mark>,
    pub(crate) brush: usize,
    search: String,
    /// Whether typing goes to `search`.
    is_searching: bool,
    pub(crate) tool: Tool,
    selection: Option<Area>,
    floating: Option<Floating>,
    clipboard: Option<Draft>,
    /// The names of the hidden layers.
    hidden: FxHashSet<String>,
    pub(crate) shows_marks: bool,
    pub(crate) shows_rooms: bool,
    zoom: Zoom,
    /// Whether it is the board alone, with all else left to a page.
    pub(super) is_embedded: bool,
    cursor: Cell,
    /// The cell to keep in sight. It follows the keys but not the pointer, which would chase it.
    focus: Cell,
    /// Where the player starts while the level is tried out, if not as drawn.
    pub(super) start: Option<Cell>,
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
            brushes: all_brushes(&subject),
            subject,
            site: Site::Over(level),
            saved: draft.grid.clone(),
            draft,
            undos: Vec::new(),
            redos: Vec::new(),
            stroke: None,
            pointer: (0, 0),
            is_panning: false,
            brush: 0,
            search: String::new(),
            is_searching: false,
            tool: Tool::Paint,
            selection: None,
            floating: None,
            clipboard: None,
            hidden: FxHashSet::default(),
            shows_marks: true,
            shows_rooms: true,
            zoom: Zoom::Usual,
            is_embedded: false,
            cursor,
            focus: cursor,
            start: None,
            overlay: None,
            check: Check::new(now),
        }
    }

    /// Brings a cell into sight, with the cursor on it.
    pub(super) fn look_at(&mut self, cell: Cell) {
        self.cursor = self.draft.grid.nearest(cell);
        self.focus = self.cursor;
    }

    /// Opens another level, and keeps the brush, the tool, the clipboard and what is on show.
    pub(super) fn open(&mut self, level: usize, now: Duration) {
        let brush = self.brushes.get(self.brush).cloned();
        let (is_same, focus) = (self.site == Site::Over(level), self.focus);
        *self = Self {
            search: std::mem::take(&mut self.search),
            clipboard: self.clipboard.take(),
            hidden: std::mem::take(&mut self.hidden),
            zoom: if is_same { self.zoom } else { Zoom::Usual },
            tool: self.tool,
            shows_marks: self.shows_marks,
            shows_rooms: self.shows_rooms,
            is_embedded: self.is_embedded,
            ..Self::new(self.subject.clone(), level, now)
        };
        if is_same {
            self.look_at(focus);
        }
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

    /// Whether a stroke is under way.
    pub(super) fn is_painting(&self) -> bool {
        self.stroke.is_some()
    }

    /// Gives up all that is not saved.
    pub(super) fn revert(&mut self, now: Duration) {
        (self.draft.grid, self.site) = (self.saved.clone(), Site::Over(self.site.anchor()));
        self.select(None);
        self.changed(now);
    }

    /// The selection's width and height.
    pub(crate) fn selected(&self) -> Option<(usize, usize)> {
        self.selection.map(|area| (area.width, area.height))
    }

    pub(crate) fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    pub(crate) fn level_number(&self) -> usize {
        self.site.level()
    }

    /// The cursor's place, and what is there.
    pub(crate) fn pointed(&self) -> (String, String) {
        let objects = self.mark_under_cursor().objects(&self.subject);
        let (x, y) = self.cursor;
        (format!("({x},{y})"), self.names(&self.subject.game.on_floor(&objects, self.draft.floor(&self.subject))))
    }

    fn mark_under_cursor(&self) -> &Mark {
        self.draft.mark_at(self.cursor)
    }

    /// Makes what has happened since `before` one step of undo. In a page, the text has the history.
    fn commit(&mut self, before: Grid) {
        if before != self.draft.grid && !self.is_embedded {
            let most = (HISTORY_CELLS / (before.width * before.height)).max(1);
            self.undos.drain(..(self.undos.len() + 1).saturating_sub(most));
            self.undos.push(before);
            self.redos.clear();
        }
    }

    /// Follows any change to the draft.
    fn changed(&mut self, now: Duration) {
        let grid = &self.draft.grid;
        (self.cursor, self.focus, self.check) = (grid.nearest(self.cursor), grid.nearest(self.focus), Check::new(now));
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
        (self.subject, self.brushes, self.brush) = (subject.clone(), all_brushes(subject), 0);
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
