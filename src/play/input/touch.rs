//! What a finger's stroke means: the mouse, a direction, a turn of the page or a tap. And what a pinch does.

use std::time::Duration;

use super::fingers::{Gesture, Point, distance};
use super::pointer::{PointerState, Sight};
use crate::game::Mouse;
use crate::play::event::Button;
use crate::play::keys::Command;
use crate::play::screens::{Action, Stage, takes_drags};
use crate::play::view::{Spot, Zoom};

/// How far a swipe goes for its first move, and for each after it, in widths of a finger: a flick across a phone must
/// stay one move, and a slow drag must walk.
const STRIDES: (f64, f64) = (0.5, 1.3);
/// The time in which a swipe makes no second move.
const FLICK: Duration = Duration::from_millis(220);
/// In widths of a finger.
const LARGEST_CELL: f32 = 2.5;

#[derive(Default)]
pub(super) struct TouchState {
    stroke: Option<Stroke>,
    /// As the pinch began: how far apart its fingers were, and the zoom.
    pinch: Option<(f64, Zoom)>,
    pub(super) zoom: Option<Zoom>,
}

#[derive(Clone, Copy)]
enum Stroke {
    Mouse,
    /// From where it came down, or from its last move and the time of that.
    Swipe {
        from: Point,
        moved_at: Option<Duration>,
        button: Button,
    },
}

impl TouchState {
    pub(super) fn follow(&mut self, gesture: Gesture, pointer: &mut PointerState, sight: Sight<'_>) -> Vec<Action> {
        let game = sight.screens.round_in_play().map(|round| round.session.game());
        match (gesture, self.stroke) {
            (Gesture::Begin(at, button), _) => match sight.ui.spot_at(at.0, at.1) {
                Some((_, Spot::Board)) if game.is_some_and(|game| takes_drags(game)) => {
                    self.stroke = Some(Stroke::Mouse);
                    [vec![Action::BeginStroke], pointer.press(at, button, sight)].concat()
                }
                Some((_, Spot::Track { .. })) => {
                    self.stroke = Some(Stroke::Mouse);
                    pointer.press(at, Button::Left, sight)
                }
                _ => {
                    self.stroke = Some(Stroke::Swipe { from: at, moved_at: None, button });
                    Vec::new()
                }
            },
            (Gesture::Move(at), Some(Stroke::Mouse)) => pointer.drag(at, sight),
            (Gesture::Move(at), _) => self.swipe(at, sight),
            (Gesture::End(at), stroke) => {
                self.stroke = None;
                match stroke {
                    Some(Stroke::Swipe { from, moved_at: None, button }) => tap(from, button, pointer, sight),
                    _ => pointer.release(at, None, sight),
                }
            }
            (Gesture::Cancel, stroke) => {
                self.stroke = None;
                pointer.let_go();
                let has_begun = matches!(stroke, Some(Stroke::Mouse | Stroke::Swipe { moved_at: Some(_), .. }));
                has_begun.then_some(Action::CancelStroke).into_iter().collect()
            }
            (Gesture::BeginPinch([one, other]), _) => {
                let zoom = sight.ui.view.zip(sight.screens.round()).map(|(view, round)| {
                    let (at, cell) = (middle([one, other]), view.cell as f32);
                    let held = ((at.0 - view.whole.x) as f32 / cell, (at.1 - view.whole.y) as f32 / cell);
                    Zoom { level: round.level(), factor: cell / view.fitted as f32, anchor: Some((held, at)) }
                });
                self.pinch = zoom.filter(|_| sight.screens.panels.is_empty()).map(|it| (distance(one, other), it));
                Vec::new()
            }
            (Gesture::Pinch(pair), _) => {
                if let Some(((apart, start), view)) = self.pinch.zip(sight.ui.view) {
                    let most = (LARGEST_CELL * sight.context.finger() as f32 / view.fitted as f32).max(1.0);
                    let factor = (start.factor * (distance(pair[0], pair[1]) / apart.max(1.0)) as f32).clamp(1.0, most);
                    self.zoom = Some(Zoom { factor, anchor: start.anchor.map(|it| (it.0, middle(pair))), ..start });
                }
                Vec::new()
            }
        }
    }

    fn swipe(&mut self, to: Point, Sight { ui, screens, context }: Sight<'_>) -> Vec<Action> {
        let Some(Stroke::Swipe { from, moved_at, .. }) = &mut self.stroke else { return Vec::new() };
        let (start, is_first) = (*from, moved_at.is_none());
        // The rest of a flick counts for nothing, however far it goes.
        if moved_at.is_some_and(|at| context.now - at < FLICK) {
            *from = to;
        }
        if distance(*from, to) < f64::from(context.finger()) * if is_first { STRIDES.0 } else { STRIDES.1 } {
            return Vec::new();
        }
        (*from, *moved_at) = (to, Some(context.now));
        let command = match to.0.abs_diff(start.0) > to.1.abs_diff(start.1) {
            true if to.0 < start.0 => Command::Left,
            true => Command::Right,
            false if to.1 < start.1 => Command::Up,
            false => Command::Down,
        };
        if !screens.panels.is_empty() || matches!(screens.stage, Stage::Chooser(_)) {
            let item = if matches!(command, Command::Left | Command::Up) { ui.pages.1 } else { ui.pages.0 };
            return item.filter(|_| is_first).map(Action::Select).into_iter().collect();
        }
        // A board that is zoomed now follows the player.
        self.zoom.iter_mut().for_each(|zoom| zoom.anchor = None);
        is_first.then_some(Action::BeginStroke).into_iter().chain([Action::Do(command)]).collect()
    }

    pub(super) fn is_pointing(&self) -> bool {
        matches!(self.stroke, Some(Stroke::Mouse))
    }
}

fn middle([one, other]: [Point; 2]) -> Point {
    (one.0.midpoint(other.0), one.1.midpoint(other.1))
}

fn tap(at: Point, button: Button, pointer: &mut PointerState, sight: Sight<'_>) -> Vec<Action> {
    let is_bare = matches!(sight.ui.spot_at(at.0, at.1), None | Some((_, Spot::Board)));
    let prelude = sight.screens.round_in_play().filter(|_| is_bare).map(|round| &round.session.game().prelude);
    if prelude.is_some_and(|it| button == Button::Left && !it.takes(Mouse::Left)) {
        return (!pointer.is_echo(at, sight)).then_some(Action::Do(Command::Action)).into_iter().collect();
    }
    [pointer.press(at, if is_bare { button } else { Button::Left }, sight), pointer.release(at, None, sight)].concat()
}
