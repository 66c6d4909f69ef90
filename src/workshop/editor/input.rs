//! What keys and buttons do in the editor.

use std::time::Duration;

use super::Editor;
use super::action::{Action, Control, Exit, Overlay, Request, Tool};
use super::draft::{Mark, Site};
use super::grid::{Area, Grid};
use super::zoom::Zoom;
use crate::game::Direction;
use crate::keyboard::latin_twin;
use crate::play::view::Ui;
use crate::play::{Event, Key, Modifiers, Placement};
use crate::workshop::form::{EDIT_KEY, key_of};

impl Editor {
    pub(in crate::workshop) fn handle(&mut self, event: &Event, ui: Ui, now: Duration) -> Option<Request> {
        let (before, form) = (self.draft.grid.clone(), self.lay_out(ui));
        let action = match (event, key_of(event)) {
            (&Event::Pointer(pointer, x, y), _) => self.point(pointer, (x, y), &form),
            (&Event::Wheel(notches), _) => self.scroll(notches, &form),
            (_, Some((key, held))) if self.is_searching && self.type_search(key, held) => None,
            (_, key) => key.and_then(|(key, held)| self.meaning(key, held, matches!(event, Event::Repeat(..)))),
        };
        let request = action.and_then(|action| self.act(action, form.ui.board));
        if self.draft.grid != before {
            self.changed(now);
        }
        request
    }

    /// For a button that is not on the editor's own screen.
    pub(in crate::workshop) fn press(&mut self, action: Action, ui: Ui, now: Duration) -> Option<Request> {
        let request = self.act(action, self.lay_out(ui).ui.board);
        self.changed(now);
        request
    }

    /// Returns whether the key was for the search.
    fn type_search(&mut self, key: Key, held: Modifiers) -> bool {
        let mut words = self.search.clone();
        match key {
            Key::Char(typed) if !(held.control || held.system || held.alt) => words.push(typed),
            Key::Backspace => drop(words.pop()),
            Key::Escape => (words, self.is_searching) = (String::new(), false),
            Key::Enter => self.is_searching = false,
            _ => return false,
        }
        self.search_for(words);
        true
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
            Key::Char(typed) if is_command || held.alt || self.overlay.is_some() => {
                Key::Char(latin_twin(typed).unwrap_or(typed))
            }
            key => key,
        };
        Some(match (self.overlay, key, direction) {
            (Some(Overlay::Layers(row)), _, Some(way)) => Action::Layers(row.saturating_add_signed(way.delta().1)),
            (Some(_), ..) if is_repeat => return None,
            (Some(Overlay::Layers(row)), Key::Char(' ') | Key::Enter, _) => {
                Action::Control(Control::Layer(self.layers().get(row)?.0))
            }
            (Some(Overlay::Layers(_)), Key::F(6), _) => Action::Dismiss,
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
            (_, _, Some(way)) => Action::Move(way, held.shift),
            (_, Key::Char('z'), _) if is_command && !held.shift => Action::Undo,
            (_, Key::Char('y' | 'z'), _) if is_command => Action::Redo,
            (_, Key::Home, _) => Action::Control(Control::Brush(self.next_brush(-1))),
            (_, Key::End, _) => Action::Control(Control::Brush(self.next_brush(1))),
            _ if is_repeat => return None,
            (_, Key::Char('s'), _) if is_command => Action::Request(Request::Save(None)),
            (_, Key::Char('n'), _) if is_command => Action::Fork,
            // Terminals and browsers each keep some of these for themselves with Ctrl, so Alt will do too.
            (_, Key::Char('f'), _) if is_command || held.alt => Action::Search,
            (_, Key::Char(typed), _) if is_command || held.alt => Action::Control(chord(typed)?),
            (_, Key::Char(' '), _) => Action::Use(self.tool),
            (_, Key::Char(typed), _) => {
                let spellings =
                    [typed.to_string(), typed.to_uppercase().collect()].map(|it| Mark::of_cell(&self.subject, &it));
                // Where case tells glyphs apart, Shift chooses, and a capital that has no small twin needs none.
                let wanted = spellings.iter().skip(usize::from(held.shift));
                let brush = { wanted }.find_map(|mark| self.brushes.iter().position(|brush| brush == mark))?;
                Action::Control(Control::Brush(brush))
            }
            (_, Key::Delete | Key::Backspace, _) => Action::Use(Tool::Erase),
            (_, Key::Tab, _) => {
                let step = if held.shift { Tool::ALL.len() - 1 } else { 1 };
                Action::Control(Control::Tool(Tool::ALL[(self.tool as usize + step) % Tool::ALL.len()].0))
            }
            (_, Key::Enter, _) => Action::Play,
            (_, Key::PageUp, _) => Action::Level(-1),
            (_, Key::PageDown, _) => Action::Level(1),
            (_, Key::Escape, _) if self.selection.is_some() => Action::Deselect,
            (_, Key::Escape | EDIT_KEY, _) => Action::Close,
            (_, Key::F(1), _) => Action::Keys,
            (_, Key::F(4), _) => Action::Pick,
            (_, Key::F(5), _) => Action::Control(Control::PlayHere),
            (_, Key::F(6), _) => Action::Layers(0),
            (_, Key::F(7), _) => Action::Control(Control::Marks),
            (_, Key::F(8), _) => Action::Control(Control::Rooms),
            _ => return None,
        })
    }

    /// `board` is where the board lies now.
    fn act(&mut self, action: Action, board: Option<Placement>) -> Option<Request> {
        self.end_stroke();
        let (before, overlay) = (self.draft.grid.clone(), self.overlay.take());
        self.is_searching = false;
        if matches!(action, Action::Resize(..) | Action::Undo | Action::Redo | Action::Deselect) {
            self.select(None);
        }
        match action {
            Action::Control(Control::PlayHere) => {
                self.start = Some(self.cursor);
                return Some(Request::Play);
            }
            Action::Control(control) => {
                self.overlay = overlay.filter(|_| matches!(control, Control::Layer(_)));
                self.control(control, board);
            }
            Action::Move(way, stretches) => {
                self.step(way, stretches);
                board.into_iter().for_each(|board| self.zoom.follow(board, self.cursor));
            }
            Action::Use(tool) => self.use_at_cursor(tool),
            Action::Pick => self.choose(&self.mark_under_cursor().clone()),
            Action::Search => self.is_searching = true,
            Action::Layers(row) => self.overlay = Some(Overlay::Layers(row.min(self.layers().len().saturating_sub(1)))),
            Action::Resize(edge, grows) => self.draft.resize(&self.subject.game, edge, grows),
            Action::Undo | Action::Redo => {
                let (undos, redos) = (&mut self.undos, &mut self.redos);
                let (from, to) = if let Action::Undo = action { (undos, redos) } else { (redos, undos) };
                to.push(std::mem::replace(&mut self.draft.grid, from.pop()?));
                return None;
            }
            Action::Play => {
                self.start = None;
                return Some(Request::Play);
            }
            Action::Level(step) => {
                let is_new = matches!(self.site, Site::After(_));
                let level = self.site.anchor().checked_add_signed(if is_new { step.max(0) } else { step })?;
                return self.leave(Exit::Level(level));
            }
            Action::Fork => self.fork(),
            Action::Keys => self.overlay = Some(Overlay::Keys),
            Action::Dismiss | Action::Deselect => {}
            Action::Close => return self.leave(Exit::Close),
            Action::Request(request) => return Some(request),
        }
        self.commit(before);
        None
    }

    fn control(&mut self, control: Control, board: Option<Placement>) {
        match control {
            Control::Tool(tool) => self.tool = tool,
            Control::Brush(brush) => {
                self.brush = brush.min(self.brushes.len().saturating_sub(1));
                self.tool = if self.tool.has_brush() { self.tool } else { Tool::Paint };
            }
            Control::SelectAll => self.select(Some(self.draft.grid.area())),
            Control::Copy => self.copy(),
            Control::Cut => {
                self.copy();
                self.clear_selection();
            }
            Control::Paste => {
                self.paste();
                self.tool = Tool::Select;
            }
            Control::Mirror => self.transform(Grid::mirrored),
            Control::UpsideDown => self.transform(Grid::upside_down),
            Control::Turn => self.transform(Grid::turned),
            Control::ZoomIn | Control::ZoomOut => {
                let Some(board) = board else { return };
                let cell = board.area_of(self.cursor.0, self.cursor.1).within(board.clip);
                let middle = if cell.is_empty() { board.clip } else { cell }.centered(0, 0);
                self.zoom_at(board, matches!(control, Control::ZoomIn), (middle.x, middle.y));
            }
            Control::ZoomToFit => self.zoom = Zoom::Whole,
            Control::Layer(layer) => self.toggle_layer(layer),
            Control::Marks => self.shows_marks ^= true,
            Control::Rooms => self.shows_rooms ^= true,
            Control::PlayHere => {}
        }
    }

    /// Moves the cursor. With the tool that selects, a selection that the cursor is in goes along.
    fn step(&mut self, way: Direction, stretches: bool) {
        let moved =
            |(x, y): (usize, usize)| (x.saturating_add_signed(way.delta().0), y.saturating_add_signed(way.delta().1));
        let from = self.cursor;
        self.look_at(moved(from));
        match self.selection.filter(|area| area.contains(from)) {
            area if stretches => {
                let far = |at: usize, first: usize, last: usize| if at == first { last } else { first };
                let anchor = area
                    .map_or(from, |it| (far(from.0, it.corner.0, it.last().0), far(from.1, it.corner.1, it.last().1)));
                self.select(Some(Area::between(anchor, self.cursor)));
            }
            Some(area) if self.tool == Tool::Select => self.move_selection(moved(area.corner)),
            _ => {}
        }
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

/// What a letter does with Ctrl or Alt.
fn chord(typed: char) -> Option<Control> {
    Some(match typed {
        'a' => Control::SelectAll,
        'c' => Control::Copy,
        'x' => Control::Cut,
        'v' => Control::Paste,
        'm' => Control::Mirror,
        'u' => Control::UpsideDown,
        't' => Control::Turn,
        '+' | '=' => Control::ZoomIn,
        '-' => Control::ZoomOut,
        '0' => Control::ZoomToFit,
        _ => return None,
    })
}
