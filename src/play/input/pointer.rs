//! The mouse, in menus and on the board.

use std::time::Duration;

use crate::game::Mouse;
use crate::play::event::{Button, Pointer};
use crate::play::keys::Command;
use crate::play::screens::{Action, Page, Screens};
use crate::play::view::{Spot, Ui};
use crate::render::Rect;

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
    Track {
        area: Rect,
        branch: usize,
        length: usize,
    },
}

impl PointerState {
    pub(super) fn follow(
        &mut self,
        pointer: Pointer,
        (x, y): (i32, i32),
        ui: &Ui,
        screens: &Screens,
        now: Duration,
    ) -> Vec<Action> {
        self.fades_at = Some(now + BUTTON_STAYS);
        let (cell, spot) = (ui.board.and_then(|board| board.cell_at(x, y)), ui.spot_at(x, y));
        match (pointer, self.drag, spot) {
            (Pointer::Down(button), _, Some((_, Spot::Board))) => {
                self.drag = cell.map(Drag::Board);
                let event = if button == Button::Left { Mouse::Left } else { Mouse::Right };
                cell.map(|cell| Action::Click(event, cell)).into_iter().collect()
            }
            (Pointer::Down(Button::Right), _, Some(_)) => vec![Action::Do(Command::Menu)],
            (Pointer::Down(_), _, Some((area, spot))) => match spot {
                Spot::Item(item) => vec![Action::Select(item), Action::Do(Command::Action)],
                Spot::Turn(item) => vec![Action::Select(item)],
                Spot::Command(command) => vec![Action::Do(command)],
                Spot::OpenMenu if screens.playing().is_none_or(|it| !it.is_waiting()) => vec![Action::Open(Page::Menu)],
                Spot::Track { branch, length } => {
                    self.drag = Some(Drag::Track { area, branch, length });
                    self.follow(Pointer::Moved, (x, y), ui, screens, now)
                }
                Spot::Board | Spot::Inert | Spot::OpenMenu => Vec::new(),
            },
            (Pointer::Up(_), ..) => match self.drag.take() {
                Some(Drag::Board(last)) => vec![Action::Click(Mouse::Up, cell.unwrap_or(last))],
                _ => Vec::new(),
            },
            (Pointer::Moved, Some(Drag::Board(last)), _) => {
                self.drag = Some(Drag::Board(cell.unwrap_or(last)));
                cells_between(last, cell.unwrap_or(last)).map(|cell| Action::Click(Mouse::Drag, cell)).collect()
            }
            (Pointer::Moved, Some(Drag::Track { area, branch, length }), _) => {
                let part = (f64::from(x) - f64::from(area.x)) / f64::from((area.width - 1).max(1));
                vec![Action::Scrub { branch, moves: (part.clamp(0.0, 1.0) * length as f64).round() as usize }]
            }
            // A pointer that strays over a title screen must not turn the next key into `new game`.
            (Pointer::Moved, None, _) if screens.panels.is_empty() && screens.playing().is_some() => Vec::new(),
            (Pointer::Moved, None, Some((_, Spot::Item(item)))) => vec![Action::Select(item)],
            _ => Vec::new(),
        }
    }
}

/// Every cell on the way but the first, since a quick pointer skips some.
pub(crate) fn cells_between(from: (usize, usize), to: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    let between = move |from: usize, to: usize, step: usize| (from * (steps - step) + to * step + steps / 2) / steps;
    (1..=steps).map(move |step| (between(from.0, to.0, step), between(from.1, to.1, step)))
}
