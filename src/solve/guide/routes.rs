//! The ways in which objects of one kind can get from cell to cell, by movement or by rule.

use std::sync::OnceLock;

use super::ranges::Ranges;
use crate::game::*;
use crate::solve::cells::Cells;
use crate::solve::rules::{Change, LiveRule};

/// A distance that cannot be covered.
pub(super) const NEVER: u8 = u8::MAX;
/// Above this many cells, a table of distances for each would take too much memory.
const TABLED_CELLS: usize = 1500;

/// Each object of the kind is followed as a token. A rule that takes one away and puts one down has carried it.
pub(super) struct Routes {
    pub(super) objects: Objects,
    /// Whether a token can come from nothing.
    pub(super) springs: bool,
    /// Where a token can vanish.
    pub(super) drains: Cells,
    /// From which cells a token can go how far, as a change in the cell's number.
    steps: Vec<(isize, Cells)>,
    /// From any of the first cells, a token can get to any of the second at once.
    leaps: (Cells, Cells),
    width: usize,
    cells: usize,
    /// By cell: the distance to it from every other.
    tables: Vec<OnceLock<Box<[u8]>>>,
}

impl Routes {
    /// `places` holds `Ranges::places` of each live rule.
    pub(super) fn new(ranges: &Ranges, places: &[Option<Vec<Cells>>], objects: &[ObjectId]) -> Self {
        let grid = ranges.grid;
        let mut routes = Self {
            objects: objects.iter().copied().filter(|&object| ranges.live.reach.has(object)).collect(),
            springs: false,
            drains: grid.none(),
            steps: Vec::new(),
            leaps: (grid.none(), grid.none()),
            width: grid.width,
            cells: grid.cells,
            tables: vec![OnceLock::new(); if grid.cells <= TABLED_CELLS { grid.cells } else { 0 }],
        };
        for object in routes.objects.clone().into_iter().take_while(|_| ranges.allows(32)) {
            for direction in Direction::ALL {
                routes.add_step(grid.offset(direction), &ranges.leaving(object, direction));
            }
            for &clicked in ranges.game.prelude.mouse.iter().flatten() {
                routes.springs |= clicked == object;
                if ranges.game.object(clicked).layer == ranges.game.object(object).layer {
                    routes.drains = grid.all.clone();
                }
            }
        }
        for (rule, places) in ranges.live.rules.iter().zip(places).take_while(|_| ranges.allows(4)) {
            if let Some(places) = places {
                routes.add_rule(ranges, rule, places);
            }
        }
        routes
    }

    fn add_step(&mut self, offset: isize, from: &Cells) {
        match self.steps.iter_mut().find(|(known, _)| *known == offset) {
            Some((_, cells)) => _ = cells.add(from),
            None if offset == 0 || from.is_empty() => {}
            None => self.steps.push((offset, from.clone())),
        }
    }

    fn add_rule(&mut self, ranges: &Ranges, rule: &LiveRule, places: &[Cells]) {
        let (mut taken, mut put) = (Vec::new(), Vec::new());
        let mut surely_put = 0;
        for (index, site) in rule.sites.iter().enumerate() {
            for change in &site.changes {
                let Flow { loses, gains, sure } = self.flow(change);
                if gains {
                    put.push(index);
                    surely_put += usize::from(sure);
                }
                if loses && sure {
                    taken.push(index);
                } else if loses {
                    let lost: Objects = change.removes.iter().copied().filter(|o| self.objects.contains(o)).collect();
                    self.drains.add(&ranges.may_hold(&lost).and(&places[index]));
                }
            }
        }
        self.springs |= put.len() > taken.len();
        let step = ranges.grid.offset(ranges.game.rules.rule(rule.id).direction);
        for &from in &taken {
            // A token that is put where one already is merges with it.
            if surely_put < taken.len() {
                self.drains.add(&places[from]);
            }
            for &to in &put {
                if rule.sites[from].segment == rule.sites[to].segment {
                    self.add_step(step * (to as isize - from as isize), &places[from]);
                } else {
                    self.leaps.0.add(&places[from]);
                    self.leaps.1.add(&places[to]);
                }
            }
        }
    }

    fn flow(&self, change: &Change) -> Flow {
        let is_token = |object: &ObjectId| self.objects.contains(object);
        let always_before = !change.can_be_empty && change.before.iter().all(is_token);
        let never_before = !change.before.iter().any(is_token);
        let always_after = !change.drawn && change.adds.iter().any(is_token);
        let loses = !always_after && change.removes.iter().any(is_token);
        let gains = !always_before && change.adds.iter().any(is_token);
        let empties = always_before && change.removes.len() == change.before.len();
        Flow { loses, gains, sure: !change.drawn && if loses { empties } else { never_before } }
    }

    /// The places among the rule's sites of those that surely lose a token, and of those that may gain one.
    pub(super) fn transfers(&self, rule: &LiveRule) -> (Vec<usize>, Vec<usize>) {
        let sites_where = |is_wanted: fn(Flow) -> bool| {
            let changes =
                rule.sites.iter().enumerate().flat_map(|(index, site)| site.changes.iter().map(move |it| (index, it)));
            changes.filter(|(_, change)| is_wanted(self.flow(change))).map(|(index, _)| index).collect()
        };
        (sites_where(|flow| flow.loses && flow.sure), sites_where(|flow| flow.gains))
    }

    pub(super) fn carries(&self, rule: &LiveRule) -> bool {
        let (taken, put) = self.transfers(rule);
        !taken.is_empty() && !put.is_empty()
    }

    pub(super) fn has_leaps(&self) -> bool {
        !self.leaps.0.is_empty()
    }

    pub(super) fn is_mobile(&self) -> bool {
        !self.steps.is_empty() || !self.leaps.0.is_empty()
    }

    /// For each cell, the fewest steps from it to one of `goals`, up to one less than `NEVER`.
    pub(super) fn distances(&self, goals: impl Iterator<Item = usize>) -> Box<[u8]> {
        self.measure(goals, true)
    }

    /// Like `distances`, but a guess. It leaves leaps out, since they would make every cell seem near.
    pub(super) fn guesses(&self, goals: impl Iterator<Item = usize>) -> Box<[u8]> {
        self.measure(goals, false)
    }

    fn measure(&self, goals: impl Iterator<Item = usize>, may_leap: bool) -> Box<[u8]> {
        let mut distances = vec![NEVER; self.cells].into_boxed_slice();
        let mut queue: Vec<usize> = goals.collect();
        queue.iter().for_each(|&goal| distances[goal] = 0);
        let (mut next, mut has_leapt) = (0, !may_leap);
        while let Some(&cell) = queue.get(next) {
            next += 1;
            let distance = (distances[cell] + 1).min(NEVER - 1);
            let mut arrive = |from: usize| {
                if distances[from] == NEVER {
                    distances[from] = distance;
                    queue.push(from);
                }
            };
            for (offset, cells) in &self.steps {
                let from = cell.wrapping_add_signed(-offset);
                if from < self.cells && cells.has(from) {
                    arrive(from);
                }
            }
            if self.leaps.1.has(cell) && !std::mem::replace(&mut has_leapt, true) {
                self.leaps.0.iter().for_each(arrive);
            }
        }
        distances
    }

    /// A guess at the steps from one cell to another.
    #[inline]
    pub(super) fn distance(&self, from: usize, to: usize) -> u8 {
        match self.tables.get(to) {
            Some(table) => table.get_or_init(|| self.guesses(std::iter::once(to)))[from],
            None => self.as_the_rook_goes(from, to),
        }
    }

    pub(super) fn as_the_rook_goes(&self, from: usize, to: usize) -> u8 {
        let steps = (from % self.width).abs_diff(to % self.width) + (from / self.width).abs_diff(to / self.width);
        steps.min(usize::from(NEVER - 1)) as u8
    }
}

/// What one change does to the number of tokens in its cell and layer.
struct Flow {
    loses: bool,
    gains: bool,
    /// Whether it does so each time that it is applied.
    sure: bool,
}
