//! The marked area, and moving, copying, flipping and turning it.

use super::Editor;
use super::gesture::Floating;
use super::grid::{Area, Cell, Grid};

impl Editor {
    pub(super) fn select(&mut self, area: Option<Area>) {
        (self.selection, self.floating) = (area, None);
    }

    fn lift(&mut self, area: Area) -> Floating {
        self.floating.take().unwrap_or_else(|| {
            let part = self.draft.part(area);
            self.draft.clear(&self.subject, area, &self.hidden_objects());
            Floating { part, under: self.draft.grid.clone() }
        })
    }

    /// As near to `corner` as keeps it inside the level.
    fn put_down(&mut self, floating: Floating, corner: Cell) {
        let (part, under) = (&floating.part.grid, &floating.under);
        let corner = (
            corner.0.min(under.width.saturating_sub(part.width)),
            corner.1.min(under.height.saturating_sub(part.height)),
        );
        self.draft.grid.clone_from(under);
        self.selection = Some(self.draft.lay(&self.subject, &floating.part, corner, &self.hidden_objects()));
        self.floating = Some(floating);
    }

    pub(super) fn move_selection(&mut self, corner: Cell) {
        if let Some(area) = self.selection.filter(|area| area.corner != corner) {
            let floating = self.lift(area);
            self.put_down(floating, corner);
        }
    }

    /// The selection, or else the whole level.
    pub(super) fn copy(&mut self) {
        self.clipboard = Some(self.draft.part(self.selection.unwrap_or(self.draft.grid.area())));
    }

    pub(super) fn clear_selection(&mut self) {
        if let Some(area) = self.selection {
            self.draft.grid = self.lift(area).under;
        }
    }

    pub(super) fn paste(&mut self) {
        if let Some(part) = self.clipboard.clone() {
            self.put_down(Floating { part, under: self.draft.grid.clone() }, self.cursor);
        }
    }

    pub(super) fn transform(&mut self, change: fn(&Grid) -> Grid) {
        let Some(area) = self.selection else { return self.draft.grid = change(&self.draft.grid) };
        let mut floating = self.lift(area);
        floating.part.grid = change(&floating.part.grid);
        self.put_down(floating, area.corner);
    }
}
