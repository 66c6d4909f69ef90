//! The part of a state that is not the board, as the numbers of a key.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::inputs::{Hand, has_gestures};
use super::rules::Live;
use crate::engine::{Change, Engine, Registers, Snapshot};
use crate::game::{Comparison, CounterId, Effect, Expr, Setting, Test, Values};

/// The registers that can change and can matter. All their numbers are 0 where the search begins.
pub(super) struct KeyedRegisters {
    pub(super) origin: Registers,
    counters: Vec<CounterId>,
    /// The win conditions on one of `counters`: its place there, and what it must be.
    targets: Vec<(usize, Comparison, i32)>,
    draws: bool,
    clock: bool,
    checkpoints: bool,
    gestures: bool,
    /// The settings that rules can change, and that decide which inputs there are.
    settings: Vec<Setting>,
    /// Present if the game can have checkpoints or settings that matter, or leftover movements.
    rare: Option<Mutex<RareTable>>,
    /// Outside the lock, since every thread asks for it at every state.
    rare_bytes: AtomicUsize,
}

/// What few games have, and few states differ in: the restart point, leftover movements and settings.
type Rare = (Option<Arc<Snapshot>>, Vec<u32>, Values);

/// Every `Rare` met but the origin's, numbered from 1.
#[derive(Default)]
struct RareTable {
    list: Vec<Rare>,
    numbers: FxHashMap<Rare, u32>,
}

impl KeyedRegisters {
    /// `restarts` says whether anything can go back to a checkpoint.
    pub(super) fn new(engine: &Engine, live: &Live, counters: Vec<CounterId>, restarts: bool) -> Self {
        let checkpoints = restarts && live.reach.can(engine.game(), Effect::Checkpoint);
        let mut targets = Vec::new();
        engine.game().win_conditions.iter().for_each(|win| collect_targets(&win.test, engine, &counters, &mut targets));
        let (game, is_pristine) = (engine.game(), engine.registers().in_force.settings == Values::default());
        let can_change = |&setting: &Setting| live.reach.changes(game, setting) || restarts && !is_pristine;
        let settings: Vec<_> = [Setting::Norestart, Setting::RealtimeInterval].into_iter().filter(can_change).collect();
        Self {
            gestures: has_gestures(game),
            targets,
            origin: engine.registers().clone(),
            draws: live.reach.draws(engine.game()),
            clock: counters.contains(&CounterId::SECONDS),
            counters,
            checkpoints,
            rare: (checkpoints || !live.orderly || !settings.is_empty()).then(Mutex::default),
            settings,
            rare_bytes: AtomicUsize::new(0),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.counters.len()
            + [self.draws, self.clock, self.gestures, self.rare.is_some()].map(usize::from).iter().sum::<usize>()
    }

    #[inline]
    pub(super) fn hand(&self, numbers: &[u32]) -> Hand {
        Hand(if self.gestures { numbers[numbers.len() - 1 - usize::from(self.rare.is_some())] } else { 0 })
    }

    /// Those that cannot matter are the origin's.
    fn settings(&self, values: &Values) -> Values {
        let mut kept = self.origin.in_force.settings;
        self.settings.iter().for_each(|&setting| kept[setting as usize] = values[setting as usize]);
        kept
    }

    fn values(&self, registers: &Registers) -> impl Iterator<Item = i32> {
        let counters = self.counters.iter().map(|counter| registers.counters[counter.index()]);
        counters.chain(self.draws.then_some(registers.draws as i32)).chain(self.clock.then_some(registers.ticks as i32))
    }

    /// Replaces `numbers` with those of `registers`. `parent` is the state before, with its numbers.
    pub(super) fn read(&self, registers: &Registers, hand: Hand, parent: (&Registers, &[u32]), numbers: &mut Vec<u32>) {
        numbers.clear();
        let values = self.values(registers).zip(self.values(&self.origin));
        numbers.extend(values.map(|(now, then)| zigzag(now.wrapping_sub(then))));
        numbers.extend(self.gestures.then_some(hand.0));
        let settings = self.settings(&registers.in_force.settings);
        let is_as_in = |other: &Registers| {
            (!self.checkpoints || registers.checkpoint == other.checkpoint)
                && registers.leftovers == other.leftovers
                && settings == other.in_force.settings
        };
        match &self.rare {
            None => {}
            Some(_) if is_as_in(parent.0) => numbers.extend(parent.1.last()),
            Some(_) if is_as_in(&self.origin) => numbers.push(0),
            Some(table) => numbers.push(
                lock(table)
                    .number_of((self.checkpoint(registers), registers.leftovers.clone(), settings), &self.rare_bytes),
            ),
        }
    }

    /// The checkpoint, without what cannot matter.
    fn checkpoint(&self, registers: &Registers) -> Option<Arc<Snapshot>> {
        if !self.checkpoints || registers.checkpoint == self.origin.checkpoint {
            return self.origin.checkpoint.clone();
        }
        let mut snapshot = Snapshot::clone(registers.checkpoint.as_ref()?);
        snapshot.restorable.in_force.origin = self.origin.in_force.origin;
        snapshot.restorable.in_force.settings = self.settings(&snapshot.restorable.in_force.settings);
        if !self.counters.contains(&CounterId::MOVES) {
            // One more than the origin's, so that it is never taken for the checkpoint there.
            snapshot.restorable.moves = self.origin.counters[CounterId::MOVES.index()].saturating_add(1);
        }
        Some(Arc::new(snapshot))
    }

    pub(super) fn write(&self, numbers: &[u32], registers: &mut Registers) {
        registers.clone_from(&self.origin);
        let mut rest = numbers.iter();
        let mut change = || rest.next().map_or(0, |&number| unzigzag(number));
        for counter in &self.counters {
            registers.counters[counter.index()] = registers.counters[counter.index()].wrapping_add(change());
        }
        if self.draws {
            registers.draws = registers.draws.wrapping_add_signed(change() as isize);
        }
        if self.clock {
            registers.ticks = registers.ticks.wrapping_add_signed(change());
        }
        if let (Some(table), Some(&number @ 1..)) = (&self.rare, numbers.last()) {
            (registers.checkpoint, registers.leftovers, registers.in_force.settings) =
                lock(table).list[number as usize - 1].clone();
        }
    }

    /// How far the counters are from what the win conditions ask, in steps: `WHOLE_WAY` each where the search begins.
    #[inline]
    pub(super) fn shortfall(&self, numbers: &[u32]) -> u32 {
        const WHOLE_WAY: u64 = 48;
        let shortfall = |&(place, comparison, target): &(usize, Comparison, i32)| {
            let start = self.origin.counters[self.counters[place].index()];
            let value = start.wrapping_add(unzigzag(numbers[place]));
            let steps = WHOLE_WAY * u64::from(value.abs_diff(target)) / u64::from(start.abs_diff(target).max(1));
            if comparison.holds(value, target) { 0 } else { 1 + steps.min(4 * WHOLE_WAY) as u32 }
        };
        self.targets.iter().map(shortfall).sum()
    }

    /// About how much memory the checkpoints and leftovers take.
    pub(super) fn bytes(&self) -> usize {
        self.rare_bytes.load(Ordering::Relaxed)
    }
}

fn collect_targets(test: &Test, engine: &Engine, keyed: &[CounterId], targets: &mut Vec<(usize, Comparison, i32)>) {
    match test {
        Test::All(tests) => tests.iter().for_each(|test| collect_targets(test, engine, keyed, targets)),
        Test::Compare(Expr::Counter(counter), comparison, target) => {
            let target = match target {
                Expr::Number(number) => *number,
                Expr::Counter(other) if !keyed.contains(other) => engine.counter(*other),
                _ => return,
            };
            targets.extend(keyed.iter().position(|id| id == counter).map(|place| (place, *comparison, target)));
        }
        _ => {}
    }
}

impl RareTable {
    fn number_of(&mut self, rare: Rare, bytes: &AtomicUsize) -> u32 {
        *self.numbers.entry(rare).or_insert_with_key(|rare @ (checkpoint, leftovers, _)| {
            let changes = checkpoint.as_ref().map_or(0, |snapshot| snapshot.changes.len());
            let fixed = 4 * size_of::<Rare>() + 2 * size_of::<Snapshot>();
            bytes.fetch_add(fixed + changes * size_of::<Change>() + 2 * size_of_val(&leftovers[..]), Ordering::Relaxed);
            self.list.push(rare.clone());
            self.list.len() as u32
        })
    }
}

fn lock(table: &Mutex<RareTable>) -> MutexGuard<'_, RareTable> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Small numbers of either sign become small ones of none.
fn zigzag(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

fn unzigzag(number: u32) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}
