//! Where a rule has been found to match.

use std::ops::Range;

use crate::bits::Chunk;

/// Anchors among the 256 cells from `base`. On a narrow board `base` is 0; on a wide one it may be negative.
#[derive(Clone, Copy)]
pub(super) struct Anchors {
    pub(super) mask: Chunk,
    pub(super) base: isize,
}

/// The anchors of a rule's segments.
#[derive(Clone, Default)]
pub(super) struct Found {
    /// Segment after segment, each in reading order. No mask is empty.
    pub(super) anchors: Vec<Anchors>,
    /// Where each segment's end.
    pub(super) ends: Vec<usize>,
    /// The blocks of the seed that a local scan is to look at, one bit each.
    pub(super) nearby: Vec<u64>,
}

impl Found {
    #[inline(always)]
    pub(super) fn of_segment(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    /// How many anchors a segment has.
    #[inline(always)]
    pub(super) fn count(&self, index: usize) -> u64 {
        let mut count = 0;
        for anchors in &self.anchors[self.of_segment(index)] {
            count += u64::from(anchors.mask.count());
        }
        count
    }
}

/// The anchor of each of a row's segments.
pub(super) type Placement = [u32; 3];

#[derive(Clone, Default)]
pub(super) struct Matches {
    pub(super) placements: Vec<Placement>,
    pub(super) rows: Vec<Row>,
    /// The anchors of a row's second and third segments, one bit each. Empty between uses.
    pub(super) later: [Vec<u64>; 2],
    /// For sorting: a copy of one row's placements, and where each column's go.
    unsorted: Vec<Placement>,
    column_starts: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Row {
    /// Places in the rule's segments.
    pub(super) segments: Range<usize>,
    /// Places in `Matches::placements`.
    pub(super) placements: Range<usize>,
    /// The placement that the present combination takes.
    pub(super) at: usize,
    /// Whether it has no effect.
    pub(super) is_guard: bool,
    /// How many rewrites had done something when `at` was reached.
    pub(super) since: u64,
}

impl Matches {
    /// The number of ways to take one match from each row.
    pub(super) fn combinations(&self) -> u64 {
        self.rows.iter().fold(1, |count: u64, row| count.saturating_mul(row.placements.len() as u64))
    }

    /// Steps to the next combination that could do anything. The first row varies fastest.
    ///
    /// `broken` is the last row whose match no longer holds, and `deeds` counts the rewrites that did something.
    #[inline(always)]
    pub(super) fn advance(&mut self, broken: Option<usize>, deeds: u64) -> bool {
        for (index, row) in self.rows.iter_mut().enumerate() {
            // If nothing came of one match of a guard, nothing will come of its others.
            let is_spent = Some(index) < broken || Some(index) > broken && row.is_guard && row.since == deeds;
            row.since = deeds;
            if !is_spent && row.at + 1 < row.placements.end {
                row.at += 1;
                return true;
            }
            row.at = row.placements.start;
        }
        false
    }

    /// Puts a row's matches, which are in reading order, in column order. Those with one anchor keep their order.
    pub(super) fn sort_by_column(&mut self, row: Range<usize>, width: u32) {
        let placements = &mut self.placements[row];
        if placements.len() <= 4 {
            for sorted in 1..placements.len() {
                let column = placements[sorted][0] % width;
                let later = placements[..sorted].iter().rev().take_while(|other| other[0] % width > column).count();
                (sorted - later..sorted).rev().for_each(|at| placements.swap(at, at + 1));
            }
            return;
        }
        self.unsorted.clear();
        self.unsorted.extend_from_slice(placements);
        self.column_starts.clear();
        self.column_starts.resize(width as usize, 0);
        self.unsorted.iter().for_each(|placement| self.column_starts[(placement[0] % width) as usize] += 1);
        self.column_starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for placement in &self.unsorted {
            let start = &mut self.column_starts[(placement[0] % width) as usize];
            placements[*start as usize] = *placement;
            *start += 1;
        }
    }

    pub(super) fn choose(&mut self, mut combination: u64) {
        for row in &mut self.rows {
            let count = row.placements.len() as u64;
            row.at = row.placements.start + (combination % count) as usize;
            combination /= count;
        }
    }
}
