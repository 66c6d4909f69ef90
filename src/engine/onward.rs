//! What it takes to carry play from one level's engine to another's.

use super::machine::Machine;
use super::{
    Cause, Engine, Event, Exit, Fault, History, Input, Observer, Options, Outcome, Pace, State, Undo, Variant,
};
use crate::bits::{Baseline, Lanes};
use crate::game::{CounterId, Effect, LineId};

impl Engine {
    /// Before `start`: the level's own `input` is not played, as on entering it a second time.
    pub(crate) fn skip_opening_inputs(&mut self) {
        self.core.opening_inputs.clear();
    }

    /// Before `start`: the value that a writable counter starts with, and that a restart goes back to.
    pub(crate) fn start_with(&mut self, counter: CounterId, value: i32) {
        *self.core.registers.counter(counter) = value;
        let place = counter.index().checked_sub(CounterId::SCORE.index());
        place.and_then(|place| self.core.start.counters.get_mut(place)).into_iter().for_each(|start| *start = value);
    }

    /// After `resume` and before `start`: this is a remembered level as it was left.
    pub(crate) fn revisit(&mut self) {
        self.core.is_revisited = true;
        self.skip_opening_inputs();
    }

    /// What decides restarts, besides the level and the state.
    pub(crate) fn entrance(&self) -> (&[i32], bool) {
        (&self.core.start.counters, self.core.is_revisited)
    }

    /// A new engine that any state of this one fits.
    pub(crate) fn like(&self, options: Options) -> Self {
        let mut engine = Self::new(&self.game, &self.level, &self.seed, options);
        (CounterId::SCORE.index()..)
            .zip(self.entrance().0)
            .for_each(|(id, &value)| engine.start_with(CounterId::new(id), value));
        engine.core.is_revisited = self.core.is_revisited;
        engine
    }

    /// Before the return of this number, from 1: what the lasting counters have become.
    pub(crate) fn bring_back(&mut self, values: impl Iterator<Item = (CounterId, i32)>, number: u32) {
        values.for_each(|(counter, value)| *self.core.registers.counter(counter) = value);
        self.core.registers.in_force.returns = number;
    }

    /// Plays `moves`, and returns whether the last of them, and no other, wins or leads to another level.
    pub(crate) fn finish_with(&mut self, moves: &[Input]) -> bool {
        let is_over = |it: &Self| matches!(it.outcome(), Outcome::Won | Outcome::Left(_));
        moves.iter().all(|&input| !is_over(self) && self.play(input).is_ok()) && self.is_finished()
    }

    /// Whether the level is won, or the last turn has led to another.
    pub(crate) fn is_finished(&self) -> bool {
        matches!(self.outcome(), Outcome::Won | Outcome::Left(Exit::Goto(_) | Exit::Link(_)))
    }

    /// The level's own inputs wait for nothing and can undo each other, whatever the options say.
    #[cold]
    pub(super) fn start_with_inputs(&mut self, observer: Option<&mut dyn Observer>) -> Result<(), Fault> {
        let options = self.core.options;
        self.core.options = Options { pace: Pace::Settled, history: History::Kept, ..options };
        let result = self.serve(Cause::Start, observer);
        self.core.options = options;
        if options.history == History::Handed {
            let mut spare = self.clone();
            let stack: Vec<State> = std::iter::from_fn(|| spare.pop_state()).collect();
            self.core.events.extend(stack.into_iter().rev().map(Event::Saved));
        }
        if options.history != History::Kept {
            self.core.journal.forget_stack();
        }
        result
    }

    /// Under `History::Kept`: goes back to the top of the undo stack in silence, and gives its state.
    pub(crate) fn pop_state(&mut self) -> Option<State> {
        run!(self, None, |machine| machine.pop()).then(|| self.state())
    }

    pub(crate) fn has_undo_stack(&self) -> bool {
        self.core.journal.has_stack()
    }

    /// Answers an `Exit::Undo`, of this engine or of a later level's. It goes back to `state`, if there is one, even
    /// if that is the present position. After `Undo::Trial`, `again` is pending.
    pub(crate) fn finish_undo(&mut self, undo: Undo, state: Option<&State>) {
        self.begin_call();
        run!(self, None, |machine| machine.finish_undo(undo, state));
    }

    /// Before a return or an undo into this level: the generator goes on from where `other` has got to.
    pub(crate) fn take_generator(&mut self, other: &Self) {
        self.core.registers.draws = other.core.registers.draws;
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.core.events)
    }

    /// The line whose command has made the last turn leave.
    pub(crate) fn exit_line(&self) -> Option<LineId> {
        let mut effects = [Effect::Undo, Effect::Goto, Effect::Link, Effect::Quit].into_iter();
        effects.find_map(|effect| Some(self.core.queue.first(effect)?.1))
    }
}
