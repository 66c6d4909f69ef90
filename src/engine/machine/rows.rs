//! Runs a rule of several segments without going through their combinations.

use super::found::Anchors;
use super::rule::Ran;
use super::{Machine, Stop};
use crate::bits::{Block, Lanes};
use crate::bytecode::{RuleCode, Segment, Shortcut};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(never)]
    pub(super) fn run_rows_at_once(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        outlined!(self, {
            if !self.scan_rule(rule) {
                return Ok(Ran::Missed);
            }
            Shortcut::AtOnce.taken();
            if rule.has_gaps && !self.has_whole_gaps() {
                return self.rewrite_listed_rows(rule);
            }
            let mut changed = false;
            for (index, segment) in self.program.code.segments[rule.segments].iter().enumerate() {
                changed |= segment.acts() && self.rewrite_found(segment, index);
            }
            Ok(Ran::matched(changed))
        })
    }

    /// For anchors that have not been paired across their ellipses.
    #[inline(never)]
    fn rewrite_listed_rows(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        outlined!(self, {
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
            let (mut changed, mut first, mut listed) = (false, 0, 0);
            for row in rows() {
                if let [segment] = row {
                    changed |= segment.acts() && self.rewrite_found(segment, first);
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

    /// The rows with one match are rewritten once. If they all still match, each match of the row that has several
    /// gets its turn with them; otherwise only the first has had one.
    #[inline(never)]
    pub(super) fn run_rows_apart(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        outlined!(self, {
            if !self.scan_rule(rule) {
                return Ok(Ran::Missed);
            }
            let acting = self.program.code.segments[rule.segments].iter().enumerate().filter(|(_, row)| row.acts());
            let mut crowded = None;
            for (index, row) in acting.clone() {
                if self.core.scratch.found.count(index) > 1 && crowded.replace((index, row)).is_some() {
                    self.list_rows(rule)?;
                    return self.rewrite_combinations(rule);
                }
            }
            Shortcut::RowsApart.taken();
            let (mut changed, mut all_last) = (false, true);
            for (index, row) in acting {
                if crowded.is_none_or(|(crowded, _)| crowded != index) {
                    changed |= self.rewrite_found(row, index);
                    all_last = all_last && crowded.is_some() && self.retest(row, self.first_anchor(rule, index));
                }
            }
            changed |= match crowded {
                Some((index, row)) if all_last => self.rewrite_found(row, index),
                Some((index, row)) => self.rewrite_one(row, self.first_anchor(rule, index)),
                None => false,
            };
            Ok(Ran::matched(changed))
        })
    }

    /// Rewrites all that has been found of the rule's segment `index`.
    #[inline(never)]
    fn rewrite_found(&mut self, segment: &Segment, index: usize) -> bool {
        outlined!(self, {
            let mut changed = false;
            for at in self.core.scratch.found.of_segment(index) {
                let Anchors { mask, base } = self.core.scratch.found.anchors[at];
                changed |= self.rewrite(segment, base, self.lanes.load(&mask));
            }
            changed
        })
    }

    /// Of those found for the rule's segment `index`, the one that the reference takes first.
    #[inline(always)]
    fn first_anchor(&self, rule: &RuleCode, index: usize) -> usize {
        let (found, width) = (&self.core.scratch.found, self.layout.width as u32);
        let mut first = (u32::MAX, 0);
        for anchors in &found.anchors[found.of_segment(index)] {
            for bit in self.lanes.load(&anchors.mask).ones() {
                let anchor = bit.wrapping_add_signed(anchors.base);
                if !rule.direction.is_vertical() {
                    return anchor;
                }
                first = first.min((anchor as u32 % width, anchor));
            }
        }
        first.1
    }
}
