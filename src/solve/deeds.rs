//! Expands a state by deeds: the player walks wherever walking changes nothing else, and then does one thing more.
//!
//! A *world* is a state but for its one player, and a *spot* is that player's atom: a pose in a cell.

use rustc_hash::FxHashMap;

use super::habits::Habits;
use super::model::Model;
use super::walker::{INPUTS_AT_A_TIME, Step, Successor, Unfaithful, Walker};
use crate::bits;
use crate::engine::Input;

/// A walk goes on to this many spots. Those beyond are states of their own.
const MOST_SPOTS: usize = 1024;
/// About this many steps are guessed in the time of a turn.
const GUESSES_PER_TURN: u64 = 32;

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
}

impl Deeds {
    /// `None` for a game in which nobody can walk.
    pub(super) fn new(model: &Model, doubt: u8) -> Option<Self> {
        let (spots, stride) = (model.layout.first_of_world, model.layout.stride());
        let width = model.engine.board().width();
        (spots > 0 && !model.engine.game().facts().takes_mouse).then(|| Self {
            habits: Habits::new(&model.inputs, width, stride, (spots / stride) as usize, doubt),
            worlds: FxHashMap::default(),
            walked: Vec::new(),
            seen: vec![0; spots as usize / 64],
            queue: Vec::new(),
            next: 0,
            guesses: 0,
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
        walker: &mut Walker,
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
        }
        let season = walker.season();
        self.habits.toggle(walker.world_atoms(), season);
        let end = walker.turns + INPUTS_AT_A_TIME as u64;
        let mut walked = Ok(());
        while walker.turns < end && walked.is_ok() && self.next < self.queue.len() {
            walked = self.step_on(walker, &mut visit);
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

    /// Tries every input at the next spot.
    #[inline]
    fn step_on(&mut self, walker: &mut Walker, visit: &mut impl FnMut(u32, Successor)) -> Result<(), Unfaithful> {
        let (spot, distance) = self.queue[self.next];
        let mut some_were_idle = false;
        self.next += 1;
        for input in 0..walker.inputs() {
            if walker.skips(input) {
                continue;
            }
            let case = self.habits.case(spot, input);
            let guess = case.and_then(|case| self.habits.guess(case)).filter(|_| self.queue.len() < MOST_SPOTS);
            // Whether a thing gives way can depend on anything.
            let guess = guess.filter(|&to| to != spot || super::knob(3, 1) == 0 || !self.habits.ahead(spot, input).is_some_and(|it| walker.has_obstacle(it)));
            self.guesses += 1;
            let to = guess.or_else(|| {
                let step = walker.step(spot, input);
                some_were_idle |= step == Step::Idle;
                let to = match step {
                    Step::Idle | Step::Lost => Some(spot),
                    Step::Walked(to) => Some(to),
                    Step::Won | Step::Changed => None,
                };
                case.into_iter().for_each(|case| self.habits.learn(case, to));
                let to = to.filter(|&to| self.queue.len() < MOST_SPOTS || bits::bit(&self.seen, to as usize));
                if to.is_none() {
                    visit(distance + 1, if step == Step::Won { Successor::Won } else { walker.successor() });
                }
                to
            });
            if let Some(to) = to.filter(|&to| !bits::bit(&self.seen, to as usize)) {
                bits::set_bit(&mut self.seen, to as usize);
                self.queue.push((to, distance + 1));
            }
        }
        if self.next == 1 { walker.check_rest(some_were_idle) } else { Ok(()) }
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
