//! What keys and the pointer do in the editor.

use std::time::Duration;

use super::Editor;
use super::action::{Action, Exit, Overlay, Request, Tool};
use super::draft::{Mark, Site};
use crate::game::Direction;
use crate::keyboard::latin_twin;
use crate::play::view::Ui;
use crate::play::{Button, Event, Key, Modifiers, Pointer, cells_between};
use crate::workshop::form::{EDIT_KEY, key_of};

impl Editor {
    pub(in crate::workshop) fn handle(&mut self, event: &Event, ui: Ui, now: Duration) -> Option<Request> {
        let before = self.draft.grid.clone();
        let action = match *event {
            Event::Pointer(pointer, x, y) => self.point(pointer, x, y, ui),
            Event::Wheel(notches) if self.overlay.is_none() => Some(self.next_brush(notches.signum() as isize)),
            _ => key_of(event).and_then(|(key, held)| self.meaning(key, held, matches!(event, Event::Repeat(..)))),
        };
        let request = action.and_then(|action| self.act(action));
        if self.draft.grid != before {
            self.changed(now);
        }
        request
    }

    fn next_brush(&self, step: isize) -> Action {
        Action::Brush(self.brush.saturating_add_signed(step).min(self.brushes.len().saturating_sub(1)))
    }

    fn meaning(&self, key: Key, held: Modifiers, is_repeat: bool) -> Option<Action> {
        let direction = match key {
            Key::Up => Some(Direction::Up),
            Key::Down => Some(Direction::Down),
            Key::Left => Some(Direction::Left),
            Key::Right => Some(Direction::Right),
            _ => None,
        };
        let is_command = held.control || held.system;
        // A letter of another alphabet may be a glyph, but in a command it stands for the Latin one on its key.
        let key = match key {
            Key::Char(typed) if is_command || self.overlay.is_some() => Key::Char(latin_twin(typed).unwrap_or(typed)),
            key => key,
        };
        Some(match (self.overlay, key, direction) {
            (Some(_), ..) if is_repeat => return None,
            (Some(Overlay::Unsaved(exit)), Key::Char('s') | Key::Enter, _) => {
                Action::Request(Request::Save(Some(exit)))
            }
            (Some(Overlay::Unsaved(exit)), Key::Char('d'), _) => Action::Request(Request::Leave(exit)),
            (Some(Overlay::Keys), ..) | (Some(_), Key::Escape, _) => Action::Dismiss,
            (Some(_), ..) => return None,
            // The arrow moves an edge: with Ctrl the right or bottom one, with Alt the left or top.
            (_, _, Some(way)) if is_command || held.alt => {
                let edges =
                    if is_command { [Direction::Down, Direction::Right] } else { [Direction::Up, Direction::Left] };
                let edge = edges[usize::from(!way.is_vertical())];
                Action::Resize(edge, edge == way)
            }
            (_, _, Some(way)) => Action::Move(way),
            (_, Key::Char('z'), _) if is_command && !held.shift => Action::Undo,
            (_, Key::Char('y' | 'z'), _) if is_command => Action::Redo,
            (_, Key::Home, _) => self.next_brush(-1),
            (_, Key::End, _) => self.next_brush(1),
            _ if is_repeat => return None,
            (_, Key::Char('s'), _) if is_command => Action::Request(Request::Save(None)),
            (_, Key::Char('n'), _) if is_command => Action::Fork,
            (_, Key::Char(' '), _) => Action::Use(self.tool),
            (_, Key::Char(typed), _) if !is_command => {
                let spellings =
                    [typed.to_string(), typed.to_uppercase().collect()].map(|it| Mark::of_cell(&self.subject, &it));
                // Where case tells glyphs apart, Shift chooses, and a capital that has no small twin needs none.
                let wanted = spellings.iter().skip(usize::from(held.shift));
                Action::Brush({ wanted }.find_map(|mark| self.brushes.iter().position(|brush| brush == mark))?)
            }
            (_, Key::Delete | Key::Backspace, _) => Action::Use(Tool::Erase),
            (_, Key::Tab, _) => Action::Tool(Tool::ALL[(self.tool as usize + 1) % Tool::ALL.len()].0),
            (_, Key::Enter, _) => Action::Play,
            (_, Key::PageUp, _) => Action::Level(-1),
            (_, Key::PageDown, _) => Action::Level(1),
            (_, Key::Escape | EDIT_KEY, _) => Action::Close,
            (_, Key::F(1), _) => Action::Keys,
            (_, Key::F(4), _) => Action::Pick,
            (_, Key::F(5), _) => Action::PlayHere,
            _ => return None,
        })
    }

    fn point(&mut self, pointer: Pointer, x: i32, y: i32, ui: Ui) -> Option<Action> {
        let form = self.lay_out(ui);
        let cell = form.cell_at(x, y).filter(|&(x, y)| x < self.draft.grid.width && y < self.draft.grid.height);
        self.cursor = cell.unwrap_or(self.cursor);
        match (pointer, cell) {
            (Pointer::Down(Button::Left), Some(cell)) => {
                self.end_stroke();
                self.stroke = Some((self.draft.grid.clone(), cell));
                self.apply(self.tool, cell);
            }
            (Pointer::Down(Button::Left), None) => return form.action_at(x, y),
            (Pointer::Down(Button::Right), Some(_)) => return Some(Action::Pick),
            (Pointer::Moved, Some(cell)) => self.drag_to(cell),
            (Pointer::Up(Button::Left), _) => self.end_stroke(),
            _ => {}
        }
        None
    }

    /// A fast pointer skips cells, so the stroke goes through those between.
    fn drag_to(&mut self, to: (usize, usize)) {
        let Some((_, last)) = &mut self.stroke else { return };
        cells_between(std::mem::replace(last, to), to).for_each(|cell| self.apply(self.tool, cell));
    }

    pub(in crate::workshop) fn end_stroke(&mut self) {
        if let Some((before, _)) = self.stroke.take() {
            self.commit(before);
        }
    }

    fn apply(&mut self, tool: Tool, cell: (usize, usize)) {
        match (tool, self.brushes.get(self.brush)) {
            (Tool::Erase, _) => self.draft.peel(&self.subject, cell),
            (Tool::Paint, Some(brush)) => self.draft.put(cell, brush),
            (Tool::Add, Some(brush)) => self.draft.stack(&self.subject, cell, &brush.objects(&self.subject)),
            (Tool::Fill, Some(brush)) => self.draft.flood(cell, brush),
            (_, None) => {}
        }
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        self.end_stroke();
        let before = self.draft.grid.clone();
        self.overlay = None;
        match action {
            Action::Move(way) => {
                let step = |at: usize, by: isize, end: usize| at.saturating_add_signed(by).min(end - 1);
                let (x, y) = self.cursor;
                self.cursor = (step(x, way.delta().0, before.width), step(y, way.delta().1, before.height));
                self.focus = self.cursor;
            }
            Action::Use(tool) => self.apply(tool, self.cursor),
            Action::Pick => self.choose(&self.draft.mark_at(self.cursor).clone()),
            Action::Tool(tool) => self.tool = tool,
            Action::Brush(brush) => {
                self.brush = brush;
                self.tool = if self.tool == Tool::Erase { Tool::Paint } else { self.tool };
            }
            Action::Resize(edge, grows) => self.draft.resize(&self.subject.game, edge, grows),
            Action::Undo | Action::Redo => {
                let (undos, redos) = (&mut self.undos, &mut self.redos);
                let (from, to) = if let Action::Undo = action { (undos, redos) } else { (redos, undos) };
                to.push(std::mem::replace(&mut self.draft.grid, from.pop()?));
                return None;
            }
            Action::Play | Action::PlayHere => {
                self.start = matches!(action, Action::PlayHere).then_some(self.cursor);
                return Some(Request::Play);
            }
            Action::Level(step) => {
                let is_new = matches!(self.site, Site::After(_));
                let level = self.site.anchor().checked_add_signed(if is_new { step.max(0) } else { step })?;
                return self.leave(Exit::Level(level));
            }
            Action::Fork => self.fork(),
            Action::Keys => self.overlay = Some(Overlay::Keys),
            Action::Dismiss => {}
            Action::Close => return self.leave(Exit::Close),
            Action::Request(request) => return Some(request),
        }
        self.commit(before);
        None
    }

    /// Leaves at once if nothing would be lost, and otherwise asks.
    pub(in crate::workshop) fn leave(&mut self, exit: Exit) -> Option<Request> {
        let leads_nowhere = matches!(exit, Exit::Level(level) if level >= self.subject.game.levels.len());
        self.overlay = (self.is_unsaved() && !leads_nowhere).then_some(Overlay::Unsaved(exit));
        (self.overlay.is_none() && !leads_nowhere).then_some(Request::Leave(exit))
    }

    pub(in crate::workshop) fn is_asking_to_quit(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Unsaved(Exit::Quit)))
    }
}
