//! A share of the states. A state belongs to the shard that its hash names, and others mail it there.

use std::collections::VecDeque;
use std::sync::Arc;

use super::atoms::{Planes, View};
use super::frontier::Portfolio;
use super::guide::Scratch;
use super::key;
use super::model::Model;
use super::store::{self, Full, Store};
use super::walker::{Successor, Unfaithful, Walker};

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
    /// In a search by depth, it goes no deeper than this.
    pub(super) depth: u32,
}

enum Frontier {
    /// By depth.
    Breadth(VecDeque<u32>),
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
    /// The state that is partly expanded, and its next input.
    unfinished: Option<(u32, usize)>,
    /// By shard.
    pub(super) outbox: Vec<Mail>,
    pub(super) inbox: Vec<Mail>,
    pub(super) turns: u64,
    /// Whether an input has made a draw.
    pub(super) drew: bool,
    /// The states not yet expanded.
    pub(super) waiting: usize,
    /// Whether a state was left unexpanded for lying too deep.
    pub(super) cut_short: bool,
    pub(super) halt: Option<Stop>,
}

impl Shard {
    pub(super) fn new(model: &Arc<Model>, index: usize, by_depth: bool, memory: usize, space: &mut Workspace) -> Self {
        let count = space.outbox.len();
        let portfolio = || Frontier::Portfolio(Box::new(Portfolio::new(memory, model.layout.first_of_world)));
        let mut shard = Self {
            index,
            model: Arc::clone(model),
            memory,
            store: Store::default(),
            unfinished: None,
            frontier: if by_depth { Frontier::Breadth(VecDeque::new()) } else { portfolio() },
            outbox: vec![Mail::new(); count],
            inbox: vec![Mail::new(); count],
            turns: 0,
            drew: false,
            waiting: 0,
            cut_short: false,
            halt: None,
        };
        let origin = Walker::origin(model);
        if owner(&origin, count) == index {
            let notes = Notes { parent: Address { shard: 0, id: 0 }, depth: 0, expanded: false };
            shard.halt = shard.receive(notes, &origin, &[], shard.room(), space).err().map(|Full| Stop::Full);
        }
        shard
    }

    pub(super) fn notes(&self, id: u32) -> Notes {
        Notes::unpack(self.store.notes(id))
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.frontier_bytes()
    }

    fn frontier_bytes(&self) -> usize {
        match &self.frontier {
            Frontier::Breadth(queue) => queue.capacity() * size_of::<u32>(),
            Frontier::Portfolio(portfolio) => portfolio.bytes(),
        }
    }

    pub(super) fn has_mail(&self) -> bool {
        self.inbox.iter().any(|mail| !mail.is_empty())
    }

    /// In a search by depth: the depth of the next state.
    pub(super) fn next_depth(&self) -> Option<u32> {
        match &self.frontier {
            Frontier::Breadth(queue) => {
                self.unfinished.map(|(id, _)| id).or(queue.front().copied()).map(|id| self.notes(id).depth)
            }
            Frontier::Portfolio(_) => None,
        }
    }

    /// Reads the mail, then plays its quota unless `is_called_off`. Returns whether it got through it, or has halted.
    pub(super) fn work(&mut self, quota: Quota, space: &mut Workspace, is_called_off: impl Fn() -> bool) -> bool {
        let room = self.room();
        for sender in 0..self.inbox.len() {
            let mut mail = std::mem::take(&mut self.inbox[sender]);
            self.read(&mut mail, room, space);
            self.inbox[sender] = mail;
        }
        let start = space.walker.turns;
        let end = start.saturating_add(quota.turns);
        while self.halt.is_none()
            && space.walker.turns < end
            && !is_called_off()
            && let Some((id, input)) = self.unfinished.take().or_else(|| Some((self.pop(quota.depth)?, 0)))
        {
            self.expand(id, input, space);
            let mut mail = std::mem::take(&mut space.outbox[self.index]);
            self.read(&mut mail, self.room(), space);
            space.outbox[self.index] = mail;
        }
        for (sent, written) in self.outbox.iter_mut().zip(&mut space.outbox).filter(|(_, mail)| !mail.is_empty()) {
            std::mem::swap(sent, written);
        }
        self.turns += space.walker.turns - start;
        self.drew |= space.walker.drew;
        self.halt.is_some() || space.walker.turns >= end
    }

    /// The memory left for the store.
    fn room(&self) -> usize {
        self.memory.saturating_sub(self.frontier_bytes() + self.model.keyed.bytes() / self.outbox.len())
    }

    fn pop(&mut self, depth: u32) -> Option<u32> {
        let notes = |id| Notes::unpack(self.store.notes(id));
        match &mut self.frontier {
            Frontier::Breadth(queue) => queue.pop_front_if(|id| notes(*id).depth <= depth),
            Frontier::Portfolio(portfolio) => portfolio.pop(|id| !notes(id).expanded),
        }
    }

    fn expand(&mut self, id: u32, input: usize, space: &mut Workspace) {
        let notes = self.notes(id);
        self.store.set_notes(id, Notes { expanded: true, ..notes }.pack());
        self.waiting -= 1;
        if notes.depth >= self.model.horizon.min(DEEPEST) {
            self.cut_short = true;
            return;
        }
        let parent = Address { shard: self.index, id };
        let heading = Notes { parent, depth: notes.depth + 1, expanded: false }.pack();
        let mailed = if matches!(self.frontier, Frontier::Breadth(_)) { 0 } else { MAILED_CHANGES };
        let played = space.walker.expand(self.store.key(id), input, |_, step| match step {
            Successor::Won => self.halt = Some(Stop::Won(parent)),
            Successor::To { key, changed } => {
                let changed = &changed[..changed.len().min(mailed)];
                let owner = owner(key, space.outbox.len());
                let mail = &mut space.outbox[owner];
                mail.extend([heading[0], heading[1], changed.len() as u32]);
                mail.extend_from_slice(changed);
                mail.extend_from_slice(key);
            }
        });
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
            }
            return Ok(());
        }
        let Model { guide, layout, keyed, .. } = &*self.model;
        let Workspace { planes, scratch, numbers, atoms, .. } = space;
        match &mut self.frontier {
            Frontier::Breadth(queue) => {
                if guide.can_prune() {
                    key::unpack(key, numbers, atoms);
                    if planes.with(layout, atoms, |view| guide.is_dead(view)) {
                        return Ok(());
                    }
                }
                queue.push_back(self.store.add(key, hash, notes.pack(), room)?);
            }
            Frontier::Portfolio(portfolio) => {
                key::unpack(key, numbers, atoms);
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

#[inline]
fn owner(key: &[u32], shards: usize) -> usize {
    // The store's index uses the hash's two ends.
    if shards == 1 { 0 } else { ((store::hash(key) >> 32 & 0xffff) as usize * shards) >> 16 }
}
