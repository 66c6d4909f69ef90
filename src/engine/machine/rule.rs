//! Runs one rule: parks it or picks its way, and notes what came of it. The ways for one segment are here too.

use super::found::Anchors;
use super::{Machine, Stop};
use crate::bits::{Block, Lanes};
use crate::bytecode::{RuleCode, Segment, Shortcut, Way};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ran {
    Missed,
    /// With no change.
    Matched,
    Changed,
}

impl Ran {
    #[inline(always)]
    pub(super) fn matched(changed: bool) -> Self {
        if changed { Self::Changed } else { Self::Matched }
    }
}

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn run_rule(&mut self, index: usize, rule: &RuleCode) -> Result<Ran, Stop> {
        if self.park_if_needy(rule) {
            return Ok(Ran::Missed);
        }
        let ran = self.run_its_way(index, rule)?;
        self.finish_rule(index, rule, ran);
        Ok(ran)
    }

    /// Like `run_rule`, and also minds an observer, a `Blame` and `never_sleeps`.
    #[inline(never)]
    pub(super) fn run_watched(&mut self, index: usize, rule: &RuleCode) -> Result<Ran, Stop> {
        outlined!(self, {
            self.observe(|observer, board| observer.rule_started(rule.source, board));
            let mut ran = Ran::Missed;
            if self.core.never_sleeps || !self.park_if_needy(rule) {
                ran = if self.core.detailed { self.run_in_full(rule)? } else { self.run_its_way(index, rule)? };
                self.finish_rule(index, rule, ran);
            }
            self.observe(|observer, _| observer.rule_ended(rule.source, ran != Ran::Missed, ran == Ran::Changed));
            Ok(ran)
        })
    }

    /// Parks the rule if it needs an empty plane. Objects come before movements, and are likelier to stay away.
    #[inline(always)]
    pub(super) fn park_if_needy(&mut self, rule: &RuleCode) -> bool {
        self.core.work += 1;
        let mut needs = rule.needs;
        needs.mask ^= self.present(needs).mask;
        if needs.mask == 0 {
            let mut more = self.program.code.parts[rule.more_needs].iter();
            let Some(&part) = more.find(|&&part| self.present(part) != part) else { return false };
            needs = part;
            needs.mask ^= self.present(part).mask;
        }
        Shortcut::Sleep.taken();
        self.core.sleep.park(&self.program.wakes, needs.word as usize * 64 + needs.mask.trailing_zeros() as usize);
        true
    }

    #[inline(always)]
    pub(super) fn finish_rule(&mut self, index: usize, rule: &RuleCode, ran: Ran) {
        let matched = ran != Ran::Missed;
        self.core.sleep.ran(index, matched, matched & rule.restless | self.core.never_sleeps);
        if matched & rule.has_commands {
            self.queue_commands(rule.line);
        }
        if ran == Ran::Changed {
            self.wake(true);
        }
    }

    #[inline(always)]
    fn run_its_way(&mut self, index: usize, rule: &RuleCode) -> Result<Ran, Stop> {
        Ok(match rule.way {
            Way::AtOnce | Way::InTurn if WIDE => self.run_on_wide_board(index, rule),
            Way::AtOnce | Way::InTurn => {
                let segment = &self.program.code.segments[rule.segments][0];
                let mask = self.test(segment, 0);
                if mask.is_empty() {
                    Ran::Missed
                } else if rule.way == Way::AtOnce || mask.chunk().count() == 1 {
                    Shortcut::AtOnce.taken();
                    Ran::matched(self.rewrite(segment, 0, mask))
                } else {
                    Ran::matched(self.rewrite_in_turn(segment, Anchors { mask: mask.chunk(), base: 0 }).0)
                }
            }
            Way::RowsAtOnce => self.run_rows_at_once(rule)?,
            Way::RowsApart => self.run_rows_apart(rule)?,
            Way::DrawsAtOnce => self.run_draws_at_once(rule)?,
            Way::InFull | Way::Broken => self.run_in_full(rule)?,
        })
    }

    #[inline(always)]
    fn run_on_wide_board(&mut self, index: usize, rule: &RuleCode) -> Ran {
        let segment = &self.program.code.segments[rule.segments][0];
        let (settled_at, now) = (self.core.trail.take(index), self.core.trail.now());
        self.core.scratch.found.anchors.clear();
        let (matched, local) = self.scan_since(index, rule, segment, settled_at);
        let (mut changed, mut idle_match) = (false, false);
        for at in 0..self.core.scratch.found.anchors.len() {
            let anchors = self.core.scratch.found.anchors[at];
            if rule.way == Way::AtOnce {
                Shortcut::AtOnce.taken();
                changed |= self.rewrite(segment, anchors.base, self.lanes.load(&anchors.mask));
            } else {
                let (some_changed, some_idle) = self.rewrite_in_turn(segment, anchors);
                (changed, idle_match) = (changed | some_changed, idle_match | some_idle);
            }
        }
        // A match that changed nothing leaves no trail, yet a neighbour's rewrite can give it work in the same run.
        if !(idle_match || matched && rule.restless) {
            self.core.trail.settle(index, now);
        }
        // A local scan passes over old matches that had nothing to do. They still count, since that can change.
        let passed_over = local && !rule.restless && self.core.sleep.has_matched(index);
        if matched || passed_over { Ran::matched(changed) } else { Ran::Missed }
    }

    /// Returns whether any anchor changed the board, and whether any matched without changing it.
    #[inline(never)]
    fn rewrite_in_turn(&mut self, segment: &Segment, anchors: Anchors) -> (bool, bool) {
        outlined!(self, {
            Shortcut::InTurn.taken();
            let (mut changed, mut idle) = (false, false);
            for bit in self.lanes.load(&anchors.mask).ones() {
                let anchor = bit.wrapping_add_signed(anchors.base);
                self.core.work += 1;
                if self.retest(segment, anchor) {
                    let rewritten = self.rewrite_one(segment, anchor);
                    (changed, idle) = (changed | rewritten, idle | !rewritten);
                }
            }
            (changed, idle)
        })
    }
}
