//! One environment: an engine, and the episode that it is in.

use std::ops::Range;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::observation::Shape;
use super::task::Task;
use crate::engine::{Engine, Exit, Fault, Input, Outcome, View};
use crate::source::limits;

const STEP_COST: f32 = 0.01;

/// What all the episodes of a batch go by.
pub(crate) struct Rules {
    pub(crate) tasks: Vec<Task>,
    /// By game: its places in `tasks`, and its inputs by action.
    pub(crate) games: Vec<(Range<usize>, Vec<Input>)>,
    pub(crate) shape: Shape,
    pub(crate) max_steps: u32,
    pub(crate) rewards_distance: bool,
}

/// What one step gave.
#[derive(Default)]
pub(crate) struct Outcomes {
    pub(crate) reward: f32,
    pub(crate) won: bool,
    pub(crate) terminated: bool,
    pub(crate) truncated: bool,
}

pub(crate) struct Episode {
    pub(crate) game: usize,
    /// A place in `Rules::tasks`.
    pub(crate) task: usize,
    pub(crate) engine: Engine,
    /// What has ended the episode, if the rules ran away.
    pub(crate) fault: Option<Box<Fault>>,
    /// Draws each episode's level and seed.
    random: Rng,
    steps: u32,
    distance: i64,
    view: View,
    is_over: bool,
}

/// An episode as plain data.
#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    task: usize,
    seed: String,
    /// The undo stack from its bottom, and then the present state.
    states: Vec<String>,
    random: u64,
    steps: u32,
    is_over: bool,
}

impl Episode {
    /// It needs a `reset`.
    pub(crate) fn new(rules: &Rules, game: usize) -> Self {
        let (task, random) = (rules.games[game].0.start, Rng::with_seed(0));
        let engine = rules.tasks[task].engine.clone();
        Self { game, task, engine, fault: None, random, steps: 0, distance: 0, view: View::default(), is_over: true }
    }

    pub(crate) fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    /// `out` is the observation, as the last call left it.
    pub(crate) fn reset(&mut self, rules: &Rules, out: &mut [u8]) {
        let index = self.random.usize(rules.games[self.game].0.clone());
        let task = &rules.tasks[index];
        let start = task.start.as_ref().filter(|_| index == self.task && self.view != View::default());
        match start {
            Some(state) => self.engine.load(state),
            None => self.engine = task.engine.clone(),
        }
        if task.draws {
            self.engine.reseed(&self.random.u32(..).to_string());
        }
        (self.task, self.steps, self.is_over) = (index, 0, false);
        self.fault = if start.is_none() {
            self.engine.start().and_then(|()| self.decline_undos()).err().map(Box::new)
        } else {
            None
        };
        self.observe(rules, start.is_some(), out);
    }

    /// The step after the last of an episode starts the next.
    #[inline]
    pub(crate) fn step(&mut self, rules: &Rules, action: usize, out: &mut [u8]) -> Outcomes {
        if self.is_over {
            self.reset(rules, out);
            return Outcomes::default();
        }
        let distance = self.distance;
        if let Some(input) = self.input(rules, action).filter(|_| !self.has_ended()) {
            let played = self.engine.play(input).and_then(|()| self.decline_undos());
            if let Err(fault) = played {
                self.fault = Some(Box::new(fault));
            }
            if self.engine.changed() || !rules.tasks[self.task].has_marks || self.fault.is_some() {
                self.observe(rules, true, out);
            }
        }
        self.steps = self.steps.saturating_add(1);
        let (won, terminated) = (self.engine.won(), self.has_ended());
        let truncated = !terminated && self.steps == rules.max_steps;
        self.is_over = terminated | truncated;
        Outcomes { reward: (i64::from(won) + distance - self.distance) as f32 - STEP_COST, won, terminated, truncated }
    }

    /// A level can end as it starts, and then its first step says so.
    #[inline(always)]
    fn has_ended(&self) -> bool {
        self.fault.is_some() || self.engine.outcome() != Outcome::On
    }

    /// A rule cannot undo into an earlier level, since there is none.
    #[inline(always)]
    fn decline_undos(&mut self) -> Result<(), Fault> {
        for _ in 0..limits::ENTRIES_PER_INPUT {
            let Outcome::Left(Exit::Undo(undo)) = self.engine.outcome() else { return Ok(()) };
            self.engine.finish_undo(undo, None);
            self.engine.again()?;
        }
        Err(Fault::endless_journey(None))
    }

    /// `None` for an action that only another game of the batch has, or one that points at padding.
    #[inline(always)]
    fn input(&self, rules: &Rules, action: usize) -> Option<Input> {
        match *rules.games[self.game].1.get(action)? {
            Input::Mouse(event, x, y) => (usize::from(x) < self.view.width && usize::from(y) < self.view.height)
                .then(|| Input::Mouse(event, x + self.view.x as u16, y + self.view.y as u16)),
            input => Some(input),
        }
    }

    /// Brings the observation and the distance up to date. `since_mark` says that both were right at the engine's mark.
    #[inline]
    fn observe(&mut self, rules: &Rules, since_mark: bool, out: &mut [u8]) {
        let (task, engine) = (&rules.tasks[self.task], &self.engine);
        let view = if since_mark && !task.has_camera { self.view } else { engine.view() };
        let mut may_be_nearer = !(since_mark && task.has_marks && view == self.view);
        if may_be_nearer {
            self.view = view;
            rules.shape.draw(engine, view, out);
        } else {
            let width = engine.board().width();
            engine.for_each_change(|object, word, bits| {
                rules.shape.flip(width, view, (object.index(), word, bits), out);
                may_be_nearer |= task.distance.depends_on(object);
            });
        }
        if may_be_nearer && rules.rewards_distance {
            self.distance = task.distance.of(engine);
        }
        if task.has_marks {
            self.engine.mark_board();
        }
    }

    pub(crate) fn save(&self) -> Saved {
        let (mut spare, &Self { task, steps, is_over, .. }) = (self.engine.clone(), self);
        let stack = std::iter::from_fn(|| spare.pop_state());
        let mut states: Vec<_> =
            [self.engine.state()].into_iter().chain(stack).map(|it| self.engine.state_to_text(&it)).collect();
        states.reverse();
        Saved { task, seed: self.engine.seed().into(), states, random: self.random.get_seed(), steps, is_over }
    }

    /// `None`, with the episode unchanged, if `saved` is of another batch.
    pub(crate) fn restored(&self, rules: &Rules, saved: &Saved) -> Option<Self> {
        let &Saved { task, random, steps, is_over, .. } = saved;
        rules.games[self.game].0.contains(&task).then_some(())?;
        let mut engine = rules.tasks[task].engine.clone();
        engine.reseed(&saved.seed);
        let states: Vec<_> = saved.states.iter().map(|text| engine.state_from_text(text)).collect::<Option<_>>()?;
        let (present, stack) = states.split_last()?;
        engine.load_with_stack(stack, present);
        Some(Self { task, engine, fault: None, random: Rng::with_seed(random), steps, is_over, ..*self })
    }

    /// Writes the whole observation anew.
    pub(crate) fn show(&mut self, rules: &Rules, out: &mut [u8]) {
        self.observe(rules, false, out);
    }
}
