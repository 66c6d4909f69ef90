//! Turns the anchors of a rule's segments into matches of its rows, in the reference's order.

use std::ops::Range;

use super::{Machine, Stop};
use crate::bits::{self, Block, Lanes};
use crate::bytecode::{RuleCode, Segment};
use crate::engine::FaultKind;
use crate::game::Direction;
use crate::source::limits;

/// The anchor of each of a row's segments.
pub(super) type Placement = [u32; 3];

#[derive(Clone, Default)]
pub(super) struct Matches {
    pub(super) placements: Vec<Placement>,
    pub(super) rows: Vec<Row>,
    /// The anchors of a row's second and third segments, one bit each. Empty between uses.
    later: [Vec<u64>; 2],
}

#[derive(Clone)]
pub(super) struct Row {
    /// Places in the rule's segments.
    pub(super) segments: Range<usize>,
    /// Places in `Matches::placements`.
    pub(super) placements: Range<usize>,
    /// The placement that the present combination takes.
    pub(super) at: usize,
}

impl Matches {
    /// The number of ways to take one match from each row.
    pub(super) fn combinations(&self) -> u64 {
        self.rows.iter().fold(1, |count: u64, row| count.saturating_mul(row.placements.len() as u64))
    }

    /// Steps to the next combination that differs in `row` or a later row. The first row varies fastest.
    #[inline(always)]
    pub(super) fn advance(&mut self, row: usize) -> bool {
        for (index, at_row) in self.rows.iter_mut().enumerate() {
            if index >= row && at_row.at + 1 < at_row.placements.end {
                at_row.at += 1;
                return true;
            }
            at_row.at = at_row.placements.start;
        }
        false
    }

    pub(super) fn choose(&mut self, mut combination: u64) {
        for row in &mut self.rows {
            let count = row.placements.len() as u64;
            row.at = row.placements.start + (combination % count) as usize;
            combination /= count;
        }
    }
}

/// A row or column of the board, as a rule walks along it.
struct Track {
    step: usize,
    length: usize,
    backwards: bool,
}

impl Track {
    /// Where a segment of `next` cells could lie beyond one of `length` cells, nearest first: each anchor, and how
    /// far along the track it is.
    #[inline(always)]
    fn beyond(&self, (anchor, along): (usize, usize), length: u32, next: u32) -> impl Iterator<Item = (usize, usize)> {
        let (length, next) = (length as usize, next as usize);
        let (nearest, count) = match self.backwards {
            true => (-(next as isize), (along + 1).saturating_sub(next)),
            false => (length as isize, (self.length + 1).saturating_sub(along + length + next)),
        };
        let (sign, step) = (if self.backwards { -1 } else { 1 }, self.step as isize);
        (0..count as isize).map(move |gap| {
            let distance = nearest + sign * gap;
            (anchor.wrapping_add_signed(distance * step), along.wrapping_add_signed(distance))
        })
    }
}

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// Fills `Matches` from `Found`, each row in reading order. False as soon as a row has no match.
    #[inline(always)]
    pub(super) fn list_rows(&mut self, rule: &RuleCode) -> Result<bool, Stop> {
        let segments = &self.program.code.segments[rule.segments];
        self.core.scratch.matches.placements.clear();
        self.core.scratch.matches.rows.clear();
        let mut first = 0;
        for row in segments.chunk_by(|_, next| next.after_gap) {
            if !self.list_row(rule, row, first, usize::MAX)? {
                return Ok(false);
            }
            first += row.len();
        }
        Ok(true)
    }

    /// Adds a row to `Matches`. It may stop once it has `enough`.
    #[inline(always)]
    pub(super) fn list_row(
        &mut self,
        rule: &RuleCode,
        row: &[Segment],
        first: usize,
        enough: usize,
    ) -> Result<bool, Stop> {
        let scratch = &mut self.core.scratch;
        let start = scratch.matches.placements.len();
        if row.len() == 1 {
            for anchors in &scratch.found.anchors[scratch.found.of_segment(first)] {
                for bit in self.lanes.load(&anchors.mask).ones() {
                    scratch.matches.placements.push([bit.wrapping_add_signed(anchors.base) as u32, 0, 0]);
                }
            }
        } else {
            self.list_across_gaps(rule, row, first, start.saturating_add(enough))?;
        }
        let matches = &mut self.core.scratch.matches;
        let placements = start..matches.placements.len();
        self.core.work += placements.len() as u64 / 4;
        matches.rows.push(Row { segments: first..first + row.len(), placements, at: start });
        Ok(matches.placements.len() > start)
    }

    #[inline(never)]
    fn list_across_gaps(&mut self, rule: &RuleCode, row: &[Segment], first: usize, enough: usize) -> Result<(), Stop> {
        outlined!(self, {
            self.flip_later_anchors(row, first);
            let walked = self.walk_gaps(rule, row, first, enough);
            self.flip_later_anchors(row, first);
            walked.map_err(|kind| self.stop(kind, rule.line))
        })
    }

    /// Shows the later segments' anchors in `Matches::later`, or hides them again.
    #[inline(always)]
    fn flip_later_anchors(&mut self, row: &[Segment], first: usize) {
        let scratch = &mut self.core.scratch;
        for (later, index) in scratch.matches.later.iter_mut().zip(first + 1..first + row.len()) {
            later.resize(self.layout.words() + 5, 0);
            for anchors in &scratch.found.anchors[scratch.found.of_segment(index)] {
                let (word, shift) = (anchors.base.div_euclid(64), anchors.base.rem_euclid(64));
                let mut carry = 0;
                for (at, bits) in (word..).zip(anchors.mask.0.into_iter().chain([0])) {
                    if let Some(target) = later.get_mut(at as usize) {
                        *target ^= bits << shift | carry;
                    }
                    carry = bits >> 1 >> (63 - shift);
                }
            }
        }
    }

    #[inline(always)]
    fn walk_gaps(&mut self, rule: &RuleCode, row: &[Segment], first: usize, enough: usize) -> Result<(), FaultKind> {
        let (width, vertical) = (self.layout.width, rule.direction.is_vertical());
        let (step, length) = if vertical { (width, self.layout.height) } else { (1, width) };
        let track = Track { step, length, backwards: matches!(rule.direction, Direction::Up | Direction::Left) };
        let (found, work) = (&self.core.scratch.found, &mut self.core.work);
        let Matches { placements, later: [seconds, thirds], .. } = &mut self.core.scratch.matches;
        for anchors in &found.anchors[found.of_segment(first)] {
            for bit in self.lanes.load(&anchors.mask).ones() {
                let anchor = bit.wrapping_add_signed(anchors.base);
                let along = if vertical { anchor as u32 / width as u32 } else { anchor as u32 % width as u32 };
                *work += 1 + length as u64 / 8;
                for second in track.beyond((anchor, along as usize), row[0].length, row[1].length) {
                    if !bits::bit(seconds, second.0) {
                        continue;
                    }
                    let Some(last) = row.get(2) else {
                        placements.push([anchor as u32, second.0 as u32, 0]);
                        continue;
                    };
                    *work += 1 + length as u64 / 8;
                    let ends =
                        track.beyond(second, row[1].length, last.length).filter(|third| bits::bit(thirds, third.0));
                    placements.extend(ends.map(|third| [anchor as u32, second.0 as u32, third.0 as u32]));
                    within_limits(placements.len(), *work)?;
                }
                within_limits(placements.len(), *work)?;
                if placements.len() >= enough {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Puts each row's matches in column order if the rule is vertical. Those with one anchor keep their order,
    /// which is by gap.
    #[inline(always)]
    pub(super) fn sort_matches(&mut self, rule: &RuleCode) {
        if !rule.direction.is_vertical() {
            return;
        }
        let width = self.layout.width as u32;
        let Matches { placements, rows, .. } = &mut self.core.scratch.matches;
        for row in rows.iter().filter(|row| row.placements.len() > 1) {
            self.core.work += row.placements.len() as u64;
            placements[row.placements.clone()].sort_unstable_by_key(|&[first, second, third]| {
                (first % width, first, first.abs_diff(second), first.abs_diff(third))
            });
        }
    }
}

#[inline(always)]
fn within_limits(matches: usize, work: u64) -> Result<(), FaultKind> {
    if matches as u64 > limits::MATCHES_PER_RULE {
        return Err(FaultKind::TooManyMatches);
    }
    if work > limits::WORK_PER_TURN { Err(FaultKind::TooMuchWork) } else { Ok(()) }
}
