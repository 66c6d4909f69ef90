//! Which rules a change in each plane can give new work.

use super::instruction::{Arena, Run};
use super::way::Placed;
use crate::bits::SparseSet;

/// Sets of rules, within one word of a bitset of rules.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wake {
    pub(crate) word: u32,
    /// Those that may now match somewhere new.
    pub(crate) always: u64,
    /// Those whose work the change may have undone, if they matched when they last ran.
    pub(crate) if_matched: u64,
    /// Those that cannot match while the plane is empty. Only in a list for gains.
    pub(crate) needing: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Wakes {
    pub(crate) lists: Arena<Wake>,
    /// By plane.
    pub(crate) on_gain: Vec<Run<Wake>>,
    pub(crate) on_loss: Vec<Run<Wake>>,
    /// By rule: bit `plane % 64` for each plane that it reads or writes.
    pub(crate) interests: Vec<u64>,
}

pub(super) struct WakesBuilder {
    on_gain: Vec<Vec<Wake>>,
    on_loss: Vec<Vec<Wake>>,
    interests: Vec<u64>,
}

impl WakesBuilder {
    pub(super) fn new(planes: usize) -> Self {
        Self { on_gain: vec![Vec::new(); planes], on_loss: vec![Vec::new(); planes], interests: Vec::new() }
    }

    /// Adds the next rule.
    pub(super) fn add(&mut self, cells: &[Placed<'_>], needs: &SparseSet, near: Option<u32>) {
        let (word, bit) = ((self.interests.len() / 64) as u32, 1 << (self.interests.len() % 64));
        let mut interest = 0;
        let mut note = |lists: &mut [Vec<Wake>], planes: &SparseSet, field: fn(&mut Wake) -> &mut u64| {
            for part in planes.parts() {
                interest |= part.mask;
                for plane in part.members() {
                    let list = &mut lists[plane];
                    if list.last().is_none_or(|last| last.word != word) {
                        list.push(Wake { word, ..Wake::default() });
                    }
                    let last = list.len() - 1;
                    *field(&mut list[last]) |= bit;
                }
            }
        };
        note(&mut self.on_gain, needs, |wake| &mut wake.needing);
        if let Some(near) = near {
            note(&mut self.on_gain, &SparseSet::from_iter([near as usize]), |wake| &mut wake.always);
        }
        for Placed { cell, effect, .. } in cells {
            for required in cell.any.iter().chain([&cell.has]) {
                note(&mut self.on_gain, required, |wake| &mut wake.always);
            }
            note(&mut self.on_loss, &cell.lacks, |wake| &mut wake.always);
            note(&mut self.on_gain, &effect.clear, |wake| &mut wake.if_matched);
            note(&mut self.on_loss, &effect.set, |wake| &mut wake.if_matched);
        }
        self.interests.push(interest);
    }

    pub(super) fn finish(self) -> Wakes {
        let mut lists = Arena::default();
        let on_gain = self.on_gain.into_iter().map(|list| lists.add(list)).collect();
        let on_loss = self.on_loss.into_iter().map(|list| lists.add(list)).collect();
        Wakes { lists, on_gain, on_loss, interests: self.interests }
    }
}
