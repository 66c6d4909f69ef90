//! What must stay true of a position for the win conditions ever to hold.

use std::sync::Arc;

use super::routes::{NEVER, Routes};
use super::survey::Survey;
use crate::game::*;
use crate::solve::atoms::View;
use crate::solve::cells::Cells;

/// Objects are paired off with their goals only if there are at most this many goals.
const PAIRED_GOALS: usize = 256;

#[derive(Default)]
pub(super) struct Needs {
    /// Whether the starting position fails them, or a test too costly to make of every position.
    pub(super) hopeless: bool,
    list: Vec<Need>,
}

/// The number of `objects` in `cells` must be within `count`.
struct Need {
    objects: Objects,
    cells: Cells,
    count: std::ops::RangeInclusive<u32>,
}

impl Needs {
    pub(super) fn new(survey: &mut Survey, conditions: &[&Condition]) -> Self {
        let mut needs = Self::default();
        for condition in conditions {
            if !survey.ranges.allows(256) {
                break;
            }
            let Query { subject, on, .. } = &condition.query;
            match (condition.quantifier, on) {
                (Quantifier::All, Some(on)) => needs.cover(survey, subject, on),
                (Quantifier::All, None) => {}
                (Quantifier::No, _) => needs.part(survey, subject, on.as_ref()),
                (Quantifier::Some, _) => needs.meet(survey, subject, on.as_ref()),
            }
        }
        needs
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline]
    pub(super) fn are_met(&self, view: &View) -> bool {
        self.list.iter().all(|need| need.is_met(|object| view.plane(object)))
    }

    /// `all subject on on`.
    fn cover(&mut self, survey: &mut Survey, subject: &Selector, on: &Selector) {
        let coverable = survey.ranges.may_have(on);
        let bare = survey.ranges.always_have(subject).without(&survey.ranges.always_have(on));
        self.hopeless |= !bare.clone().without(&coverable).is_empty();
        for kind in kinds(on) {
            self.supply(survey, kind, &bare, bare.len());
        }
        if let Some(routes) = self.escape(survey, subject, &coverable) {
            let layers = routes.objects.iter().map(|&object| survey.ranges.game.object(object).layer);
            if routes.drains.is_empty() && layers.clone().min() == layers.max() {
                let tokens = survey.tokens(&routes.objects);
                self.hopeless |= most_pairs(&routes, &tokens, &coverable) < tokens.len();
            }
        }
    }

    /// `no subject`, or `no subject on on`.
    fn part(&mut self, survey: &mut Survey, subject: &Selector, on: Option<&Selector>) {
        let grid = survey.ranges.grid;
        let safe = on.map_or_else(|| grid.none(), |on| grid.all.clone().without(&survey.ranges.always_have(on)));
        self.hopeless |= !survey.ranges.always_have(subject).without(&safe).is_empty();
        self.escape(survey, subject, &safe);
    }

    /// `some subject`, or `some subject on on`.
    fn meet(&mut self, survey: &mut Survey, subject: &Selector, on: Option<&Selector>) {
        let sides = || on.into_iter().chain([subject]);
        let places =
            sides().fold(survey.ranges.grid.all.clone(), |cells, side| cells.and(&survey.ranges.may_have(side)));
        self.hopeless |= places.is_empty();
        for kind in sides().flat_map(kinds) {
            self.supply(survey, kind, &places, 1);
        }
    }

    /// Needs `count` of `goals` each to get an object of `kind`.
    fn supply(&mut self, survey: &mut Survey, kind: &[ObjectId], goals: &Cells, count: usize) {
        let Some(routes) = conserved(survey, kind).filter(|_| count > 0) else { return };
        let cells = survey.ranges.grid.all.clone().without(&stranded(survey, &routes, goals));
        if count > 1 {
            self.hopeless |= most_pairs(&routes, &survey.tokens(&routes.objects), goals) < count;
        }
        let can_fail = routes.is_mobile() || !routes.drains.is_empty();
        self.add(survey, Need { objects: routes.objects.clone(), cells, count: count as u32..=u32::MAX }, can_fail);
    }

    /// Needs every object of `subject` to be able to vanish or to get to a `safe` cell.
    fn escape(&mut self, survey: &mut Survey, subject: &Selector, safe: &Cells) -> Option<Arc<Routes>> {
        if subject.all && subject.objects.len() > 1 {
            return None;
        }
        let routes = survey.routes(&subject.objects);
        let mut goals = safe.clone();
        goals.add(&routes.drains);
        let cells = stranded(survey, &routes, &goals).and(&survey.ranges.may_hold(&routes.objects));
        let can_fail = !cells.is_empty();
        self.add(survey, Need { objects: routes.objects.clone(), cells, count: 0..=0 }, can_fail);
        Some(routes)
    }

    fn add(&mut self, survey: &Survey, need: Need, can_fail_later: bool) {
        self.hopeless |= !need.is_met(|object| survey.board.plane(object));
        if can_fail_later {
            self.list.push(need);
        }
    }
}

impl Need {
    #[inline]
    fn is_met<'p>(&self, plane: impl Fn(ObjectId) -> &'p [u64]) -> bool {
        let within = |&object| plane(object).iter().zip(self.cells.0.as_slice()).map(|(a, b)| (a & b).count_ones());
        self.count.contains(&self.objects.iter().flat_map(within).sum())
    }
}

/// The sets of which a cell needs one object each to have `selector`.
fn kinds(selector: &Selector) -> impl Iterator<Item = &[ObjectId]> {
    selector.objects.chunks(if selector.all { 1 } else { selector.objects.len().max(1) })
}

/// The routes of `kind` together with whatever can turn into it, if their number can never rise.
fn conserved(survey: &mut Survey, kind: &[ObjectId]) -> Option<Arc<Routes>> {
    const WIDENINGS: usize = 4;
    let mut objects = kind.to_vec();
    for _ in 0..WIDENINGS {
        let routes = survey.routes(&objects);
        if !routes.springs {
            return Some(routes);
        }
        let known = objects.clone();
        for change in survey.possible_rules().flat_map(|rule| rule.changes()) {
            if !change.can_be_empty && change.adds.iter().any(|object| known.contains(object)) {
                objects.extend(&change.before);
            }
        }
        objects.sort_unstable();
        objects.dedup();
    }
    None
}

/// The cells from which no route leads to one of `goals`.
fn stranded(survey: &Survey, routes: &Routes, goals: &Cells) -> Cells {
    let mut cells = survey.ranges.grid.none();
    for (cell, _) in routes.distances(goals.iter()).iter().enumerate().filter(|(_, distance)| **distance == NEVER) {
        cells.insert(cell);
    }
    cells
}

/// No more than this many of `tokens` can each get to a goal of its own.
fn most_pairs(routes: &Routes, tokens: &[usize], goals: &Cells) -> usize {
    if goals.len() > PAIRED_GOALS || goals.len() * goals.0.len() > 16 * PAIRED_GOALS {
        return tokens.len().min(goals.len());
    }
    let candidates = |goal| {
        let distances = routes.distances(std::iter::once(goal));
        (0..tokens.len()).filter(|&token| distances[tokens[token]] != NEVER).collect()
    };
    let candidates: Vec<Vec<usize>> = goals.iter().map(candidates).collect();
    let mut goal_of = vec![None; tokens.len()];
    (0..candidates.len()).filter(|&goal| pair(goal, &candidates, &mut goal_of, &mut vec![false; tokens.len()])).count()
}

/// Finds `goal` a token, taking it if need be from another goal that can do with a different one.
fn pair(goal: usize, candidates: &[Vec<usize>], goal_of: &mut [Option<usize>], tried: &mut [bool]) -> bool {
    for &token in &candidates[goal] {
        if !std::mem::replace(&mut tried[token], true)
            && goal_of[token].is_none_or(|other| pair(other, candidates, goal_of, tried))
        {
            goal_of[token] = Some(goal);
            return true;
        }
    }
    false
}
