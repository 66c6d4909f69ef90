//! Runs a rule as the reference does: one combination of its rows' matches after another.

use smallvec::SmallVec;

use super::rule::Ran;
use super::{Machine, Stop};
use crate::bits::Lanes;
use crate::bytecode::{RuleCode, Segment, Way};
use crate::engine::FaultKind;
use crate::engine::fault::Blame;
use crate::game::Direction;
use crate::source::limits;

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn rewrite_row(&mut self, row: &[Segment], placement: usize) -> bool {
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
    pub(super) fn run_in_full(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        if self.list_matches(rule)? == 0 { Ok(Ran::Missed) } else { self.rewrite_combinations(rule) }
    }

    /// Retests and rewrites each combination of the matches that have been listed.
    #[inline(never)]
    pub(super) fn rewrite_combinations(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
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

    /// Rewrites the present combination, and tells the observer and the blame.
    #[inline(never)]
    fn rewrite_in_view(&mut self, rule: &RuleCode) -> bool {
        let cells = self.cells_of_combination(rule);
        let contents = |machine: &Self, cell| {
            let planes = 0..machine.layout.meanings.len();
            planes.filter(|&plane| machine.bit(plane, cell)).collect::<SmallVec<[usize; 16]>>()
        };
        let is_blaming = cells.iter().filter(|_| self.core.blame.as_ref().is_some_and(Blame::wants_cells));
        let old: Vec<_> = is_blaming.map(|&cell| (cell, contents(self, cell))).collect();
        let shown = self.observer.as_ref().is_some_and(|observer| observer.wants_matches());
        if shown {
            self.observe(|observer, board| observer.applying(rule.source, &cells, board));
        }
        let changed = self.rewrite_rows(rule);
        if shown {
            self.observe(|observer, board| observer.applied(rule.source, &cells, board, changed));
        }
        let rewritten: Vec<_> = old.into_iter().filter(|(cell, old)| *old != contents(self, *cell)).collect();
        if let Some(blame) = self.core.blame.as_mut().filter(|_| changed) {
            blame.lines.insert(rule.line);
            blame.cells.extend(rewritten.into_iter().map(|(cell, _)| cell));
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
