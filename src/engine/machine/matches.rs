//! Turns the anchors of a rule's segments into matches of its rows, in the reference's order.

use super::found::{Placement, Row};
use super::{Machine, Stop};
use crate::bits::{self, Block, Lanes};
use crate::bytecode::{RuleCode, Segment};
use crate::engine::FaultKind;
use crate::game::Direction;
use crate::source::limits;

/// A row or column of the board, as a rule walks along it.
#[derive(Clone, Copy)]
struct Track {
    width: u32,
    vertical: bool,
    backwards: bool,
    /// From one cell to the next.
    step: usize,
    length: usize,
}

/// Evenly spaced anchors on a track, from the lowest cell.
struct Stretch {
    lowest: usize,
    count: usize,
}

impl Track {
    /// Where a segment of `next` cells could lie beyond one of `length` cells at `anchor`.
    #[inline(always)]
    fn beyond(self, anchor: u32, length: u32, next: u32) -> Stretch {
        let along = if self.vertical { anchor / self.width } else { anchor % self.width } as usize;
        let (anchor, length, next) = (anchor as usize, length as usize, next as usize);
        match self.backwards {
            true => Stretch { lowest: anchor - along * self.step, count: (along + 1).saturating_sub(next) },
            false => Stretch {
                lowest: anchor + length * self.step,
                count: (self.length + 1).saturating_sub(along + length + next),
            },
        }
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
        let (placements, is_guard) = (start..matches.placements.len(), !row.iter().any(Segment::acts));
        self.core.work += placements.len() as u64 / 4;
        matches.rows.push(Row { segments: first..first + row.len(), placements, at: start, is_guard, since: 0 });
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

    /// On a wide board, shows the later segments' anchors in `Matches::later`, or hides them again.
    #[inline(always)]
    fn flip_later_anchors(&mut self, row: &[Segment], first: usize) {
        if !WIDE {
            return;
        }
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
        let backwards = matches!(rule.direction, Direction::Up | Direction::Left);
        let track = Track { width: width as u32, vertical, backwards, step, length };
        for at in self.core.scratch.found.of_segment(first) {
            let anchors = self.core.scratch.found.anchors[at];
            for bit in self.lanes.load(&anchors.mask).ones() {
                let start = self.core.scratch.matches.placements.len();
                self.extend_across_gap(track, row, first, 1, [bit.wrapping_add_signed(anchors.base) as u32, 0, 0]);
                if row.len() == 3 {
                    let pairs = start..self.core.scratch.matches.placements.len();
                    for pair in pairs.clone() {
                        self.extend_across_gap(track, row, first, 2, self.core.scratch.matches.placements[pair]);
                        self.within_limits()?;
                    }
                    self.core.scratch.matches.placements.drain(pairs);
                }
                self.within_limits()?;
                if self.core.scratch.matches.placements.len() >= enough {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Lists `placement` once for each anchor that the row's segment `index` has beyond the one before, nearest first.
    #[inline(always)]
    fn extend_across_gap(
        &mut self,
        track: Track,
        row: &[Segment],
        first: usize,
        index: usize,
        mut placement: Placement,
    ) {
        let Stretch { lowest, count } = track.beyond(placement[index - 1], row[index - 1].length, row[index].length);
        let (found, matches) = (&self.core.scratch.found, &mut self.core.scratch.matches);
        let start = matches.placements.len();
        let mut add = |anchor: usize| {
            placement[index] = anchor as u32;
            matches.placements.push(placement);
        };
        if WIDE {
            let anchors = (0..count).map(|gap| lowest + gap * track.step);
            anchors.filter(|&anchor| bits::bit(&matches.later[index - 1], anchor)).for_each(add);
        } else if count > 0 {
            let mut stretch =
                self.lanes.upwards(lowest).without(self.lanes.upwards(lowest + (count - 1) * track.step + 1));
            if track.vertical {
                stretch = stretch & self.lanes.load(&self.layout.first_column).rotate(lowest);
            }
            for anchor in (stretch & self.lanes.load(&found.anchors[first + index].mask)).ones() {
                add(anchor);
            }
        }
        if track.backwards {
            matches.placements[start..].reverse();
        }
        self.core.work += 1 + count as u64 / 8;
    }

    #[inline(always)]
    fn within_limits(&self) -> Result<(), FaultKind> {
        if self.core.scratch.matches.placements.len() as u64 > limits::MATCHES_PER_RULE {
            return Err(FaultKind::TooManyMatches);
        }
        if self.core.work > self.core.work_limit { Err(FaultKind::TooMuchWork) } else { Ok(()) }
    }

    /// Puts each row's matches in the order that the rule takes them in.
    #[inline(always)]
    pub(super) fn sort_matches(&mut self, rule: &RuleCode) {
        let matches = &mut self.core.scratch.matches;
        for row in (0..matches.rows.len()).filter(|_| rule.direction.is_vertical()) {
            let placements = matches.rows[row].placements.clone();
            if placements.len() > 1 {
                self.core.work += placements.len() as u64 / 4;
                matches.sort_by_column(placements, self.layout.width as u32);
            }
        }
    }
}
