//! Which rules are worth looking at. This is a cache: it is no part of a `State`, and never changes an outcome.
//!
//! A rule is put to sleep as it runs, and woken by a change in a plane that it reads or writes. One that needs an
//! empty plane is *parked* on it, along with all the others that do, and nothing else wakes it.

use crate::bytecode::{Program, Wakes};

#[derive(Clone)]
pub(super) struct Sleep {
    /// One entry to 64 rules, and a spare.
    words: Vec<RuleFlags>,
    /// For each entry of `Wakes::lists`, the rules that are parked on its plane.
    held: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct RuleFlags {
    pub(super) awake: u64,
    parked: u64,
    /// Machine code does without parking.
    parkable: u64,
    /// When it last ran.
    pub(super) matched: u64,
}

impl Sleep {
    pub(super) fn new(program: &Program) -> Self {
        let words = vec![RuleFlags { parkable: u64::MAX, ..RuleFlags::default() }; program.code.rules.len() / 64 + 1];
        let mut sleep = Self { words, held: vec![0; program.wakes.lists.len()] };
        sleep.wake_all();
        sleep
    }

    pub(super) fn wake_all(&mut self) {
        self.words.iter_mut().for_each(|flags| (flags.awake, flags.parked, flags.matched) = (u64::MAX, 0, u64::MAX));
        self.held.fill(0);
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) fn park_only(&mut self, rules: &[u64]) {
        self.wake_all();
        self.words.iter_mut().zip(rules).for_each(|(flags, &rules)| flags.parkable = rules);
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn flags(&mut self) -> &mut [RuleFlags] {
        &mut self.words
    }

    /// The first rule from `start` that is awake, if it comes before `end`.
    #[inline(always)]
    pub(super) fn next_awake(&self, start: usize, end: usize) -> Option<usize> {
        let mut word = start / 64;
        let mut awake = self.words[word].awake & u64::MAX << (start % 64);
        while awake == 0 {
            word += 1;
            if word * 64 >= end {
                return None;
            }
            awake = self.words[word].awake;
        }
        Some(word * 64 + awake.trailing_zeros() as usize).filter(|&rule| rule < end)
    }

    /// Notes how a rule's run went. Its own changes may wake it afterwards.
    #[inline(always)]
    pub(super) fn ran(&mut self, rule: usize, matched: bool, stays_awake: bool) {
        let (flags, shift) = (&mut self.words[rule / 64], rule % 64);
        flags.awake = flags.awake & !(1 << shift) | u64::from(stays_awake) << shift;
        flags.matched = flags.matched & !(1 << shift) | u64::from(matched) << shift;
    }

    #[inline(always)]
    pub(super) fn has_matched(&self, rule: usize) -> bool {
        self.words[rule / 64].matched >> (rule % 64) & 1 != 0
    }

    /// Parks every rule that needs `plane`, which is empty.
    #[inline(always)]
    pub(super) fn park(&mut self, wakes: &Wakes, plane: usize) {
        let list = wakes.on_gain[plane];
        for (wake, held) in wakes.lists[list].iter().zip(&mut self.held[list.range()]) {
            let flags = &mut self.words[wake.word as usize];
            let needing = wake.needing & flags.parkable;
            *held |= needing & !flags.parked;
            flags.parked |= needing;
            flags.awake &= !needing;
        }
    }

    #[inline(always)]
    pub(super) fn gained(&mut self, wakes: &Wakes, plane: usize) {
        let list = wakes.on_gain[plane];
        for (wake, held) in wakes.lists[list].iter().zip(&mut self.held[list.range()]) {
            let flags = &mut self.words[wake.word as usize];
            flags.parked &= !std::mem::take(held);
            flags.awake |= (wake.always | wake.if_matched & flags.matched) & !flags.parked;
        }
    }

    #[inline(always)]
    pub(super) fn lost(&mut self, wakes: &Wakes, plane: usize) {
        for wake in &wakes.lists[wakes.on_loss[plane]] {
            let flags = &mut self.words[wake.word as usize];
            flags.awake |= (wake.always | wake.if_matched & flags.matched) & !flags.parked;
        }
    }
}

/// The latest writes to a large board, so that a woken rule can look only near them.
#[derive(Clone, Default)]
pub(super) struct Trail {
    /// A ring of planes and blocks.
    writes: Vec<(u32, u32)>,
    count: u64,
    /// By rule: `count` when it last ran, if all its work since must lie near a later write. Otherwise 0.
    settled_at: Vec<u64>,
}

impl Trail {
    pub(super) const LENGTH: usize = 1024;

    pub(super) fn new(rules: usize) -> Self {
        Self { writes: vec![(0, 0); Self::LENGTH], count: Self::LENGTH as u64 + 1, settled_at: vec![0; rules] }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, plane: usize, block: usize) {
        self.writes[self.count as usize % Self::LENGTH] = (plane as u32, block as u32);
        self.count += 1;
    }

    #[inline(always)]
    pub(super) fn now(&self) -> u64 {
        self.count
    }

    /// When the rule was last settled. It is then unsettled until `settle` says otherwise.
    #[inline(always)]
    pub(super) fn take(&mut self, rule: usize) -> u64 {
        std::mem::take(&mut self.settled_at[rule])
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, rule: usize, at: u64) {
        self.settled_at[rule] = at;
    }

    /// The plane and block of one of the last `LENGTH` writes.
    #[inline(always)]
    pub(super) fn write(&self, index: u64) -> (usize, usize) {
        let (plane, block) = self.writes[index as usize % Self::LENGTH];
        (plane as usize, block as usize)
    }
}
