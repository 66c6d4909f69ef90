//! What the pointer does in the editor, and what each tool does under it.

use super::Editor;
use super::action::{Action, Control, Overlay, Tool};
use super::gesture::Stroke;
use super::grid::{Area, Cell};
use super::zoom::Zoom;
use crate::play::{Button, Placement, Pointer, cells_between};
use crate::workshop::form::Form;

impl Editor {
    pub(super) fn point(&mut self, pointer: Pointer, (x, y): (i32, i32), form: &Form<Action>) -> Option<Action> {
        let from = std::mem::replace(&mut self.pointer, (x, y));
        let cell = form.cell_at(x, y).filter(|&cell| self.draft.grid.area().contains(cell));
        self.cursor = cell.unwrap_or(self.cursor);
        match (pointer, cell, form.ui.board) {
            (Pointer::Down(Button::Middle), ..) => self.is_panning = true,
            (Pointer::Down(Button::Left), Some(_), _) if self.tool == Tool::Pan => self.is_panning = true,
            (Pointer::Down(Button::Left), Some(cell), _) => self.begin_stroke(cell),
            (Pointer::Down(Button::Left), None, _) => return form.action_at(x, y),
            (Pointer::Down(Button::Right), Some(_), _) => return Some(Action::Pick),
            (Pointer::Moved, _, Some(board)) if self.is_panning => {
                self.zoom = Zoom::panned(board, (x - from.0, y - from.1))
            }
            (Pointer::Moved, Some(cell), _) => self.drag_to(cell),
            // An area that is dragged off the board stops at its edge.
            (Pointer::Moved, None, Some(board)) if matches!(self.tool, Tool::Rectangle | Tool::Select) => {
                let clip = board.clip;
                let near = board.cell_at(x.min(clip.right() - 1).max(clip.x), y.min(clip.bottom() - 1).max(clip.y))?;
                self.drag_to(self.draft.grid.nearest(near));
            }
            (Pointer::Up(_), ..) => {
                self.is_panning = false;
                self.end_stroke();
            }
            _ => {}
        }
        None
    }

    /// Over the brushes or the layers the wheel goes through them. Elsewhere it zooms.
    pub(super) fn scroll(&mut self, notches: i32, form: &Form<Action>) -> Option<Action> {
        let step = notches.signum() as isize;
        match (self.overlay, form.action_at(self.pointer.0, self.pointer.1)) {
            (Some(Overlay::Layers(row)), Some(Action::Control(Control::Layer(_)))) => {
                return Some(Action::Layers(row.saturating_add_signed(step)));
            }
            (_, Some(Action::Control(Control::Brush(_)))) => {
                return Some(Action::Control(Control::Brush(self.next_brush(step))));
            }
            _ => self.zoom_at(form.ui.board?, step < 0, self.pointer),
        }
        None
    }

    pub(super) fn zoom_at(&mut self, board: Placement, is_in: bool, anchor: (i32, i32)) {
        self.zoom = Zoom::stepped(board, self.subject.game.presentation.cell.0.max(1) as i32, is_in, anchor);
    }

    fn begin_stroke(&mut self, cell: Cell) {
        self.end_stroke();
        let carried =
            self.selection.filter(|area| self.tool == Tool::Select && area.contains(cell)).map(|area| area.corner);
        self.stroke = Some(Stroke { before: self.draft.grid.clone(), first: cell, last: cell, carried });
        (self.is_searching, self.overlay) = (false, None);
        if carried.is_none() {
            self.select(None);
            self.apply(self.tool, Area::between(cell, cell));
        }
    }

    fn drag_to(&mut self, to: Cell) {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.last != to) else { return };
        let (first, last) = (stroke.first, std::mem::replace(&mut stroke.last, to));
        match (self.tool, stroke.carried) {
            (_, Some((x, y))) => {
                self.move_selection(((x + to.0).saturating_sub(first.0), (y + to.1).saturating_sub(first.1)))
            }
            (Tool::Rectangle | Tool::Select, _) => {
                self.draft.grid.clone_from(&stroke.before);
                self.apply(self.tool, Area::between(first, to));
            }
            // A fast pointer skips cells, so the stroke goes through those between.
            _ => cells_between(last, to).for_each(|cell| self.apply(self.tool, Area::between(cell, cell))),
        }
    }

    pub(in crate::workshop) fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.commit(stroke.before);
        }
    }

    /// With a selection, the rectangle fills it and the eraser empties it.
    pub(super) fn use_at_cursor(&mut self, tool: Tool) {
        match (tool, self.selection) {
            (Tool::Erase, Some(_)) => self.clear_selection(),
            (Tool::Rectangle, Some(area)) => self.apply(tool, area),
            _ => self.apply(tool, Area::between(self.cursor, self.cursor)),
        }
    }

    /// Only the rectangle and the selection take more than a cell.
    fn apply(&mut self, tool: Tool, area: Area) {
        self.floating = None;
        if tool.has_brush() {
            self.reveal_brush();
        }
        let (hidden, subject, cell) = (&self.hidden_objects(), &*self.subject, area.corner);
        match (tool, self.brushes.get(self.brush)) {
            (Tool::Select, _) => self.selection = Some(area),
            (Tool::Erase, _) => self.draft.peel(subject, cell, hidden),
            (Tool::Paint | Tool::Rectangle, Some(brush)) => self.draft.paint_area(subject, area, brush, hidden),
            (Tool::Add, Some(brush)) => self.draft.stack(subject, cell, &brush.objects(subject)),
            (Tool::Fill, Some(brush)) => self.draft.flood(subject, cell, brush, hidden),
            (Tool::Pan, _) | (_, None) => {}
        }
    }
}
