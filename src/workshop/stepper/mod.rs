//! Steps through a turn, forwards and backwards.

mod view;
mod words;

use std::rc::Rc;

use serde::Deserialize;

pub(crate) use words::Entry;

use super::form::{STEP_KEY, key_of};
use super::turns::Turns;
use crate::debug::{Sheet, Step, Subject, Trace};
use crate::game::LineId;
use crate::play::view::Ui;
use crate::play::{Button, Event, Key, Pointer};

pub(crate) struct Stepper {
    subject: Rc<Subject>,
    /// A place among the kept turns.
    turn: usize,
    pub(crate) trace: Trace,
    /// How many of its steps `sheet` has had. The last of them is on show.
    done: usize,
    sheet: Sheet,
    /// The cell under the pointer.
    pointed: Option<(usize, usize)>,
    /// Whether it is the board alone, with all else left to a page.
    pub(super) is_embedded: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StepAction"))]
pub(crate) enum Action {
    Step(isize),
    /// To the next or the last step that is not this line's.
    Rule(isize),
    GoTo(usize),
    Turn(isize),
    Break,
    Close,
}

/// What the stepper cannot do by itself.
pub(super) enum Request {
    Turn {
        index: usize,
        step: usize,
    },
    /// Set or clear a breakpoint.
    Break(LineId),
    Close,
}

impl Stepper {
    pub(super) fn new(subject: Rc<Subject>, turn: usize, trace: Trace, step: usize) -> Self {
        let mut stepper =
            Self { subject, turn, sheet: trace.start.clone(), trace, done: 0, pointed: None, is_embedded: false };
        stepper.go_to(step);
        stepper
    }

    pub(super) fn change_turn(&mut self, turn: usize, trace: Trace, step: usize) {
        *self = Self {
            pointed: self.pointed,
            is_embedded: self.is_embedded,
            ..Self::new(self.subject.clone(), turn, trace, step)
        };
    }

    /// The turn and the step on show.
    pub(crate) fn position(&self) -> (usize, usize) {
        (self.turn, self.done.saturating_sub(1))
    }

    fn current(&self) -> Option<&Step> {
        self.trace.steps[..self.done].last()
    }

    fn line_of(&self, step: usize) -> Option<LineId> {
        self.trace.steps.get(step)?.line(&self.subject.game)
    }

    /// Past the end is the last step.
    fn go_to(&mut self, step: usize) {
        let (steps, wanted) = (&self.trace.steps, step.saturating_add(1).min(self.trace.steps.len()));
        steps[self.done.min(wanted)..wanted].iter().for_each(|step| self.sheet.apply(step));
        steps[wanted.min(self.done)..self.done].iter().rev().for_each(|step| self.sheet.take_off(step));
        self.done = wanted;
    }

    pub(super) fn handle(&mut self, event: &Event, ui: Ui, turns: &Turns) -> Option<Request> {
        let action = match *event {
            Event::Pointer(pointer, x, y) => {
                let form = self.lay_out(ui, turns);
                self.pointed = form.cell_at(x, y);
                form.action_at(x, y).filter(|_| pointer == Pointer::Down(Button::Left))?
            }
            Event::Wheel(notches) => Action::Step(notches.signum() as isize),
            _ => match key_of(event)?.0 {
                Key::Right | Key::Char(' ') => Action::Step(1),
                Key::Left | Key::Backspace => Action::Step(-1),
                Key::Down => Action::Rule(1),
                Key::Up => Action::Rule(-1),
                Key::PageDown => Action::Turn(1),
                Key::PageUp => Action::Turn(-1),
                Key::Home => Action::GoTo(0),
                Key::End => Action::GoTo(usize::MAX),
                // The key that opened the stepper may still be down.
                _ if matches!(event, Event::Repeat(..)) => return None,
                Key::Char('b') => Action::Break,
                Key::Escape | Key::Enter | STEP_KEY => Action::Close,
                _ => return None,
            },
        };
        self.act(action)
    }

    pub(super) fn act(&mut self, action: Action) -> Option<Request> {
        let (turn, at) = self.position();
        let (target, way) = match action {
            Action::Close => return Some(Request::Close),
            Action::Break => return self.line_of(at).map(Request::Break),
            Action::Turn(way) => return Some(Request::Turn { index: turn.checked_add_signed(way)?, step: 0 }),
            Action::GoTo(step) => (Some(step.min(self.trace.steps.len().checked_sub(1)?)), 0),
            Action::Step(way) => (at.checked_add_signed(way), way),
            Action::Rule(way) => {
                let onwards = std::iter::successors(Some(at), |step| step.checked_add_signed(way));
                let is_other = |&step: &usize| self.line_of(step).is_none() || self.line_of(step) != self.line_of(at);
                (onwards.skip(1).find(is_other), way)
            }
        };
        match target.filter(|&step| step < self.trace.steps.len()) {
            Some(step) => self.go_to(step),
            None => {
                let step = if way < 0 { usize::MAX } else { 0 };
                return Some(Request::Turn { index: turn.checked_add_signed(way)?, step });
            }
        }
        None
    }
}
