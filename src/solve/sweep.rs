//! One search of one model, in rounds: every shard works, then the mail goes round.

use std::cell::OnceCell;
use std::sync::Arc;

use super::deeds;
use super::model::Model;
use super::pool::Pool;
use super::shard::{Address, DEEPEST, Gait, MOST_SHARDS, Quota, Shard, Stop, Workspace};
use crate::engine::Input;

/// A round with fewer states than this to a shard is not worth waking threads for.
const STATES_WORTH_A_THREAD: usize = 64;

pub(super) enum Ending {
    Won(Vec<Input>),
    /// Every state was expanded or proved lost.
    Exhausted,
    /// Every state was, but for some that were found too deep or that a guess has hidden.
    CutShort,
    /// A step that was guessed does something else.
    Misled,
    OutOfStates,
    Full,
    Unfaithful,
}

pub(super) struct Sweep {
    pub(super) model: Arc<Model>,
    pub(super) gait: Gait,
    shards: Vec<Shard>,
    /// The caller's.
    space: Workspace,
    /// Started when there is first enough to do, and not tried again if that fails. Without one, the caller's thread
    /// works for every shard.
    pool: OnceCell<Option<Pool>>,
    /// In a search by depth: no solution is shorter.
    pub(super) at_least: u32,
}

impl Sweep {
    pub(super) fn new(model: Arc<Model>, gait: Gait, memory: usize, threads: usize) -> Self {
        let count = threads.clamp(1, MOST_SHARDS);
        let mut space = Workspace::new(&model, count);
        let shards = (0..count).map(|index| Shard::new(&model, index, gait, memory / count, &mut space)).collect();
        Self { model, gait, shards, space, pool: OnceCell::new(), at_least: 1 }
    }

    pub(super) fn states(&self) -> u64 {
        self.shards.iter().map(|shard| shard.store.len() as u64).sum()
    }

    pub(super) fn turns(&self) -> u64 {
        self.shards.iter().map(|shard| shard.turns).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.shards.iter().map(Shard::bytes).sum()
    }

    pub(super) fn left(&self) -> bool {
        self.shards.iter().any(|shard| shard.left)
    }

    pub(super) fn drew(&self) -> bool {
        self.shards.iter().any(|shard| shard.drew)
    }

    /// Plays about `turns` more turns, over all the shards, and keeps about `most_states` at most.
    pub(super) fn advance(&mut self, turns: u64, most_states: u64) -> Option<Ending> {
        if self.model.guide.is_hopeless() {
            return Some(Ending::Exhausted);
        }
        let end = self.turns().saturating_add(turns);
        // A round on several threads stops a little short, and the rest is not worth another.
        let enough = if self.shards.len() > 1 { end - turns / 4 } else { end };
        loop {
            // A turn makes at most one state.
            let turns = end.saturating_sub(self.turns()).min(most_states.saturating_sub(self.states()));
            self.round(turns.div_ceil(self.shards.len() as u64).max(1));
            let has_mail = self.deliver();
            if let Some(ending) = self.ending(has_mail) {
                return Some(ending);
            }
            if self.gait == Gait::Depth && !has_mail {
                let lengths = self.shards.iter().filter_map(|shard| shard.least_length(self.at_least));
                self.at_least = lengths.min().unwrap_or(0).max(self.at_least);
            }
            if self.states() >= most_states {
                return Some(Ending::OutOfStates);
            }
            if self.turns() >= enough {
                return None;
            }
        }
    }

    fn round(&mut self, turns: u64) {
        let mut quota = Quota { turns, length: self.at_least };
        if self.shards.len() > 1 && !cfg!(target_family = "wasm") {
            if self.shards.iter().all(|shard| shard.waiting >= STATES_WORTH_A_THREAD)
                && self.pool.get_or_init(|| Pool::start(&self.model, self.shards.len())).is_some()
                && let Some(Some(pool)) = self.pool.get_mut()
            {
                return pool.work(&mut self.shards, quota);
            }
            quota.turns = turns.min(STATES_WORTH_A_THREAD as u64);
        }
        for shard in &mut self.shards {
            shard.work(quota, &mut self.space, || false);
        }
    }

    /// Moves every outbox to its inbox, and returns whether there is anything to read.
    fn deliver(&mut self) -> bool {
        for sender in 0..self.shards.len() {
            for receiver in 0..self.shards.len() {
                let sent = std::mem::take(&mut self.shards[sender].outbox[receiver]);
                let read = std::mem::replace(&mut self.shards[receiver].inbox[sender], sent);
                self.shards[sender].outbox[receiver] = read;
            }
        }
        self.shards.iter().any(Shard::has_mail)
    }

    fn ending(&mut self, has_mail: bool) -> Option<Ending> {
        let halts: Vec<Stop> = self.shards.iter().filter_map(|shard| shard.halt).collect();
        if halts.contains(&Stop::Unfaithful) {
            return Some(Ending::Unfaithful);
        }
        if let Some(&Stop::Won(last)) = halts.iter().find(|halt| matches!(halt, Stop::Won(_))) {
            return Some(self.moves_through(last).map_or(
                if self.gait == (Gait::Deeds { may_guess: true }) { Ending::Misled } else { Ending::Unfaithful },
                Ending::Won,
            ));
        }
        if !halts.is_empty() {
            return Some(Ending::Full);
        }
        if has_mail || self.shards.iter().any(|shard| shard.waiting > 0) {
            return None;
        }
        Some(match self.shards.iter().any(|shard| shard.cut_short) {
            _ if matches!(self.gait, Gait::Deeds { .. }) => Ending::CutShort,
            true if self.gait != Gait::Depth => Ending::CutShort,
            true if self.model.horizon > DEEPEST => Ending::Full,
            _ => Ending::Exhausted,
        })
    }

    /// States do not record their inputs, so these are found again by playing.
    fn moves_through(&mut self, last: Address) -> Option<Vec<Input>> {
        let parent = |at: &Address| Some(self.shards[at.shard].notes(at.id)).filter(|n| n.depth > 0).map(|n| n.parent);
        let path = std::iter::successors(Some(last), parent);
        let mut keys: Vec<Vec<u32>> = path.map(|at| self.shards[at.shard].store.key(at.id).to_vec()).collect();
        keys.reverse();
        let walker = &mut self.space.walker;
        let between = |step: usize| deeds::moves_between(walker, &keys[step], keys.get(step + 1).map(Vec::as_slice));
        (0..keys.len()).map(between).collect::<Option<Vec<_>>>().map(|legs| legs.concat())
    }
}
