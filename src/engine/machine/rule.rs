//! Runs one rule, in one of its ways.

use smallvec::SmallVec;

use super::scan::Anchors;
use super::{Machine, Stop};
use crate::bits::{Block, Lanes};
use crate::bytecode::{RuleCode, Segment, Shortcut, Way};
use crate::engine::FaultKind;
use crate::engine::fault::Witness;
use crate::game::Direction;
use crate::source::limits;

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

    /// Like `run_rule`, and also minds the observer, the witness and the vigil.
    #[inline(never)]
    pub(super) fn run_watched(&mut self, index: usize, rule: &RuleCode) -> Result<Ran, Stop> {
        outlined!(self, {
            self.observe(|observer, board| observer.rule_started(rule.source, board));
            let mut ran = Ran::Missed;
            if self.core.vigil || !self.park_if_needy(rule) {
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
        self.core.sleep.ran(index, matched, matched & rule.restless | self.core.vigil);
        if matched & rule.has_commands {
            let queued = self.core.queue.add(rule.line, self.game.rules.line(rule.line));
            if let Some(observer) = &mut self.observer {
                queued.iter().for_each(|&(command, line)| observer.queued(line, command));
            }
        }
        if ran == Ran::Changed {
            self.wake(true);
        }
    }

    #[inline(always)]
    fn run_its_way(&mut self, index: usize, rule: &RuleCode) -> Result<Ran, Stop> {
        let ran = match rule.way {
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
            Way::InFull | Way::Broken => self.run_in_full(rule)?,
        };
        if let Some(shared) = rule.shared.filter(|_| ran == Ran::Missed) {
            self.look_for_shared_cell(index, shared as usize);
        }
        Ok(ran)
    }

    /// When one rule of a line has missed, the others will too if the cell that they share is nowhere.
    #[inline(always)]
    fn look_for_shared_cell(&mut self, index: usize, shared: usize) {
        let shared = &self.program.code.shared[shared];
        if index == shared.rules.start && !self.core.vigil {
            self.core.scratch.found.anchors.clear();
            if !self.scan(&shared.cell) {
                Shortcut::ShareCells.taken();
                self.core.sleep.rest(shared.rules.clone());
            }
        }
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

    #[inline(never)]
    fn run_rows_at_once(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        outlined!(self, {
            if !self.scan_rule(rule) {
                return Ok(Ran::Missed);
            }
            let segments = &self.program.code.segments[rule.segments];
            let rows = || segments.chunk_by(|_, next| next.after_gap);
            self.core.scratch.matches.placements.clear();
            self.core.scratch.matches.rows.clear();
            let mut first = 0;
            for row in rows() {
                let enough = if row.iter().any(Segment::acts) { usize::MAX } else { 1 };
                if row.len() > 1 && !self.list_row(rule, row, first, enough)? {
                    return Ok(Ran::Missed);
                }
                first += row.len();
            }
            Shortcut::AtOnce.taken();
            let (mut changed, mut first, mut listed) = (false, 0, 0);
            for row in rows() {
                if let [segment] = row {
                    for at in if segment.acts() { self.core.scratch.found.of_segment(first) } else { 0..0 } {
                        let Anchors { mask, base } = self.core.scratch.found.anchors[at];
                        changed |= self.rewrite(segment, base, self.lanes.load(&mask));
                    }
                } else {
                    for at in self.core.scratch.matches.rows[listed].placements.clone() {
                        changed |= self.rewrite_row(row, at);
                    }
                    listed += 1;
                }
                first += row.len();
            }
            Ok(Ran::matched(changed))
        })
    }

    #[inline(always)]
    fn rewrite_row(&mut self, row: &[Segment], placement: usize) -> bool {
        let mut changed = false;
        for (segment, anchor) in row.iter().zip(self.core.scratch.matches.placements[placement]) {
            changed |= segment.acts() && self.rewrite_one(segment, anchor as usize);
        }
        changed
    }

    /// Lists a rule's matches, and counts their combinations.
    #[inline(never)]
    pub(super) fn list_matches(&mut self, rule: &RuleCode) -> Result<u64, Stop> {
        if !outlined!(self, Ok(self.scan_rule(rule) && self.list_rows(rule)?))? {
            return Ok(0);
        }
        match self.core.scratch.matches.combinations() {
            _ if rule.way == Way::Broken => Err(self.stop(FaultKind::BadEllipses, rule.line)),
            count => Ok(count),
        }
    }

    #[inline(never)]
    fn run_in_full(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        if self.list_matches(rule)? == 0 {
            return Ok(Ran::Missed);
        }
        self.sort_matches(rule);
        outlined!(self, {
            let (mut changed, mut deeds) = (false, 0);
            // The row that the latest combinations have all failed on, and how many they are.
            let mut failing = (None, 0);
            for tried in 0..limits::MATCHES_PER_RULE {
                let broken = if changed { self.broken_row(rule) } else { None };
                if broken.is_none() {
                    let rewritten = self.rewrite_combination(rule);
                    changed |= rewritten;
                    deeds += u64::from(rewritten | rule.cell_by_cell | self.core.detailed);
                }
                failing = (broken, if failing.0 == broken { failing.1 + 1 } else { 1 });
                let matches = &mut self.core.scratch.matches;
                let row_is_used_up = broken.is_some_and(|row| failing.1 >= matches.rows[row].placements.len());
                if row_is_used_up || !matches.advance(broken, deeds) {
                    self.core.work += tried;
                    return Ok(Ran::matched(changed));
                }
            }
            Err(self.stop(FaultKind::TooManyMatches, rule.line))
        })
    }

    /// The last row whose match in the present combination no longer holds.
    #[inline(always)]
    fn broken_row(&self, rule: &RuleCode) -> Option<usize> {
        let (segments, matches) = (&self.program.code.segments[rule.segments], &self.core.scratch.matches);
        matches.rows.iter().rposition(|row| {
            let mut anchored = segments[row.segments.clone()].iter().zip(matches.placements[row.at]);
            !anchored.all(|(segment, anchor)| self.retest(segment, anchor as usize))
        })
    }

    #[inline(always)]
    pub(super) fn rewrite_combination(&mut self, rule: &RuleCode) -> bool {
        if self.core.detailed { self.rewrite_in_view(rule) } else { self.rewrite_rows(rule) }
    }

    #[inline(always)]
    fn rewrite_rows(&mut self, rule: &RuleCode) -> bool {
        let segments = &self.program.code.segments[rule.segments];
        let mut changed = false;
        for row in 0..self.core.scratch.matches.rows.len() {
            let row = &self.core.scratch.matches.rows[row];
            if !row.is_guard {
                changed |= self.rewrite_row(&segments[row.segments.clone()], row.at);
            }
        }
        changed
    }

    /// Rewrites the present combination, and tells the observer and the witness.
    #[inline(never)]
    fn rewrite_in_view(&mut self, rule: &RuleCode) -> bool {
        let cells = self.cells_of_combination(rule);
        let contents = |machine: &Self, cell| {
            let planes = 0..machine.layout.meanings.len();
            planes.filter(|&plane| machine.bit(plane, cell)).collect::<SmallVec<[usize; 16]>>()
        };
        let witnessed = cells.iter().filter(|_| self.core.witness.as_ref().is_some_and(Witness::wants_cells));
        let old: Vec<_> = witnessed.map(|&cell| (cell, contents(self, cell))).collect();
        let shown = self.observer.as_ref().is_some_and(|observer| observer.wants_matches());
        if shown {
            self.observe(|observer, board| observer.applying(rule.source, &cells, board));
        }
        let changed = self.rewrite_rows(rule);
        if shown {
            self.observe(|observer, board| observer.applied(rule.source, &cells, board, changed));
        }
        let rewritten: Vec<_> = old.into_iter().filter(|(cell, old)| *old != contents(self, *cell)).collect();
        if let Some(witness) = self.core.witness.as_mut().filter(|_| changed) {
            witness.lines.insert(rule.line);
            witness.cells.extend(rewritten.into_iter().map(|(cell, _)| cell));
        }
        changed
    }

    fn cells_of_combination(&self, rule: &RuleCode) -> SmallVec<[usize; 8]> {
        let (segments, matches) = (&self.program.code.segments[rule.segments], &self.core.scratch.matches);
        let step = if rule.direction.is_vertical() { self.layout.width } else { 1 };
        let mut cells = SmallVec::new();
        for row in &matches.rows {
            for (segment, anchor) in segments[row.segments.clone()].iter().zip(matches.placements[row.at]) {
                let start = cells.len();
                cells.extend((0..segment.length as usize).map(|index| anchor as usize + index * step));
                if matches!(rule.direction, Direction::Up | Direction::Left) {
                    cells[start..].reverse();
                }
            }
        }
        cells
    }
}
