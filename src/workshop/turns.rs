//! Remembers the turns of play, so that they can be played again under the debugger.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::debug::{self, Inquiry, Subject, Trace, Usage};
use crate::engine::{Cause, Engine, History, Input, Options, Pace};
use crate::game::LineId;
use crate::play::Turn;

const MOST_KEPT: usize = 500;

/// When a rule last did something, since the level or the script changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Firing {
    Never,
    Earlier,
    SinceLastMove,
}

pub(super) struct Turns {
    /// Of the level in play, oldest first.
    kept: VecDeque<Turn>,
    /// Its place in `Game::levels`.
    level: Option<usize>,
    /// An engine for that level, made when first needed.
    tracer: Option<Engine>,
    pub(super) breaks: Vec<LineId>,
    /// How many of the last of `kept` are not yet in `firings`.
    unseen: usize,
    /// By `LineId`.
    firings: Vec<Firing>,
}

impl Turns {
    pub(super) fn new(breaks: Vec<LineId>) -> Self {
        Self { kept: VecDeque::new(), level: None, tracer: None, breaks, unseen: 0, firings: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    /// Follows a reload. Breakpoints stay with their rules, wherever those have moved.
    pub(super) fn start_over(&mut self, old: &Subject, new: &Subject, replayed: Vec<Turn>) {
        self.breaks = self.breaks.iter().filter_map(|&line| successor(old, new, line)).collect();
        (self.level, self.tracer) = (None, None);
        self.kept.clear();
        self.firings.clear();
        replayed.into_iter().for_each(|turn| self.keep(turn));
    }

    /// Forgets the turns of another level.
    pub(super) fn follow(&mut self, level: Option<usize>, fresh: Vec<Turn>) {
        if std::mem::replace(&mut self.level, level).is_some_and(|old| Some(old) != level) {
            self.kept.clear();
            self.tracer = None;
        }
        fresh.into_iter().for_each(|turn| self.keep(turn));
    }

    fn keep(&mut self, turn: Turn) {
        if turn.cause == Cause::Start {
            self.kept.clear();
            self.firings.clear();
            self.tracer = None;
        }
        // A realtime game left alone would otherwise push out all that matters.
        let idle = self.kept.pop_back_if(|last| last.cause == Cause::Input(Input::Tick) && last.before == turn.before);
        self.unseen = self.unseen.saturating_sub(usize::from(idle.is_some())) + 1;
        if self.kept.len() == MOST_KEPT {
            // However many ticks follow the last move, it stays.
            self.kept.remove(usize::from(self.last_move() == Some(0)));
        }
        self.kept.push_back(turn);
    }

    /// An engine as it was before a kept turn. `live` is the player's.
    fn before(&mut self, index: usize, live: &Engine) -> &mut Engine {
        let options = Options { pace: Pace::Stepwise, history: History::Off, ..debug::OPTIONS };
        let fits = |tracer: &Engine| {
            Arc::ptr_eq(tracer.game(), live.game())
                && tracer.seed() == live.seed()
                && tracer.entrance() == live.entrance()
        };
        let kept = self.tracer.take().filter(fits);
        let tracer = self.tracer.insert(kept.unwrap_or_else(|| live.like(options)));
        tracer.load(&self.kept[index].before);
        tracer
    }

    /// Plays a kept turn again.
    pub(super) fn trace(&mut self, index: usize, live: &Engine) -> Trace {
        let cause = self.kept[index].cause;
        debug::record(self.before(index, live), cause, None)
    }

    /// Plays again the turns that have come since it was last asked.
    pub(super) fn firings(&mut self, live: &Engine) -> &[Firing] {
        self.firings.resize(live.game().rules.lines.len(), Firing::Never);
        for index in self.kept.len().saturating_sub(std::mem::take(&mut self.unseen))..self.kept.len() {
            let (cause, mut usage) = (self.kept[index].cause, Usage::new(live.game()));
            // A fault has been reported already, and what fired before it is what the designer wants to see.
            self.before(index, live).observe(cause, &mut usage).ok();
            for (firing, acted) in self.firings.iter_mut().zip(usage.acted) {
                if acted {
                    *firing = Firing::SinceLastMove;
                } else if is_move(cause) && *firing == Firing::SinceLastMove {
                    *firing = Firing::Earlier;
                }
            }
        }
        &self.firings
    }

    /// What `pzl debug --why` says of a line, for the move that the kept turn `last` is part of.
    pub(super) fn why(&mut self, subject: &Subject, line: u32, last: usize, live: &Engine) -> Result<String, String> {
        let mut inquiry = Inquiry::new(subject, line)?;
        let mut engine = live.like(Options { history: History::Off, ..debug::OPTIONS });
        let first = usize::from(self.kept.front().is_some_and(|turn| turn.cause != Cause::Start));
        let moves = self.kept.iter().take(last + 1).filter(|turn| turn.cause != Cause::Again);
        for (number, turn) in (first..).zip(moves) {
            engine.load(&turn.before);
            inquiry.hear(number, debug::record(&mut engine, turn.cause, inquiry.focus()));
        }
        Ok(inquiry.answer(&engine))
    }

    fn last_move(&self) -> Option<usize> {
        self.kept.iter().rposition(|turn| is_move(turn.cause))
    }

    /// The turn of the player's last move, or else the last turn in which anything happened.
    pub(super) fn last_of_note(&mut self, live: &Engine) -> Option<usize> {
        if let Some(last) = self.last_move() {
            return Some(last);
        }
        let last = self.kept.len().checked_sub(1)?;
        let ends_idle = self.kept[last].cause == Cause::Input(Input::Tick) && self.trace(last, live).is_idle();
        let end = if ends_idle { last.max(1) } else { last + 1 };
        Some(self.kept.range(..end).rposition(|turn| turn.cause != Cause::Again).unwrap_or(0))
    }
}

pub(super) fn is_move(cause: Cause) -> bool {
    matches!(cause, Cause::Input(input) if input != Input::Tick)
}

/// The same rule in a new version: the nearest with the same text, or else the one in its place if it was reworded.
fn successor(old: &Subject, new: &Subject, line: LineId) -> Option<LineId> {
    let (text, count) = (old.rule_text(line), new.game.rules.lines.len());
    let alike = (0..count).map(LineId::new).filter(|&other| new.rule_text(other) == text);
    let in_place = (count == old.game.rules.lines.len()).then_some(line);
    alike.min_by_key(|other| other.index().abs_diff(line.index())).or(in_place)
}
