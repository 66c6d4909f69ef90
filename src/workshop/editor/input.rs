//! What keys and the pointer do in the editor.

use std::time::Duration;

use super::{Editor, Mark, Site};
use crate::game::Direction;
use crate::play::view::Ui;
use crate::play::{Button, Event, Key, Modifiers, Pointer};
use crate::workshop::EDIT_KEY;
use crate::workshop::kit::key_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::workshop) enum Tool {
    /// Replaces what a cell has.
    Paint,
    /// Adds to it.
    Add,
    Fill,
    /// Takes off its topmost object.
    Erase,
}

impl Tool {
    pub(super) const ALL: [(Self, &str); 4] =
        [(Self::Paint, "Paint"), (Self::Add, "Add"), (Self::Fill, "Fill"), (Self::Erase, "Erase")];
}

/// A way to leave the draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workshop) enum Exit {
    Close,
    /// To a place in `Game::levels`.
    Level(usize),
    Quit,
}

#[derive(Clone, Copy)]
pub(super) enum Overlay {
    Keys,
    /// Asks what is to become of the changes.
    Unsaved(Exit),
}

#[derive(Clone, Copy)]
pub(in crate::workshop) enum Action {
    Move(Direction),
    Use(Tool),
    Pick,
    Tool(Tool),
    Brush(usize),
    /// Whether the level grows at that edge, or shrinks.
    Resize(Direction, bool),
    Undo,
    Redo,
    Play,
    PlayHere,
    Level(isize),
    Fork,
    Keys,
    Dismiss,
    Close,
    Wish(Wish),
}

/// What the editor cannot do by itself.
#[derive(Clone, Copy)]
pub(in crate::workshop) enum Wish {
    /// And leave, if that works.
    Save(Option<Exit>),
    Leave(Exit),
    Play,
}

impl Editor {
    pub(in crate::workshop) fn handle(&mut self, event: &Event, ui: Ui, now: Duration) -> Option<Wish> {
        let before = self.draft.grid.clone();
        let action = match *event {
            Event::Pointer(pointer, x, y) => self.point(pointer, x, y, ui),
            Event::Wheel(notches) if self.overlay.is_none() => Some(self.next_brush(notches.signum() as isize)),
            _ => key_of(event).and_then(|(key, held)| self.meaning(key, held, matches!(event, Event::Repeat(..)))),
        };
        let wish = action.and_then(|action| self.act(action));
        if self.draft.grid != before {
            self.changed(now);
        }
        wish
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
        Some(match (self.overlay, key, direction) {
            (Some(_), ..) if is_repeat => return None,
            (Some(Overlay::Unsaved(exit)), Key::Char('s') | Key::Enter, _) => Action::Wish(Wish::Save(Some(exit))),
            (Some(Overlay::Unsaved(exit)), Key::Char('d'), _) => Action::Wish(Wish::Leave(exit)),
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
            (_, Key::Char('z'), _) if is_command => Action::Undo,
            (_, Key::Char('y'), _) if is_command => Action::Redo,
            (_, Key::Home, _) => self.next_brush(-1),
            (_, Key::End, _) => self.next_brush(1),
            _ if is_repeat => return None,
            (_, Key::Char('s'), _) if is_command => Action::Wish(Wish::Save(None)),
            (_, Key::Char('n'), _) if is_command => Action::Fork,
            (_, Key::Char(' '), _) => Action::Use(self.tool),
            (_, Key::Char(typed), _) if !is_command => {
                Action::Brush(self.brushes.iter().position(|brush| *brush == Mark::Glyph(typed))?)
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
        let layout = self.lay_out(ui);
        let cell = layout.cell_at(x, y).filter(|&(x, y)| x < self.draft.grid.width && y < self.draft.grid.height);
        self.cursor = cell.unwrap_or(self.cursor);
        match (pointer, cell) {
            (Pointer::Down(Button::Left), Some(cell)) => {
                self.end_stroke();
                self.stroke = Some((self.draft.grid.clone(), cell));
                self.apply(self.tool, cell);
            }
            (Pointer::Down(Button::Left), None) => return layout.action_at(x, y),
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
        let from = std::mem::replace(last, to);
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        let between = |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
        for step in 1..=steps {
            self.apply(self.tool, (between(from.0, to.0, step), between(from.1, to.1, step)));
        }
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

    fn act(&mut self, action: Action) -> Option<Wish> {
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
                return Some(Wish::Play);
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
            Action::Wish(wish) => return Some(wish),
        }
        self.commit(before);
        None
    }

    /// Leaves at once if nothing would be lost, and otherwise asks.
    pub(in crate::workshop) fn leave(&mut self, exit: Exit) -> Option<Wish> {
        let leads_nowhere = matches!(exit, Exit::Level(level) if level >= self.subject.game.levels.len());
        self.overlay = (self.is_unsaved() && !leads_nowhere).then_some(Overlay::Unsaved(exit));
        (self.overlay.is_none() && !leads_nowhere).then_some(Wish::Leave(exit))
    }

    pub(in crate::workshop) fn is_asking_to_quit(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Unsaved(Exit::Quit)))
    }
}
