//! Joins the stepper to the player.

use super::stepper::{Request, Stepper};
use super::turns::is_move;
use super::{Screen, Workshop};
use crate::debug::{self, Detail};

use crate::play::{Effect, Event};

impl Workshop {
    /// Keeps the player's new turns, tells them under `verbose_logging`, and stops at a breakpoint.
    pub(super) fn follow_turns(&mut self) {
        let (fresh, level) = (self.player.take_turns(), self.player.level().map(|(level, _)| level));
        let mut stop = None;
        let is_news = !fresh.is_empty() && matches!(self.screen, Screen::Play);
        self.turns.follow(level, fresh);
        let is_logged = self.game().prelude.verbose_logging;
        if let Some((_, live)) = self.player.level().filter(|_| is_news && (is_logged || !self.turns.breaks.is_empty()))
        {
            let (index, subject) = (self.turns.len() - 1, &self.playing);
            let trace = self.turns.trace(index, live);
            if is_logged && (is_move(trace.cause) || !trace.is_idle()) {
                let heading = format!("Turn: {}", debug::cause_name(trace.cause));
                let told = debug::tell(subject, &trace, &heading, Detail::Brief);
                self.effects.push(Effect::Warn(told.trim_end().to_owned()));
            }
            let is_break = |step: &debug::Step| self.turns.breaks.iter().any(|&line| step.fires(&subject.game, line));
            stop = trace.steps.iter().position(is_break).map(|step| Stepper::new(subject.clone(), index, trace, step));
        }
        if let Some(stepper) = stop {
            self.show(Screen::Step(Box::new(stepper)));
        }
    }

    pub(super) fn open_stepper(&mut self) {
        match self.stepper_at_last_turn() {
            Some(stepper) => self.show(Screen::Step(Box::new(stepper))),
            None => self.notify("Make a move in a level first. F3 then steps through it."),
        }
    }

    fn stepper_at_last_turn(&mut self) -> Option<Stepper> {
        let (_, live) = self.player.level()?;
        let index = self.turns.last_of_note(live)?;
        let trace = Some(self.turns.trace(index, live)).filter(|trace| index > 0 || !trace.steps.is_empty())?;
        Some(Stepper::new(self.playing.clone(), index, trace, 0))
    }

    /// After a reload, shows the same turn under the new rules.
    pub(super) fn refresh_stepper(&mut self) {
        let Screen::Step(old) = &self.screen else { return };
        let (turn, step) = old.position();
        match self.player.level().filter(|_| turn < self.turns.len()) {
            Some((_, live)) => {
                let stepper = Stepper::new(self.playing.clone(), turn, self.turns.trace(turn, live), step);
                self.show(Screen::Step(Box::new(stepper)));
            }
            None => self.show(Screen::Play),
        }
    }

    pub(super) fn handle_in_stepper(&mut self, event: &Event) {
        let ui = self.blank_ui();
        let request =
            if let Screen::Step(stepper) = &mut self.screen { stepper.handle(event, ui, &self.turns) } else { None };
        self.serve_stepper(request);
    }

    pub(super) fn serve_stepper(&mut self, request: Option<Request>) {
        let (Screen::Step(stepper), Some((_, live))) = (&mut self.screen, self.player.level()) else {
            return self.show(Screen::Play);
        };
        self.redraw = true;
        match request {
            Some(Request::Turn { index, step }) if index < self.turns.len() => {
                stepper.change_turn(index, self.turns.trace(index, live), step);
            }
            Some(Request::Break(line)) => match self.turns.breaks.iter().position(|&known| known == line) {
                Some(place) => drop(self.turns.breaks.remove(place)),
                None => self.turns.breaks.push(line),
            },
            Some(Request::Close) => self.show(Screen::Play),
            Some(Request::Turn { .. }) | None => {}
        }
    }
}
