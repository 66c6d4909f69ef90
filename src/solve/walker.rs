//! Plays every input from a packed state, and packs what comes of each.

use std::sync::Arc;

use super::atoms::{Planes, View, differences};
use super::inputs::{Hand, Viewport};
use super::key;
use super::model::{Fidelity, Model, RestCheck};
use super::novelty::mix_wide;
use crate::engine::{Engine, Exit, Input, Outcome, Registers};
use crate::game::{ObjectId, Objects};

/// A sketch is checked for this many states. After that only the replay of its solution judges it.
const SKETCH_TRIAL: u64 = 256;
/// One in this many states tries a wait that has so far done nothing, in a sketch that has passed its trial.
const WAIT_SAMPLING: u64 = 32;

/// A game with a mouse has an input for each cell, and trying them all could take longer than the whole budget.
pub(super) const INPUTS_AT_A_TIME: usize = 32;

/// What an input led to.
pub(super) enum Successor<'w> {
    Won,
    /// `changed` holds the atoms in which the state differs from the one before.
    To {
        key: &'w [u32],
        changed: &'w [u32],
        numbers: &'w [u32],
        atoms: &'w [u32],
    },
}

/// The model may not play as the real game does.
pub(super) struct Unfaithful;

pub(super) struct Walker {
    model: Arc<Model>,
    engine: Engine,
    /// The state that the engine is marked at.
    planes: Planes,
    registers: Registers,
    numbers: Vec<u32>,
    atoms: Vec<u32>,
    /// The state that an input led to.
    next_numbers: Vec<u32>,
    next_atoms: Vec<u32>,
    changed: Vec<u32>,
    key: Vec<u32>,
    /// The spot of the state that the engine is marked at, once `step` has put the player there.
    spot: Option<u32>,
    expansions: u64,
    waiting_has_mattered: bool,
    pub(super) turns: u64,
    /// Whether an input has made a draw.
    pub(super) drew: bool,
    /// Whether an input has left the level by a way that may be its goal.
    pub(super) left: bool,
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
            spot: None,
            expansions: 0,
            waiting_has_mattered: false,
            turns: 0,
            drew: false,
            left: false,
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
        let (mut some_were_idle, mut is_at_rest) = (false, false);
        for place in first..end {
            if self.skips(place) {
                continue;
            }
            match self.play(self.input(place)) {
                Step::Won => visit(place, Successor::Won),
                Step::Lost => {}
                Step::Idle => {
                    (some_were_idle, is_at_rest) = (true, is_at_rest || self.model.is_wait(self.input(place)))
                }
                Step::Changed | Step::Walked(_) => visit(place, self.successor()),
            }
        }
        if !is_at_rest {
            self.check_rest(some_were_idle)?;
        }
        Ok((end < self.model.inputs.len()).then_some(end))
    }

    pub(super) fn inputs(&self) -> usize {
        self.model.inputs.len()
    }

    pub(super) fn input(&self, place: usize) -> Input {
        self.model.inputs[place]
    }

    pub(super) fn count_expansion(&mut self) {
        self.expansions += 1;
    }

    fn is_on_trust(&self) -> bool {
        self.model.fidelity == Fidelity::Sketch && self.expansions > SKETCH_TRIAL
    }

    /// Makes sure, if the model needs it, that the loaded state is at rest.
    pub(super) fn check_rest(&mut self, some_input_was_idle: bool) -> Result<(), Unfaithful> {
        let must_rest = match self.model.rest_check {
            RestCheck::Never => false,
            RestCheck::AfterIdleInput => some_input_was_idle,
            RestCheck::Always => true,
        };
        if must_rest && !self.is_on_trust() && self.play(Input::Tick) != Step::Idle { Err(Unfaithful) } else { Ok(()) }
    }

    /// The loaded state's world, by its hash, and its spot. `None` unless it has one player.
    pub(super) fn place(&self) -> Option<(u64, u32)> {
        self.model.layout.place(&self.numbers, &self.atoms)
    }

    /// Whether the cell holds something on the player's layer that may not stay there.
    #[inline]
    pub(super) fn has_obstacle(&self, cell: usize) -> bool {
        let board = self.engine.board();
        cell < board.width() * board.height()
            && self.model.guide.obstacles.iter().any(|&object| board.has(object, cell))
    }

    pub(super) fn spot(&self) -> Option<u32> {
        self.model.layout.spot(&self.atoms)
    }

    pub(super) fn view(&self) -> View<'_> {
        self.planes.view(&self.model.layout)
    }

    /// Appends `Walks::map` of the loaded world. The player is then off the board, until the next `step`.
    pub(super) fn map_walks(&mut self, player: ObjectId, planes: &mut Vec<u64>) {
        self.model.layout.with_spots(&self.atoms, &[], &mut self.next_atoms);
        self.load_atoms();
        self.engine.mark();
        (self.spot, self.turns) = (None, self.turns + 2);
        let draws = self.engine.registers().draws;
        let is_idle =
            self.engine.play(Input::Tick).is_ok() && self.engine.was_idle() && self.engine.registers().draws == draws;
        let unsteady: Objects = self.engine.written().collect();
        self.engine.rewind();
        self.model
            .guide
            .walks
            .iter()
            .for_each(|walks| walks.map(player, &self.view(), is_idle.then_some(&unsteady), planes));
    }

    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    pub(super) fn world_atoms(&self) -> &[u32] {
        self.model.layout.world(&self.atoms)
    }

    /// A hash of which objects the loaded state has, and of how many things are not yet as they must be.
    pub(super) fn season(&mut self) -> u64 {
        let Model { guide, layout, .. } = &*self.model;
        let unmet = guide.unmet_but_for_player(&self.planes.view(layout));
        let things = self.engine.board().present().filter(|it| !self.engine.game().player.objects.contains(it));
        things.fold(mix_wide(unmet.into()), |hash, object| mix_wide(hash ^ object.index() as u64))
    }

    /// Puts the player of the loaded world at `spot`.
    #[inline]
    pub(super) fn stand(&mut self, spot: u32) {
        if self.spot != Some(spot) {
            self.model.layout.with_spots(&self.atoms, &[spot], &mut self.next_atoms);
            if self.atoms != self.next_atoms {
                self.load_atoms();
                self.engine.mark();
            }
            self.spot = Some(spot);
        }
    }

    /// Plays an input in the loaded world, with the player at `spot`.
    #[inline]
    pub(super) fn step(&mut self, spot: u32, place: usize) -> Step {
        self.stand(spot);
        match (self.play(self.input(place)), &self.changed[..]) {
            (Step::Changed, &[a, b])
                if a.max(b) < self.model.layout.first_of_world
                    && (a == spot || b == spot)
                    && (self.numbers.is_empty() || self.numbers == self.next_numbers) =>
            {
                Step::Walked(a ^ b ^ spot)
            }
            (step, _) => step,
        }
    }

    /// The state that the last input led to.
    #[inline]
    pub(super) fn successor(&mut self) -> Successor<'_> {
        self.pack();
        Successor::To { key: &self.key, changed: &self.changed, numbers: &self.next_numbers, atoms: &self.next_atoms }
    }

    /// The state after one input, or `None` if the level has ended.
    pub(super) fn follow(&mut self, key: &[u32], input: Input) -> Option<Vec<u32>> {
        self.load(key);
        matches!(self.play(input), Step::Idle | Step::Changed).then(|| {
            self.pack();
            self.key.clone()
        })
    }

    /// The first input that leads from one state to another, or with no other, that wins.
    pub(super) fn input_between(&mut self, from: &[u32], to: Option<&[u32]>) -> Option<Input> {
        self.load(from);
        let allowed: Vec<Input> = (0..self.inputs()).filter(|&it| !self.forbids(it)).map(|it| self.input(it)).collect();
        allowed.into_iter().find(|&input| match self.play(input) {
            Step::Won => to.is_none(),
            Step::Changed => {
                self.pack();
                to == Some(&self.key)
            }
            Step::Lost | Step::Idle | Step::Walked(_) => false,
        })
    }

    /// Whether an input is not worth playing in the loaded state.
    #[inline]
    pub(super) fn skips(&self, place: usize) -> bool {
        let model = &self.model;
        match model.inputs[place] {
            // A level that starts with its conditions met is won by a turn that does nothing.
            Input::Action if model.action_is_idle => !self.atoms.is_empty() || self.numbers.iter().any(|&n| n != 0),
            Input::Action => {
                self.is_on_trust()
                    && model.action_only_waits
                    && !self.waiting_has_mattered
                    && !self.expansions.is_multiple_of(WAIT_SAMPLING)
            }
            _ => self.forbids(place),
        }
    }

    /// Whether an input cannot be part of a solution, in the loaded state.
    #[inline]
    pub(super) fn forbids(&self, place: usize) -> bool {
        let model = &self.model;
        match model.inputs[place] {
            // Going back to where the search began, or to before it, is giving up.
            Input::Restart => {
                self.registers.checkpoint == model.keyed.origin.checkpoint || self.engine.settings().norestart
            }
            Input::Tick => self.engine.settings().realtime_interval.is_none(),
            input @ Input::Mouse(..) => self.hand_after(input).is_none(),
            _ => false,
        }
    }

    fn hand_after(&self, input: Input) -> Option<Hand> {
        let hand = self.model.keyed.hand(&self.numbers);
        if !matches!(input, Input::Mouse(..)) || !self.engine.game().dialect.drags_by_button {
            return Some(hand);
        }
        hand.after(input, &self.engine, Viewport::of(&self.engine, self.model.camera_is_fixed))
    }

    pub(super) fn load(&mut self, key: &[u32]) {
        key::unpack(key, &mut self.next_numbers, &mut self.next_atoms);
        self.load_atoms();
        if !self.numbers.is_empty() && self.numbers != self.next_numbers {
            self.model.keyed.write(&self.next_numbers, &mut self.registers);
            self.engine.set_registers(&self.registers);
            std::mem::swap(&mut self.numbers, &mut self.next_numbers);
        }
        self.spot = None;
        self.engine.mark();
    }

    /// Puts `next_atoms` on the board.
    #[inline]
    fn load_atoms(&mut self) {
        let layout = &self.model.layout;
        differences(&self.atoms, &self.next_atoms, &mut self.changed);
        self.planes.toggle(&self.changed);
        let mut last = None;
        for object in self.changed.iter().map(|&atom| layout.object_of(atom)) {
            if last.replace(object) != Some(object) {
                self.engine.put_plane(object, self.planes.view(layout).plane(object));
            }
        }
        std::mem::swap(&mut self.atoms, &mut self.next_atoms);
    }

    /// Plays one input, notes what it changed, and takes it back.
    fn play(&mut self, input: Input) -> Step {
        self.turns += 1;
        let (draws, hand) = (self.engine.registers().draws, self.hand_after(input).unwrap_or_default());
        let is_sound = self.engine.play(input).is_ok();
        self.drew |= self.engine.registers().draws != draws;
        let played = match self.engine.outcome() {
            _ if !is_sound || self.engine.registers().in_force.lost.is_some() => Step::Lost,
            Outcome::On => self.note_changes(hand),
            Outcome::Won => Step::Won,
            Outcome::Lost | Outcome::Left(Exit::Quit) => Step::Lost,
            Outcome::Left(_) => {
                self.left = true;
                Step::Lost
            }
        };
        self.engine.rewind();
        self.waiting_has_mattered |= input == Input::Action && played == Step::Changed;
        played
    }

    fn note_changes(&mut self, hand: Hand) -> Step {
        let model = &*self.model;
        self.changed.clear();
        self.engine.for_each_change(|object, word, bits| self.changed.extend(model.layout.atoms(object, word, bits)));
        let mut is_idle = self.changed.is_empty();
        if !self.numbers.is_empty() {
            model.keyed.read(self.engine.registers(), hand, (&self.registers, &self.numbers), &mut self.next_numbers);
            is_idle &= self.numbers == self.next_numbers;
        }
        if is_idle { Step::Idle } else { Step::Changed }
    }

    fn pack(&mut self) {
        self.changed.sort_unstable();
        differences(&self.atoms, &self.changed, &mut self.next_atoms);
        self.key.clear();
        key::pack(&self.next_numbers, &self.next_atoms, &mut self.key);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Won,
    /// By a loss, a fault or an exit.
    Lost,
    Idle,
    /// Only the player has changed, to this spot. Just `Walker::step` tells this from any other change.
    Walked(u32),
    Changed,
}
