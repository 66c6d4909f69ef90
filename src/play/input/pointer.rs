//! The mouse, or a finger that stands for it, in menus and on the board.

use std::time::Duration;

use super::fingers::{Point, distance};
use crate::game::{CounterId, Mouse};
use crate::play::event::Button;
use crate::play::keys::Command;
use crate::play::screens::{Action, Context, Page, Playing, Screens};
use crate::play::view::{Carried, Spot, Ui};
use crate::render::Rect;

/// A second click within this time and near the first is part of it.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

type Cell = (usize, usize);

/// What an event is judged by.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub(super) ui: &'a Ui,
    pub(super) screens: &'a Screens,
    pub(super) context: &'a Context,
}

#[derive(Default)]
pub(super) struct PointerState {
    drag: Option<Drag>,
    /// The drag of a button that is still down under the other's.
    covered: Option<Button>,
    /// The cell that the game was last told of with no button down.
    hovered: Option<Cell>,
    /// Where and when something other than the board was last clicked.
    chosen: Option<(Point, Duration)>,
    /// From a press on the board until the end of its drag, or after a click until the next.
    pub(super) carried: Option<Carried>,
}

#[derive(Clone, Copy)]
enum Drag {
    /// `last` is the last cell entered, and `room` is where the board lay, and stays until the end.
    Board {
        from: Point,
        last: Cell,
        has_left: bool,
        room: Rect,
    },
    /// The same, in a game whose buttons each have events of their own. `at` is in cells.
    Button {
        button: Button,
        at: (f64, f64),
        room: Rect,
    },
    Track {
        area: Rect,
        branch: usize,
        length: usize,
    },
}

impl PointerState {
    /// Whether a press here is the second half of a double click on a screen that has gone.
    pub(super) fn is_echo(&self, at: Point, Sight { ui, context, .. }: Sight<'_>) -> bool {
        let is_near = |first| distance(first, at) < f64::from(ui.pressable());
        self.chosen.is_some_and(|(first, time)| is_near(first) && context.now - time < DOUBLE_CLICK)
    }

    pub(super) fn press(&mut self, at: Point, button: Button, sight: Sight<'_>) -> Vec<Action> {
        let Sight { ui, screens, context } = sight;
        let covered = if let Some(Drag::Button { button: held, .. }) = self.drag { Some(held) } else { None };
        self.let_go();
        let Some((area, spot)) = ui.spot_at(at.0, at.1) else { return Vec::new() };
        if spot == Spot::Board {
            let Some((view, round)) = ui.view.zip(screens.round()).filter(|_| !self.is_echo(at, sight)) else {
                return Vec::new();
            };
            let last = view.cell_near(at);
            if round.session.game().dialect.drags_by_button {
                self.drag = Some(Drag::Button { button, at: view.point_near(at), room: view.room });
                self.covered = covered.filter(|&held| held != button);
            } else {
                self.drag = Some(Drag::Board { from: at, last, has_left: false, room: view.room });
                self.carried = Some(Carried { at, cells: 0, moves: round.session.count(CounterId::MOVES) });
            }
            return vec![Action::Click(if button == Button::Left { Mouse::Left } else { Mouse::Right }, last)];
        }
        self.chosen = Some((at, context.now));
        match spot {
            Spot::Command(Command::Action) if screens.playing().is_some_and(closes_by_any_button) => {
                vec![Action::Do(Command::Action)]
            }
            _ if button == Button::Right => vec![Action::Do(Command::Menu)],
            Spot::Item(item) => vec![Action::Select(item), Action::Do(Command::Action)],
            Spot::Turn(item) => vec![Action::Select(item)],
            Spot::Command(command) => vec![Action::Do(command)],
            Spot::OpenMenu if screens.playing().is_none_or(|it| !it.is_waiting()) => vec![Action::Open(Page::Menu)],
            Spot::Track { branch, length } => {
                self.drag = Some(Drag::Track { area, branch, length });
                self.drag(at, sight)
            }
            Spot::Board | Spot::Inert | Spot::OpenMenu => Vec::new(),
        }
    }

    /// The pointer has moved, with or without a button down.
    pub(super) fn drag(&mut self, at: Point, Sight { ui, screens, .. }: Sight<'_>) -> Vec<Action> {
        self.carried.iter_mut().for_each(|carried| carried.at = at);
        match (&mut self.drag, ui.view, ui.spot_at(at.0, at.1)) {
            (Some(Drag::Board { from, last, has_left, .. }), Some(view), _) => {
                let (to, mut first) = (view.cell_near(at), *last);
                if !*has_left {
                    // A stroke sets out the way that it has gone furthest, wherever in its cell it began.
                    let (across, down) = (at.0.abs_diff(from.0), at.1.abs_diff(from.1));
                    let step = |from: usize, to: usize| to.clamp(from.saturating_sub(1), from + 1);
                    first.0 = if across >= down { step(last.0, to.0) } else { last.0 };
                    first.1 = if down >= across { step(last.1, to.1) } else { last.1 };
                    if first == *last || across.max(down) < view.cell as u32 / 2 {
                        return Vec::new();
                    }
                }
                let cells: Vec<Cell> = cells_between(*last, first).chain(cells_between(first, to)).collect();
                (*last, *has_left) = (to, true);
                self.carried.iter_mut().for_each(|carried| carried.cells += cells.len());
                cells.into_iter().map(|cell| Action::Click(Mouse::Drag, cell)).collect()
            }
            (Some(Drag::Button { button, at: from, .. }), Some(view), _) => {
                let (event, to) =
                    (if *button == Button::Left { Mouse::Drag } else { Mouse::RightDrag }, view.point_near(at));
                cells_entered(std::mem::replace(from, to), to).map(|cell| Action::Click(event, cell)).collect()
            }
            (&mut Some(Drag::Track { area, branch, length }), ..) => {
                let part = (f64::from(at.0) - f64::from(area.x)) / f64::from((area.width - 1).max(1));
                vec![Action::Scrub { branch, moves: (part.clamp(0.0, 1.0) * length as f64).round() as usize }]
            }
            (None, _, Some((_, Spot::Board)))
                if screens.round_in_play().is_some_and(|it| it.session.game().prelude.takes(Mouse::Hover)) =>
            {
                let cell = ui.board.and_then(|board| board.cell_at(at.0, at.1));
                let is_new = std::mem::replace(&mut self.hovered, cell) != cell;
                cell.filter(|_| is_new).map(|cell| Action::Click(Mouse::Hover, cell)).into_iter().collect()
            }
            // A pointer that strays over a title screen must not turn the next key into `new game`.
            _ if screens.panels.is_empty() && screens.playing().is_some() => Vec::new(),
            (None, _, Some((_, Spot::Item(item)))) => vec![Action::Select(item)],
            _ => Vec::new(),
        }
    }

    /// A finger names no button.
    pub(super) fn release(&mut self, at: Point, button: Option<Button>, sight: Sight<'_>) -> Vec<Action> {
        let mut actions = if self.room().is_some() { self.drag(at, sight) } else { Vec::new() };
        if let Some(Drag::Button { button: held, at: point, room }) = self.drag {
            // With Ctrl the left button is the right, and Ctrl may have been let go first.
            let covered = self.covered.take();
            let (released, stays) =
                if covered.is_some() && button == covered { (button, Some(held)) } else { (None, covered) };
            self.drag = stays.map(|button| Drag::Button { button, at: point, room });
            let event = if released.unwrap_or(held) == Button::Left { Mouse::Up } else { Mouse::RightUp };
            actions.extend(
                sight.ui.board.and_then(|board| board.cell_at(at.0, at.1)).map(|cell| Action::Click(event, cell)),
            );
        } else if let Some(Drag::Board { last, has_left, .. }) = self.drag.take() {
            actions.push(Action::Click(Mouse::Up, last));
            self.carried.take_if(|_| has_left);
        }
        actions
    }

    pub(super) fn let_go(&mut self) {
        (self.drag, self.covered, self.carried, self.hovered) = (None, None, None, None);
    }

    pub(super) fn room(&self) -> Option<Rect> {
        if let Some(Drag::Board { room, .. } | Drag::Button { room, .. }) = self.drag { Some(room) } else { None }
    }
}

/// Every cell on the way but the first, since a quick pointer skips some.
pub(crate) fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    let between = move |from: usize, to: usize, step: usize| (from * (steps - step) + to * step + steps / 2) / steps;
    (1..=steps).map(move |step| (between(from.0, to.0, step), between(from.1, to.1, step)))
}

/// Each cell that a straight line enters, by steps across or down. Its ends are in cells, and not negative.
fn cells_entered(from: (f64, f64), to: (f64, f64)) -> impl Iterator<Item = Cell> {
    let end = (to.0 as usize, to.1 as usize);
    let next = move |&(x, y): &Cell| {
        // The share of the line after which it leaves a column or a row, and the one that it comes to.
        let leaving = |at: usize, end: usize, from: f64, to: f64| {
            (at != end).then(|| {
                if end > at {
                    ((at as f64 + 1.0 - from) / (to - from), at + 1)
                } else {
                    ((at as f64 - from) / (to - from), at - 1)
                }
            })
        };
        match (leaving(x, end.0, from.0, to.0), leaving(y, end.1, from.1, to.1)) {
            (Some((when, x)), down) if down.is_none_or(|(later, _)| when <= later) => Some((x, y)),
            (_, down) => down.map(|(_, y)| (x, y)),
        }
    };
    std::iter::successors(Some((from.0 as usize, from.1 as usize)), next).skip(1)
}

fn closes_by_any_button(playing: &Playing) -> bool {
    playing.message().is_some() && playing.game().dialect.drags_by_button
}
