//! The mouse and the finger, in menus and on the board.

use std::time::Duration;

use super::menu::{Action, Page};
use super::player::{Player, Stage};
use super::view::{Spot, Ui};
use super::{Button, Command, Pointer, Rect};
use crate::game::Mouse;

/// How long the menu's button stays after the pointer has stopped.
const BUTTON_STAYS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct PointerState {
    /// While the menu's button is on show, when it goes.
    pub(super) fades_at: Option<Duration>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    /// With the last cell entered.
    Board((usize, usize)),
    Track(Rect, Spot),
}

impl Player {
    /// Makes the rows of menus at least so many pixels tall.
    #[cfg(any(feature = "page", test))]
    pub(crate) fn fit_finger(&mut self, pixels: u16) {
        self.shell.finger = pixels;
    }

    pub(super) fn expire_pointer(&mut self) {
        self.shell.redraw |= self.pointer.fades_at.take_if(|end| *end <= self.shell.now).is_some();
    }

    pub(super) fn point(&mut self, pointer: Pointer, x: i32, y: i32) {
        let ui = self.compose();
        self.shell.redraw |= self.pointer.fades_at.replace(self.shell.now + BUTTON_STAYS).is_none();
        let cell = ui.board.and_then(|board| board.cell_at(x, y));
        match (pointer, self.pointer.drag) {
            (Pointer::Down(button), _) => self.press(&ui, button, x, y),
            (Pointer::Up(_), drag) => {
                self.pointer.drag = None;
                if let Some(Drag::Board(last)) = drag {
                    self.click(Mouse::Up, cell.unwrap_or(last));
                }
            }
            (Pointer::Moved, Some(Drag::Board(last))) => self.drag(last, cell.unwrap_or(last)),
            (Pointer::Moved, Some(Drag::Track(area, track))) => self.slide_along(area, track, x),
            // A pointer that strays over a title screen must not turn the next key into `new game`.
            (Pointer::Moved, None) if self.shell.panels.is_empty() && self.playing().is_some() => {}
            (Pointer::Moved, None) => {
                if let Some((_, Spot::Item(item))) = ui.spot_at(x, y) {
                    self.select(item);
                }
            }
        }
    }

    fn press(&mut self, ui: &Ui, button: Button, x: i32, y: i32) {
        let Some((area, spot)) = ui.spot_at(x, y) else { return };
        self.shell.redraw = true;
        match (spot, button) {
            (Spot::Board, _) => {
                if let Some(cell) = ui.board.and_then(|board| board.cell_at(x, y)) {
                    self.pointer.drag = Some(Drag::Board(cell));
                    self.click(if button == Button::Left { Mouse::Left } else { Mouse::Right }, cell);
                }
            }
            (_, Button::Right) => self.command(Command::Menu, false),
            (Spot::Item(item), _) => {
                self.select(item);
                self.command(Command::Action, false);
            }
            (Spot::Turn(item), _) => self.select(item),
            (Spot::Command(command), _) => self.command(command, false),
            (Spot::OpenMenu, _) if self.playing().is_none_or(|playing| playing.wait.is_none()) => {
                self.act(Action::Open(Page::Menu));
            }
            (Spot::Track { .. }, _) => {
                self.pointer.drag = Some(Drag::Track(area, spot));
                self.slide_along(area, spot, x);
            }
            (Spot::Inert | Spot::OpenMenu, _) => {}
        }
    }

    /// Enters every cell on the way, since a quick pointer skips some.
    fn drag(&mut self, from: (usize, usize), to: (usize, usize)) {
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        for step in 1..=steps {
            let between = |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
            self.click(Mouse::Drag, (between(from.0, to.0), between(from.1, to.1)));
        }
        self.pointer.drag = Some(Drag::Board(to));
    }

    pub(super) fn click(&mut self, event: Mouse, cell: (usize, usize)) {
        if self.shell.panels.is_empty()
            && let Stage::Game(playing) = &mut self.stage
            && let Some(round) = playing.round_mut()
            && cell.0 < round.session.engine.board().width()
            && cell.1 < round.session.engine.board().height()
        {
            round.click(event, cell, &mut self.shell);
        }
    }

    fn slide_along(&mut self, area: Rect, track: Spot, x: i32) {
        let Spot::Track { branch, length } = track else { return };
        let part = (f64::from(x) - f64::from(area.x)) / f64::from((area.width - 1).max(1));
        let moves = (part.clamp(0.0, 1.0) * length as f64).round() as usize;
        self.shell.redraw = true;
        match &mut self.stage {
            Stage::Replay(viewer) => viewer.seek(moves),
            Stage::Game(playing) => {
                playing.round_mut().into_iter().for_each(|round| round.scrub(branch, moves, &mut self.shell))
            }
            Stage::Chooser(_) => {}
        }
    }

    pub(super) fn scroll(&mut self, notches: i32) {
        const MOST_NOTCHES: u32 = 10;
        let (back, on) = match &self.stage {
            _ if !self.shell.panels.is_empty() => (Command::Up, Command::Down),
            Stage::Chooser(_) => (Command::Up, Command::Down),
            Stage::Game(_) if self.round().is_none_or(|round| round.timeline.is_none()) => return,
            _ => (Command::Left, Command::Right),
        };
        for _ in 0..notches.unsigned_abs().min(MOST_NOTCHES) {
            self.command(if notches < 0 { back } else { on }, false);
        }
    }
}
