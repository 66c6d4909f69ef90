//! Expands a state by deeds: the player walks wherever walking changes nothing else, and then does one thing more.
//!
//! A *world* is a state but for its one player, and a *spot* is that player's atom: a pose in a cell.

use rustc_hash::FxHashMap;

use super::guide::{TICK, key_of};
use super::habits::Habits;
use super::model::Model;
use super::walker::{INPUTS_AT_A_TIME, Step, Successor, Unfaithful, Walker};
use crate::bits;
use crate::engine::Input;

/// A walk goes on to this many spots. Those beyond are states of their own.
const MOST_SPOTS: usize = 1024;
/// About this many steps are guessed in the time of a turn.
const GUESSES_PER_TURN: u64 = 32;
/// The walks of a pose are mapped in so many worlds, and in more while a map spares so many steps on average.
const MAPS_ON_TRIAL: u64 = 32;
const STEPS_WORTH_A_MAP: u64 = 12;

pub(super) struct Deeds {
    habits: Habits,
    /// By the hash of a world in which the player has walked: where its set of spots starts in `walked`.
    worlds: FxHashMap<u64, usize>,
    walked: Vec<u64>,
    /// The spots of the present world that have been queued, now or before.
    seen: Vec<u64>,
    /// Each with its distance.
    queue: Vec<(u32, u32)>,
    next: usize,
    guesses: u64,
    /// `Walks::map` of the present world, or nothing, and the spot of its pose in the first cell.
    map: Vec<u64>,
    pose: u32,
    /// By pose: the worlds that were mapped, and the steps that this has spared.
    mapped: Vec<(u64, u64)>,
}

impl Deeds {
    /// `None` for a game in which nobody can walk.
    pub(super) fn new(model: &Model, may_guess: bool) -> Option<Self> {
        let (spots, stride) = (model.layout.first_of_world, model.layout.stride());
        let width = model.engine.board().width();
        (spots > 0 && !model.engine.game().facts().takes_mouse).then(|| Self {
            habits: Habits::new(&model.inputs, width, stride, (spots / stride) as usize, may_guess),
            worlds: FxHashMap::default(),
            walked: Vec::new(),
            seen: vec![0; spots as usize / 64],
            queue: Vec::new(),
            next: 0,
            guesses: 0,
            map: Vec::new(),
            pose: 0,
            mapped: vec![(0, 0); (spots / stride) as usize],
        })
    }

    /// With room to double.
    pub(super) fn bytes(&self) -> usize {
        self.habits.bytes() + 2 * size_of_val(&self.walked[..]) + 30 * self.worlds.capacity()
    }

    pub(super) fn has_walked(&self, world: u64, spot: u32) -> bool {
        self.worlds.get(&world).is_some_and(|&start| bits::bit(&self.walked[start..], spot as usize))
    }

    /// Like `Walker::expand`, but `visit` is told the number of moves. `first` is 0, or 1 to go on.
    pub(super) fn expand(
        &mut self,
        (model, walker): (&Model, &mut Walker),
        key: &[u32],
        first: usize,
        mut visit: impl FnMut(u32, Successor),
    ) -> Result<Option<usize>, Unfaithful> {
        walker.load(key);
        let Some((world, spot)) = walker.place() else {
            return walker.expand(key, first, |_, successor| visit(1, successor));
        };
        if first == 0 {
            match self.worlds.get(&world) {
                Some(&start) if bits::bit(&self.walked[start..], spot as usize) => return Ok(None),
                Some(&start) => self.seen.iter_mut().zip(&self.walked[start..]).for_each(|(seen, it)| *seen = *it),
                None => self.seen.fill(0),
            }
            bits::set_bit(&mut self.seen, spot as usize);
            self.queue.clear();
            self.queue.push((spot, 0));
            self.next = 0;
            walker.count_expansion();
            self.map_walks(model, walker, spot);
        }
        let season = walker.season();
        self.habits.toggle(walker.world_atoms(), season);
        let end = walker.turns + INPUTS_AT_A_TIME as u64;
        let mut walked = Ok(());
        while walker.turns < end && walked.is_ok() && self.next < self.queue.len() {
            walked = self.step_on(model, walker, &mut visit);
        }
        self.habits.toggle(walker.world_atoms(), season);
        walker.turns += self.guesses / GUESSES_PER_TURN;
        self.guesses %= GUESSES_PER_TURN;
        walked?;
        if self.next < self.queue.len() {
            return Ok(Some(1));
        }
        if self.queue.len() > 1 {
            let start = *self.worlds.entry(world).or_insert(self.walked.len());
            self.walked.resize(self.walked.len().max(start + self.seen.len()), 0);
            self.walked[start..][..self.seen.len()].copy_from_slice(&self.seen);
        }
        Ok(None)
    }

    fn map_walks(&mut self, model: &Model, walker: &mut Walker, spot: u32) {
        let (maps, spared) = &mut self.mapped[(spot / model.layout.stride()) as usize];
        self.map.clear();
        if model.guide.walks.is_some() && (*maps < MAPS_ON_TRIAL || *spared > STEPS_WORTH_A_MAP * *maps) {
            (self.pose, *maps) = (spot - spot % model.layout.stride(), *maps + 1);
            walker.map_walks(model.layout.object_of(spot), &mut self.map);
        }
    }

    /// Where the map proves that a key leads.
    #[inline]
    fn mapped_step(&self, model: &Model, spot: u32, key: usize) -> Option<u32> {
        let cell = spot.checked_sub(self.pose).filter(|&cell| cell < model.layout.stride() && !self.map.is_empty())?;
        model.guide.walks.as_ref()?.step(&self.map, cell as usize, key).map(|to| self.pose + to as u32)
    }

    /// Tries every input at the next spot.
    #[inline]
    fn step_on(
        &mut self,
        model: &Model,
        walker: &mut Walker,
        visit: &mut impl FnMut(u32, Successor),
    ) -> Result<(), Unfaithful> {
        let (spot, distance) = self.queue[self.next];
        let (mut some_were_idle, mut spared) = (false, 0);
        self.next += 1;
        for (place, &input) in model.inputs.iter().enumerate() {
            let mapped = self.mapped_step(model, spot, key_of(input));
            spared += u64::from(mapped.is_some());
            let to = mapped.or_else(|| {
                (!walker.skips(place)).then_some(())?;
                // Whether a thing gives way can depend on anything.
                let is_push = self.habits.ahead(spot, place).is_some_and(|cell| walker.has_obstacle(cell));
                let case = if is_push { None } else { self.habits.case(spot, place) };
                let has_room = self.queue.len() < MOST_SPOTS;
                case.and_then(|case| self.habits.guess(case)).filter(|_| has_room).or_else(|| {
                    let step = walker.step(spot, place);
                    some_were_idle |= step == Step::Idle;
                    let to = match step {
                        Step::Idle | Step::Lost => Some(spot),
                        Step::Walked(to) => Some(to),
                        Step::Won | Step::Changed => None,
                    };
                    case.into_iter().for_each(|case| self.habits.learn(case, to));
                    let to = to.filter(|&to| has_room || bits::bit(&self.seen, to as usize));
                    if to.is_none() {
                        visit(distance + 1, if step == Step::Won { Successor::Won } else { walker.successor() });
                    }
                    to
                })
            });
            if let Some(to) = to.filter(|&to| !bits::bit(&self.seen, to as usize)) {
                bits::set_bit(&mut self.seen, to as usize);
                self.queue.push((to, distance + 1));
            }
        }
        self.guesses += model.inputs.len() as u64;
        self.mapped[(self.pose / model.layout.stride()) as usize].1 += spared;
        if self.next > 1 || self.mapped_step(model, spot, TICK).is_some() {
            return Ok(());
        }
        walker.stand(spot);
        walker.check_rest(some_were_idle)
    }
}

/// The fewest inputs that lead by a walk and a deed from one state to another, or with no other, that win.
pub(super) fn moves_between(walker: &mut Walker, from: &[u32], to: Option<&[u32]>) -> Option<Vec<Input>> {
    walker.load(from);
    let Some((_, spot)) = walker.place() else { return walker.input_between(from, to).map(|input| vec![input]) };
    let mut came_by = FxHashMap::from_iter([(spot, None)]);
    let mut queue = std::collections::VecDeque::from([spot]);
    while let Some(spot) = queue.pop_front().filter(|_| came_by.len() < 16 * MOST_SPOTS) {
        for input in 0..walker.inputs() {
            if walker.forbids(input) {
                continue;
            }
            let step = walker.step(spot, input);
            let arrives = match step {
                Step::Won => to.is_none(),
                Step::Idle | Step::Lost => false,
                Step::Walked(_) | Step::Changed => {
                    matches!(walker.successor(), Successor::To { key, .. } if Some(key) == to)
                }
            };
            if arrives {
                let steps = std::iter::successors(Some((spot, input)), |(spot, _)| came_by[spot]);
                let mut moves: Vec<Input> = steps.map(|(_, input)| walker.input(input)).collect();
                moves.reverse();
                return Some(moves);
            }
            if let Step::Walked(next) = step
                && !came_by.contains_key(&next)
            {
                came_by.insert(next, Some((spot, input)));
                queue.push_back(next);
            }
        }
    }
    None
}
