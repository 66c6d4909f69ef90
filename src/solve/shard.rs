//! A share of the states. A state belongs to the shard that its hash names, and others mail it there.

use std::sync::Arc;

use super::atoms::{Planes, View};
use super::deeds::Deeds;
use super::frontier::{Layers, Portfolio};
use super::guide::Scratch;
use super::key;
use super::model::Model;
use super::store::{self, Full, Store};
use super::walker::{Successor, Unfaithful, Walker};
use super::waves::{Wave, Waves};

pub(super) const MOST_SHARDS: usize = 1 << SHARD_BITS;
const SHARD_BITS: u32 = 8;
const EXPANDED: u32 = 1 << SHARD_BITS;
const DEPTH_SHIFT: u32 = SHARD_BITS + 1;
/// The greatest depth that a state's notes can hold.
pub(super) const DEEPEST: u32 = u32::MAX >> DEPTH_SHIFT;
/// Of the atoms that an input changed, this many are mailed with the state.
const MAILED_CHANGES: usize = 6;

/// A state, by its shard and its id there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) shard: usize,
    pub(super) id: u32,
}

/// What is kept with each key.
#[derive(Clone, Copy)]
pub(super) struct Notes {
    /// Meaningless at depth 0.
    pub(super) parent: Address,
    pub(super) depth: u32,
    expanded: bool,
}

impl Notes {
    fn pack(self) -> [u32; 2] {
        [self.parent.id, self.depth << DEPTH_SHIFT | (u32::from(self.expanded) * EXPANDED) | self.parent.shard as u32]
    }

    fn unpack([id, rest]: [u32; 2]) -> Self {
        let parent = Address { shard: (rest % EXPANDED) as usize, id };
        Self { parent, depth: rest >> DEPTH_SHIFT, expanded: rest & EXPANDED != 0 }
    }
}

/// Letters, end to end: the notes, the number of changed atoms, those atoms, the key.
pub(super) type Mail = Vec<u32>;

/// Why a shard has stopped for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// One input wins from this state.
    Won(Address),
    Full,
    Unfaithful,
}

/// What each shard is to do in one round.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) turns: u64,
    /// In a search by depth, it looks only for solutions of this length.
    pub(super) length: u32,
}

/// How a sweep goes from state to state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    /// By depth, so that the first solution is a shortest.
    Depth,
    Steps,
    Deeds {
        may_guess: bool,
    },
}

/// What is to be done from a state.
enum Task {
    /// Its inputs, from this one on.
    Inputs(usize),
    Wave(Wave),
}

enum Frontier {
    Layers(Layers),
    Portfolio(Box<Portfolio>),
}

/// What a thread writes to in every turn, whichever shard it works for.
pub(super) struct Workspace {
    pub(super) walker: Walker,
    /// By shard.
    outbox: Vec<Mail>,
    planes: Planes,
    scratch: Scratch,
    numbers: Vec<u32>,
    atoms: Vec<u32>,
}

impl Workspace {
    pub(super) fn new(model: &Arc<Model>, shards: usize) -> Self {
        Self {
            walker: Walker::new(model),
            outbox: vec![Mail::new(); shards],
            planes: Planes::new(&model.layout),
            scratch: Scratch::default(),
            numbers: vec![0; model.keyed.len()],
            atoms: Vec::new(),
        }
    }
}

pub(super) struct Shard {
    index: usize,
    model: Arc<Model>,
    memory: usize,
    pub(super) store: Store,
    frontier: Frontier,
    deeds: Option<Box<Deeds>>,
    waves: Option<Box<Waves>>,
    /// The state that is partly expanded, and its next input.
    unfinished: Option<(u32, usize)>,
    /// By shard.
    pub(super) outbox: Vec<Mail>,
    pub(super) inbox: Vec<Mail>,
    pub(super) turns: u64,
    /// Whether an input has made a draw.
    pub(super) drew: bool,
    /// Whether an input has left the level by a way that may be its goal.
    pub(super) left: bool,
    /// The states and waves not yet expanded.
    pub(super) waiting: usize,
    /// Whether a state was left unexpanded for lying too deep.
    pub(super) cut_short: bool,
    pub(super) halt: Option<Stop>,
}

impl Shard {
    pub(super) fn new(model: &Arc<Model>, index: usize, gait: Gait, memory: usize, space: &mut Workspace) -> Self {
        let count = space.outbox.len();
        let portfolio = || Frontier::Portfolio(Box::new(Portfolio::new(memory, model.layout.first_of_world)));
        let mut shard = Self {
            index,
            model: Arc::clone(model),
            memory,
            store: Store::default(),
            unfinished: None,
            deeds: if let Gait::Deeds { may_guess } = gait { Deeds::new(model, may_guess).map(Box::new) } else { None },
            waves: (gait == Gait::Depth && model.guide.walks.is_some()).then(Box::default),
            frontier: if gait == Gait::Depth { Frontier::Layers(Layers::default()) } else { portfolio() },
            outbox: vec![Mail::new(); count],
            inbox: vec![Mail::new(); count],
            turns: 0,
            drew: false,
            left: false,
            waiting: 0,
            cut_short: false,
            halt: None,
        };
        let origin = Walker::origin(model);
        let world = model.layout.place(&space.numbers, &[]).filter(|_| shard.goes_by_world());
        if owner(world, &origin, count) == index {
            let notes = Notes { parent: Address { shard: 0, id: 0 }, depth: 0, expanded: false };
            shard.halt = shard.receive(notes, &origin, &[], shard.room(), space).err().map(|Full| Stop::Full);
        }
        shard
    }

    /// Whether all the states of one world belong to one shard.
    fn goes_by_world(&self) -> bool {
        self.deeds.is_some() || self.waves.is_some()
    }

    pub(super) fn notes(&self, id: u32) -> Notes {
        Notes::unpack(self.store.notes(id))
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.frontier_bytes()
    }

    fn frontier_bytes(&self) -> usize {
        match &self.frontier {
            Frontier::Layers(layers) => layers.bytes() + self.waves.as_ref().map_or(0, |waves| waves.bytes()),
            Frontier::Portfolio(portfolio) => portfolio.bytes() + self.deeds.as_ref().map_or(0, |deeds| deeds.bytes()),
        }
    }

    pub(super) fn has_mail(&self) -> bool {
        self.inbox.iter().any(|mail| !mail.is_empty())
    }

    /// In a search by depth: the least length of a solution through a state that waits here.
    pub(super) fn least_length(&self, present: u32) -> Option<u32> {
        match &self.frontier {
            Frontier::Layers(layers) => {
                let waves = self.waves.as_ref().and_then(|waves| waves.least());
                [self.unfinished.map(|_| present), layers.least(), waves].into_iter().flatten().min()
            }
            Frontier::Portfolio(_) => None,
        }
    }

    /// Reads the mail, then plays its quota unless `is_called_off`. Returns whether it got through it, or has halted.
    pub(super) fn work(&mut self, quota: Quota, space: &mut Workspace, is_called_off: impl Fn() -> bool) -> bool {
        let (room, start) = (self.room(), space.walker.turns);
        for sender in 0..self.inbox.len() {
            let mut mail = std::mem::take(&mut self.inbox[sender]);
            self.read(&mut mail, room, space);
            self.inbox[sender] = mail;
        }
        let end = space.walker.turns.saturating_add(quota.turns);
        while self.halt.is_none()
            && space.walker.turns < end
            && !is_called_off()
            && let Some((id, task)) = self.next_task(quota.length)
        {
            self.expand(id, task, space);
            let mut mail = std::mem::take(&mut space.outbox[self.index]);
            self.read(&mut mail, self.room(), space);
            space.outbox[self.index] = mail;
        }
        for (sent, written) in self.outbox.iter_mut().zip(&mut space.outbox).filter(|(_, mail)| !mail.is_empty()) {
            std::mem::swap(sent, written);
        }
        self.turns += space.walker.turns - start;
        self.drew |= space.walker.drew;
        self.left |= space.walker.left;
        self.halt.is_some() || space.walker.turns >= end
    }

    /// The memory left for the store.
    fn room(&self) -> usize {
        // The frontier can grow by a quarter at any moment.
        self.memory.saturating_sub(self.frontier_bytes() / 4 * 5 + self.model.keyed.bytes() / self.outbox.len())
    }

    fn next_task(&mut self, length: u32) -> Option<(u32, Task)> {
        if let Some((id, input)) = self.unfinished.take() {
            return Some((id, Task::Inputs(input)));
        }
        match self.waves.as_mut().and_then(|waves| waves.pop(&self.model, length)) {
            Some(wave) => Some((wave.origin, Task::Wave(wave))),
            None => Some((self.pop(length)?, Task::Inputs(0))),
        }
    }

    fn pop(&mut self, length: u32) -> Option<u32> {
        let notes = |id| Notes::unpack(self.store.notes(id));
        match &mut self.frontier {
            // A state that was found again by a shorter way is queued twice.
            Frontier::Layers(layers) => {
                std::iter::from_fn(|| layers.pop(length, self.model.guide.has_bound())).find(|&id| !notes(id).expanded)
            }
            Frontier::Portfolio(portfolio) => portfolio.pop(|id| !notes(id).expanded),
        }
    }

    fn expand(&mut self, id: u32, task: Task, space: &mut Workspace) {
        let notes = self.notes(id);
        self.store.set_notes(id, Notes { expanded: true, ..notes }.pack());
        self.waiting -= 1;
        if notes.depth >= self.model.horizon.min(DEEPEST) {
            self.cut_short = true;
            return;
        }
        let parent = Address { shard: self.index, id };
        let mailed = if matches!(self.frontier, Frontier::Layers(_)) { 0 } else { MAILED_CHANGES };
        let (shards, by_world, model) = (space.outbox.len(), self.goes_by_world(), &*self.model);
        let mut post = |moves: u32, step: Successor| match step {
            _ if notes.depth + moves > model.horizon.min(DEEPEST) => self.cut_short = true,
            Successor::Won => self.halt = Some(Stop::Won(parent)),
            Successor::To { key, changed, numbers, atoms } => {
                let changed = &changed[..changed.len().min(mailed)];
                let world = (by_world && shards > 1).then(|| model.layout.place(numbers, atoms)).flatten();
                let owner = owner(world, key, shards);
                let mail = &mut space.outbox[owner];
                let heading = Notes { parent, depth: notes.depth + moves, expanded: false }.pack();
                mail.extend([heading[0], heading[1], changed.len() as u32]);
                mail.extend_from_slice(changed);
                mail.extend_from_slice(key);
            }
        };
        let (walker, key) = (&mut space.walker, self.store.key(id));
        let wave = match (&task, &mut self.waves) {
            (&Task::Wave(wave), _) => Some(wave),
            (Task::Inputs(0), Some(waves)) if waves.pays() => {
                walker.load(key);
                waves.begin(model, walker, id, notes.depth)
            }
            _ => None,
        };
        let first = if let Task::Inputs(first) = task { first } else { 0 };
        let played = match (wave.zip(self.waves.as_mut()), &mut self.deeds) {
            (Some((wave, waves)), _) => {
                let before = waves.waiting();
                let played = waves.expand((model, walker), wave, key, post);
                self.waiting += waves.waiting() - before;
                played.map(|()| None)
            }
            (None, Some(deeds)) => deeds.expand((model, walker), key, first, post),
            (None, None) => walker.expand(key, first, |_, step| post(1, step)),
        };
        match played {
            Ok(None) => {}
            Ok(Some(next)) => (self.unfinished, self.waiting) = (Some((id, next)), self.waiting + 1),
            Err(Unfaithful) => self.halt = Some(Stop::Unfaithful),
        }
    }

    fn read(&mut self, mail: &mut Mail, room: usize, space: &mut Workspace) {
        let mut rest = &mail[..];
        while let [first, second, count, tail @ ..] = rest {
            let (changed, tail) = tail.split_at(*count as usize);
            let key = key::first(tail);
            rest = &tail[key.len()..];
            if self.receive(Notes::unpack([*first, *second]), key, changed, room, space).is_err() {
                self.halt.get_or_insert(Stop::Full);
            }
        }
        mail.clear();
    }

    #[inline]
    fn receive(
        &mut self,
        notes: Notes,
        key: &[u32],
        changed: &[u32],
        room: usize,
        space: &mut Workspace,
    ) -> Result<(), Full> {
        let hash = store::hash(key);
        if let Some(id) = self.store.find(key, hash) {
            let known = self.notes(id);
            if notes.depth < known.depth {
                self.store.set_notes(id, Notes { expanded: known.expanded, ..notes }.pack());
                if let (Frontier::Layers(layers), false) = (&mut self.frontier, known.expanded) {
                    layers.push(notes.depth + bound(&self.model, key, space).unwrap_or(1), id);
                }
            }
            return Ok(());
        }
        let Model { guide, layout, keyed, .. } = &*self.model;
        match &mut self.frontier {
            Frontier::Layers(layers) => {
                let Some(bound) = bound(&self.model, key, space) else { return Ok(()) };
                layers.push(notes.depth + bound, self.store.add(key, hash, notes.pack(), room)?);
            }
            Frontier::Portfolio(portfolio) => {
                let Workspace { planes, scratch, numbers, atoms, .. } = space;
                key::unpack(key, numbers, atoms);
                let has_walked = |deeds: &Deeds| {
                    layout.place(numbers, atoms).is_some_and(|(world, spot)| deeds.has_walked(world, spot))
                };
                if self.deeds.as_deref().is_some_and(has_walked) {
                    return Ok(());
                }
                space.walker.turns += 1;
                let judge = |view: &View| (!guide.is_dead(view)).then(|| guide.estimate(view, scratch));
                let Some(mut estimate) = planes.with(layout, atoms, judge) else { return Ok(()) };
                estimate.distance += keyed.shortfall(numbers);
                let id = self.store.add(key, hash, notes.pack(), room)?;
                portfolio.push(id, notes.depth, estimate, atoms, changed);
            }
        }
        self.waiting += 1;
        Ok(())
    }
}

/// The inputs that a win from the state needs, or `None` if it is proved lost.
#[inline]
fn bound(model: &Model, key: &[u32], space: &mut Workspace) -> Option<u32> {
    let Model { guide, layout, .. } = model;
    if !guide.can_prune() && !guide.has_bound() {
        return Some(1);
    }
    key::unpack(key, &mut space.numbers, &mut space.atoms);
    space.planes.with(layout, &space.atoms, |view| (!guide.is_dead(view)).then(|| guide.bound(view)))
}

/// A search that walks keeps all the states of one `world` together.
#[inline]
fn owner(world: Option<(u64, u32)>, key: &[u32], shards: usize) -> usize {
    if shards == 1 {
        return 0;
    }
    // The store's index uses the hash's two ends.
    ((world.map_or_else(|| store::hash(key), |(hash, _)| hash) >> 32 & 0xffff) as usize * shards) >> 16
}
