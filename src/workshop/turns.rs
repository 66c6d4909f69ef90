//! Remembers the turns of play, so that they can be played again under the debugger.

use std::collections::VecDeque;
use std::sync::Arc;

use super::stepper::{Stepper, Wish};
use super::{Screen, Workshop};
use crate::debug::{self, Detail, Subject, Trace};
use crate::engine::{Cause, Engine, History, Input, Options, Pace};
use crate::game::LineId;
use crate::play::{Effect, Event, Turn};

const MOST_KEPT: usize = 500;

pub(super) struct Turns {
    /// Of the level in play, oldest first.
    kept: VecDeque<Turn>,
    /// Its place in `Game::levels`.
    level: Option<usize>,
    /// An engine for that level, made when first needed.
    tracer: Option<Engine>,
    pub(super) breaks: Vec<LineId>,
}

impl Turns {
    pub(super) fn new(breaks: Vec<LineId>) -> Self {
        Self { kept: VecDeque::new(), level: None, tracer: None, breaks }
    }

    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    /// Follows a reload. Breakpoints stay with their rules, wherever those have moved.
    pub(super) fn start_over(&mut self, old: &Subject, new: &Subject, replayed: Vec<Turn>) {
        self.breaks = self.breaks.iter().filter_map(|&line| successor(old, new, line)).collect();
        (self.level, self.tracer) = (None, None);
        self.kept.clear();
        replayed.into_iter().for_each(|turn| self.keep(turn));
    }

    fn keep(&mut self, turn: Turn) {
        if turn.cause == Cause::Start {
            self.kept.clear();
            self.tracer = None;
        }
        // A realtime game left alone would otherwise push out all that matters.
        self.kept.pop_back_if(|last| last.cause == Cause::Input(Input::Tick) && last.before == turn.before);
        if self.kept.len() == MOST_KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back(turn);
    }

    /// Plays a kept turn again. `live` is the player's engine.
    pub(super) fn trace(&mut self, index: usize, live: &Engine) -> Trace {
        let options = Options { pace: Pace::Stepwise, history: History::Off, ..debug::OPTIONS };
        let fits = |tracer: &Engine| Arc::ptr_eq(tracer.game(), live.game()) && tracer.seed() == live.seed();
        let kept = self.tracer.take().filter(fits);
        let tracer =
            self.tracer.insert(kept.unwrap_or_else(|| Engine::new(live.game(), live.level(), live.seed(), options)));
        tracer.load(&self.kept[index].before);
        debug::record(tracer, self.kept[index].cause, None)
    }

    /// The turn of the last input, or else the last turn in which anything happened.
    fn last_of_note(&mut self, live: &Engine) -> Option<usize> {
        let last = self.kept.len().checked_sub(1)?;
        let ends_idle = self.kept[last].cause == Cause::Input(Input::Tick) && self.trace(last, live).is_idle();
        let end = if ends_idle { last.max(1) } else { last + 1 };
        Some(self.kept.range(..end).rposition(|turn| turn.cause != Cause::Again).unwrap_or(0))
    }
}

/// The same rule in a new version: the nearest with the same text, or else the one in its place if it was reworded.
fn successor(old: &Subject, new: &Subject, line: LineId) -> Option<LineId> {
    let (text, count) = (old.rule_text(line), new.game.rules.lines.len());
    let alike = (0..count).map(LineId::new).filter(|&other| new.rule_text(other) == text);
    let in_place = (count == old.game.rules.lines.len()).then_some(line);
    alike.min_by_key(|other| other.index().abs_diff(line.index())).or(in_place)
}

impl Workshop {
    /// Keeps the player's new turns, tells them under `verbose_logging`, and stops at a breakpoint.
    pub(super) fn follow_turns(&mut self) {
        let (fresh, level) = (self.player.take_turns(), self.player.level().map(|(level, _)| level));
        if std::mem::replace(&mut self.turns.level, level).is_some_and(|old| Some(old) != level) {
            self.turns.kept.clear();
            self.turns.tracer = None;
        }
        let mut stop = None;
        let is_news = !fresh.is_empty() && matches!(self.screen, Screen::Play);
        fresh.into_iter().for_each(|turn| self.turns.keep(turn));
        let is_logged = self.game().prelude.verbose_logging;
        if let Some((_, live)) = self.player.level().filter(|_| is_news && (is_logged || !self.turns.breaks.is_empty()))
        {
            let (index, subject) = (self.turns.len() - 1, &self.playing);
            let trace = self.turns.trace(index, live);
            let is_asked = matches!(trace.cause, Cause::Input(input) if input != Input::Tick);
            if is_logged && (is_asked || !trace.is_idle()) {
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
        let (Screen::Step(stepper), Some((_, live))) = (&mut self.screen, self.player.level()) else {
            return self.show(Screen::Play);
        };
        self.redraw = true;
        match stepper.handle(event, ui, &self.turns) {
            Some(Wish::Turn { index, step }) if index < self.turns.len() => {
                stepper.change_turn(index, self.turns.trace(index, live), step);
            }
            Some(Wish::Break(line)) => match self.turns.breaks.iter().position(|&known| known == line) {
                Some(place) => drop(self.turns.breaks.remove(place)),
                None => self.turns.breaks.push(line),
            },
            Some(Wish::Close) => self.show(Screen::Play),
            Some(Wish::Turn { .. }) | None => {}
        }
    }
}
