//! Runs groups, loops and phases, jumping from one awake rule to the next.

use std::ops::Range;

use super::rule::Ran;
use super::{Machine, Stop};
use crate::bits::Lanes;
use crate::bytecode::{GroupCode, PhaseOp, Way};
use crate::engine::{Event, FaultKind};
use crate::game::LineId;
use crate::source::limits;

/// Some of a group's rules that take part in this visit, and whether any has matched.
pub(super) struct Active {
    pub(super) rules: Range<usize>,
    pub(super) matched: bool,
}

impl Active {
    pub(super) fn all_of(group: &GroupCode) -> Self {
        Self { rules: group.rules.clone(), matched: false }
    }
}

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn run_main_phase(&mut self, late: bool) -> Result<bool, Stop> {
        if self.program.code.is_elaborate { self.run_elaborate_phase(late) } else { self.run_phase(0, late) }
    }

    /// Runs the early or the late steps of a routine. Returns whether any group made a change.
    #[inline(always)]
    pub(super) fn run_phase(&mut self, routine: usize, late: bool) -> Result<bool, Stop> {
        let steps = &self.program.code.routines[routine][usize::from(late)];
        if steps.is_empty() { Ok(false) } else { self.run_steps(steps, late) }
    }

    #[inline(never)]
    pub(super) fn run_steps(&mut self, steps: &[PhaseOp], late: bool) -> Result<bool, Stop> {
        outlined!(self, {
            self.wake(false);
            let (mut next, mut jumps) = (0, 0);
            let (mut dirty, mut is_blaming) = (false, false);
            while let Some(step) = steps.get(next) {
                next += 1;
                match step {
                    PhaseOp::Groups(rules) => {
                        let rules = &mut rules.clone();
                        #[cfg(target_arch = "x86_64")]
                        {
                            dirty |= self.run_groups_natively(rules)?;
                        }
                        if rules.start < rules.end {
                            self.wake(false);
                            dirty |= self.run_groups(rules.clone())?;
                        }
                    }
                    PhaseOp::Script { group, lines } => {
                        self.wake(false);
                        dirty |= self.run_script(*group, lines, late)?;
                    }
                    PhaseOp::Loop(_) if !dirty => {}
                    PhaseOp::Loop(_) if jumps == limits::LOOP_JUMPS => break,
                    PhaseOp::Loop(first) => {
                        (next, jumps, dirty) = (*first, jumps + 1, false);
                        if jumps == limits::LOOP_JUMPS {
                            is_blaming = self.watch_last_round(FaultKind::LoopCap, steps.as_ptr().addr() + first);
                        }
                    }
                }
            }
            if is_blaming {
                self.report_cap(FaultKind::LoopCap, dirty && matches!(steps[next - 1], PhaseOp::Loop(_)));
            }
            Ok(dirty || jumps > 0)
        })
    }

    /// Most rules change nothing, so they are run as one list. A group counts only once one of its rules has.
    #[inline(always)]
    fn run_groups(&mut self, rules: Range<usize>) -> Result<bool, Stop> {
        let code = &self.program.code;
        let is_watched = self.observer.is_some() || self.core.detailed || self.core.never_sleeps;
        let (mut next, mut end, mut changed) = (rules.start, rules.end, false);
        // The group that this pass has changed the board in, and how many passes it has had.
        let (mut repeats, mut passes) = (None::<&GroupCode>, 0);
        loop {
            let Some(index) = self.core.sleep.next_awake(next, end) else {
                match repeats.take() {
                    Some(group) if passes + 2 < limits::GROUP_PASSES => {
                        (next, passes) = (group.rules.start, passes + 1)
                    }
                    Some(group) => {
                        self.run_group(group, &mut [Active::all_of(group)], passes + 1)?;
                        (next, end, passes) = (end, rules.end, 0);
                    }
                    None if end < rules.end => (next, end, passes) = (end, rules.end, 0),
                    None => return Ok(changed),
                }
                continue;
            };
            let rule = &code.rules[index];
            if rule.in_special_group | is_watched {
                let group = &code.groups[rule.group as usize];
                let is_banned = self.is_banned(group);
                if is_banned || !group.plain || is_watched {
                    changed |= !is_banned && self.run_group(group, &mut [Active::all_of(group)], 0)?;
                    next = group.rules.end;
                    continue;
                }
            }
            if self.run_rule(index, rule)? == Ran::Changed {
                let group = &code.groups[rule.group as usize];
                (repeats, end, changed) = (Some(group), group.rules.end, true);
            }
            self.check_work(rule.line)?;
            next = index + 1;
        }
    }

    #[inline(always)]
    pub(super) fn is_banned(&self, group: &GroupCode) -> bool {
        group.rigid != 0 && self.core.banned.contains(&group.rigid)
    }

    /// Runs a group of any kind, watched or not, that has had `passes` already. Returns whether it made a change.
    #[inline(never)]
    pub(super) fn run_group(&mut self, group: &GroupCode, active: &mut [Active], passes: u32) -> Result<bool, Stop> {
        if group.random {
            return self.run_random_group(active);
        }
        let mut is_blaming = false;
        // Once the rule that made the last change has run again, so have all the others.
        let mut end = usize::MAX;
        for pass in passes..limits::GROUP_PASSES {
            if pass == limits::GROUP_PASSES - 1 {
                is_blaming = self.watch_last_round(FaultKind::GroupCap, group.rules.start);
            }
            let (mut changed, mut last_change) = (false, 0);
            for Active { rules, matched } in active.iter_mut() {
                let mut next = rules.start;
                while let Some(index) = self.core.sleep.next_awake(next, rules.end).filter(|&index| index < end) {
                    let rule = &self.program.code.rules[index];
                    let ran = self.run_watched(index, rule)?;
                    *matched |= ran != Ran::Missed;
                    if ran == Ran::Changed {
                        (changed, last_change, end) = (changed | !rule.once, index, usize::MAX);
                    }
                    self.check_work(rule.line)?;
                    next = index + 1;
                }
            }
            if is_blaming {
                self.report_cap(FaultKind::GroupCap, changed);
            }
            if !changed {
                return Ok(pass > 0);
            }
            if self.game.dialect.stops_mid_pass {
                end = last_change + 1;
            }
        }
        Ok(true)
    }

    #[inline(always)]
    pub(super) fn check_work(&mut self, line: impl Into<Option<LineId>>) -> Result<(), Stop> {
        if self.core.work > self.core.work_limit { Err(self.stop(FaultKind::TooMuchWork, line)) } else { Ok(()) }
    }

    #[inline(never)]
    fn run_random_group(&mut self, active: &mut [Active]) -> Result<bool, Stop> {
        outlined!(self, {
            let rules = &self.program.code.rules;
            self.core.scratch.candidates.clear();
            let (mut total, mut last_scanned) = (0u64, 0);
            for lines in active.iter() {
                let mut next = lines.rules.start;
                while let Some(index) = self.core.sleep.next_awake(next, lines.rules.end) {
                    let count = self.count_candidates(index)?;
                    last_scanned = index;
                    if count > 0 {
                        self.core.scratch.candidates.push((index, count));
                        total = total.saturating_add(count);
                    }
                    next = index + 1;
                }
            }
            if total == 0 {
                return Ok(false);
            }
            let (mut drawn, mut chosen) = (self.draw(total), 0);
            while drawn >= self.core.scratch.candidates[chosen].1 {
                drawn -= self.core.scratch.candidates[chosen].1;
                chosen += 1;
            }
            let index = self.core.scratch.candidates[chosen].0;
            let rule = &rules[index];
            self.observe(|observer, board| observer.rule_started(rule.source, board));
            let changed = self.rewrite_drawn_match(rule, drawn, index == last_scanned)?;
            self.finish_rule(index, rule, Ran::matched(changed));
            self.observe(|observer, _| observer.rule_ended(rule.source, true, changed));
            active.iter_mut().for_each(|lines| lines.matched = lines.rules.contains(&index));
            Ok(changed)
        })
    }

    /// The number of ways in which a rule of a random group matches.
    #[inline(always)]
    fn count_candidates(&mut self, index: usize) -> Result<u64, Stop> {
        let rule = &self.program.code.rules[index];
        let segments = &self.program.code.segments[rule.segments];
        self.check_work(rule.line)?;
        self.observe(|observer, board| observer.rule_started(rule.source, board));
        let mut count = 0;
        if self.core.never_sleeps || !self.park_if_needy(rule) {
            if rule.way == Way::Broken || rule.has_gaps {
                count = self.list_matches(rule)?;
            } else if self.scan_rule(rule) {
                count = 1;
                for segment in 0..segments.len() {
                    count = count.saturating_mul(self.core.scratch.found.count(segment));
                }
            }
            self.core.sleep.ran(index, count > 0, count > 0 || self.core.never_sleeps);
        }
        self.observe(|observer, _| observer.rule_ended(rule.source, count > 0, false));
        Ok(count)
    }

    /// Calls a blame to the last round before a cap, unless this cap has been reported.
    #[cold]
    pub(super) fn watch_last_round(&mut self, kind: FaultKind, place: usize) -> bool {
        let watched = !self.core.warned.contains(&(kind, place)) && self.start_blame();
        if watched {
            self.core.warned.push((kind, place));
        }
        watched
    }

    #[cold]
    pub(super) fn report_cap(&mut self, kind: FaultKind, was_hit: bool) {
        let fault = self.finish_blame(kind, None);
        if was_hit && !fault.lines.is_empty() {
            self.core.events.push(Event::Warning(fault));
        } else {
            self.core.warned.pop();
        }
    }
}
