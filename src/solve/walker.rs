//! Plays every input from a packed state, and packs what comes of each.

use std::sync::Arc;

use super::atoms::{Planes, differences};
use super::key;
use super::model::{Fidelity, Model, RestCheck};
use crate::engine::{Engine, Input, Registers};

/// A sketch is checked for this many states. After that only the replay of its solution judges it.
const SKETCH_TRIAL: u64 = 2048;
/// One in this many states tries a wait that has so far done nothing, in a sketch that has passed its trial.
const WAIT_SAMPLING: u64 = 32;

/// A game with a mouse has an input for each cell, and trying them all could take longer than the whole budget.
const INPUTS_AT_A_TIME: usize = 32;

/// What an input led to.
pub(super) enum Successor<'w> {
    Won,
    /// `changed` holds the atoms in which the state differs from the one before.
    To {
        key: &'w [u32],
        changed: &'w [u32],
    },
}

/// The model may not play as the real game does.
pub(super) struct Unfaithful;

pub(super) struct Walker {
    model: Arc<Model>,
    engine: Engine,
    planes: Planes,
    /// The state that the engine is marked at.
    registers: Registers,
    numbers: Vec<u32>,
    atoms: Vec<u32>,
    /// The state that an input led to.
    next_numbers: Vec<u32>,
    next_atoms: Vec<u32>,
    changed: Vec<u32>,
    key: Vec<u32>,
    expansions: u64,
    waiting_has_mattered: bool,
    pub(super) turns: u64,
    /// Whether an input has made a draw.
    pub(super) drew: bool,
}

impl Walker {
    pub(super) fn new(model: &Arc<Model>) -> Self {
        let mut engine = model.engine.clone();
        engine.mark();
        Self {
            model: Arc::clone(model),
            engine,
            planes: Planes::new(&model.layout),
            registers: model.keyed.origin.clone(),
            numbers: vec![0; model.keyed.len()],
            atoms: Vec::new(),
            next_numbers: vec![0; model.keyed.len()],
            next_atoms: Vec::new(),
            changed: Vec::new(),
            key: Vec::new(),
            expansions: 0,
            waiting_has_mattered: false,
            turns: 0,
            drew: false,
        }
    }

    /// The key of the position where the search begins.
    pub(super) fn origin(model: &Model) -> Vec<u32> {
        let mut key = Vec::new();
        key::pack(&vec![0; model.keyed.len()], &[], &mut key);
        key
    }

    /// Tells `visit` of each input that wins or leads to another state, by its place in `Model::inputs`.
    /// It tries only some, from `first` on, and returns where to go on if any are left.
    pub(super) fn expand(
        &mut self,
        key: &[u32],
        first: usize,
        mut visit: impl FnMut(usize, Successor),
    ) -> Result<Option<usize>, Unfaithful> {
        self.load(key);
        self.expansions += u64::from(first == 0);
        let end = self.model.inputs.len().min(first + INPUTS_AT_A_TIME);
        let on_trust = self.model.fidelity == Fidelity::Sketch && self.expansions > SKETCH_TRIAL;
        let mut some_were_idle = false;
        for place in first..end {
            let input = self.model.inputs[place];
            if self.skips(input, on_trust) {
                continue;
            }
            match self.play(input) {
                Played::Won => visit(place, Successor::Won),
                Played::Lost => {}
                Played::Idle => some_were_idle = true,
                Played::Changed => {
                    self.waiting_has_mattered |= input == Input::Action;
                    self.pack();
                    visit(place, Successor::To { key: &self.key, changed: &self.changed });
                }
            }
        }
        let must_rest = match self.model.rest_check {
            RestCheck::Never => false,
            RestCheck::AfterIdleInput => some_were_idle,
            RestCheck::Always => true,
        };
        if must_rest && !on_trust && self.play(Input::Tick) != Played::Idle {
            return Err(Unfaithful);
        }
        Ok((end < self.model.inputs.len()).then_some(end))
    }

    /// The state after one input, or `None` if the level has ended.
    pub(super) fn follow(&mut self, key: &[u32], input: Input) -> Option<Vec<u32>> {
        self.load(key);
        matches!(self.play(input), Played::Idle | Played::Changed).then(|| {
            self.pack();
            self.key.clone()
        })
    }

    /// The first input that leads from one state to another, or with no other, that wins.
    pub(super) fn input_between(&mut self, from: &[u32], to: Option<&[u32]>) -> Option<Input> {
        self.load(from);
        let model = Arc::clone(&self.model);
        model.inputs.iter().copied().find(|&input| match self.play(input) {
            Played::Won => to.is_none(),
            Played::Changed => {
                self.pack();
                to == Some(&self.key)
            }
            Played::Lost | Played::Idle => false,
        })
    }

    fn skips(&self, input: Input, on_trust: bool) -> bool {
        let model = &self.model;
        match input {
            // A level that starts with its conditions met is won by a turn that does nothing.
            Input::Action if model.action_is_idle => !self.atoms.is_empty() || self.numbers.iter().any(|&n| n != 0),
            Input::Action => {
                on_trust
                    && model.action_only_waits
                    && !self.waiting_has_mattered
                    && !self.expansions.is_multiple_of(WAIT_SAMPLING)
            }
            // Going back to where the search began, or to before it, is giving up.
            Input::Restart => self.registers.checkpoint == model.keyed.origin.checkpoint,
            _ => false,
        }
    }

    fn load(&mut self, key: &[u32]) {
        let model = &*self.model;
        key::unpack(key, &mut self.next_numbers, &mut self.next_atoms);
        differences(&self.atoms, &self.next_atoms, &mut self.changed);
        self.planes.with(&model.layout, &self.next_atoms, |view| {
            let mut last = None;
            for object in self.changed.iter().map(|&atom| model.layout.object_of(atom)) {
                if last.replace(object) != Some(object) {
                    self.engine.put_plane(object, view.plane(object));
                }
            }
        });
        if !self.numbers.is_empty() && self.numbers != self.next_numbers {
            model.keyed.write(&self.next_numbers, &mut self.registers);
            self.engine.set_registers(&self.registers);
            std::mem::swap(&mut self.numbers, &mut self.next_numbers);
        }
        std::mem::swap(&mut self.atoms, &mut self.next_atoms);
        self.engine.mark();
    }

    /// Plays one input, notes what it changed, and takes it back.
    fn play(&mut self, input: Input) -> Played {
        self.turns += 1;
        let draws = self.engine.registers().draws;
        let is_over = self.engine.play(input).is_err() || self.engine.registers().in_force.lost.is_some();
        self.drew |= self.engine.registers().draws != draws;
        let played = match is_over {
            true => Played::Lost,
            false if self.engine.won() => Played::Won,
            false => self.note_changes(),
        };
        self.engine.rewind();
        played
    }

    fn note_changes(&mut self) -> Played {
        let model = &*self.model;
        self.changed.clear();
        self.engine.for_each_change(|object, word, bits| self.changed.extend(model.layout.atoms(object, word, bits)));
        let mut is_idle = self.changed.is_empty();
        if !self.numbers.is_empty() {
            model.keyed.read(self.engine.registers(), (&self.registers, &self.numbers), &mut self.next_numbers);
            is_idle &= self.numbers == self.next_numbers;
        }
        if is_idle { Played::Idle } else { Played::Changed }
    }

    fn pack(&mut self) {
        self.changed.sort_unstable();
        differences(&self.atoms, &self.changed, &mut self.next_atoms);
        self.key.clear();
        key::pack(&self.next_numbers, &self.next_atoms, &mut self.key);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Played {
    Won,
    /// By a loss or a fault.
    Lost,
    Idle,
    Changed,
}
