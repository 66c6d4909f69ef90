//! A guess at how far a position is from a win. It orders the search, and proves nothing.

use std::sync::Arc;

use super::crossing::Crossing;
use super::routes::{NEVER, Routes};
use super::survey::Survey;
use crate::bits::ones;
use crate::game::*;
use crate::solve::atoms::View;
use crate::solve::rules::LiveRule;

/// Distances are taken among the first this many cells of each kind. The rest are only counted.
const MEASURED: usize = 16;
/// Added to the straight distance where there is no route, and the distance where there is nothing to measure to.
const DETOUR: u32 = 8;
/// The distance that one thing in the player's way stands for.
const CROSSING: u32 = 5;
/// Of things that are made from one another.
const LONGEST_CHAIN: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solve) struct Estimate {
    /// The cells and conditions that are not yet as they must be.
    pub(in crate::solve) unmet: u32,
    /// The steps that objects have yet to make.
    pub(in crate::solve) distance: u32,
}

/// Lists of cells, kept to save allocating them for each position.
#[derive(Default)]
pub(in crate::solve) struct Scratch {
    first: Vec<usize>,
    second: Vec<usize>,
}

pub(super) struct Estimator {
    terms: Vec<Term>,
    crossing: Option<Crossing>,
}

struct Kind {
    selector: Selector,
    routes: Arc<Routes>,
    is_player: bool,
    has_player: bool,
}

enum Term {
    /// Each cell with the first must get the second.
    Cover(Kind, Kind),
    /// Some cell must have both.
    Meet(Kind, Kind),
    /// The object must appear, which a rule does when these two meet.
    Make(Selector, Option<Box<Term>>),
    /// The objects must go, or get off the second. The table gives the distance to where they can.
    Clear(Kind, Option<Selector>, Box<[u8]>),
}

impl Estimator {
    /// With no conditions, it aims at a rule that wins.
    pub(super) fn new(survey: &mut Survey, conditions: &[&Condition]) -> Self {
        let mut terms: Vec<Term> = conditions.iter().filter_map(|condition| Term::of(survey, condition)).collect();
        if conditions.is_empty() {
            let rules: Vec<&LiveRule> = survey.winning_rules().collect();
            terms.extend(Term::firing(survey, &rules, LONGEST_CHAIN));
        }
        let crossing = terms.iter().find_map(|term| term.crossing(survey));
        Self { terms, crossing }
    }

    pub(super) fn unmet_but_for_player(&self, view: &View) -> u32 {
        let count = |set: &dyn Fn(usize) -> u64| (0..view.words()).map(|word| set(word).count_ones()).sum::<u32>();
        let unmet = |term: &Term| match term {
            Term::Cover(a, b) | Term::Meet(a, b) if a.is_player || b.is_player => 0,
            Term::Cover(a, b) => count(&|word| view.select(&a.selector, word) & !view.select(&b.selector, word)),
            Term::Meet(a, b) => {
                u32::from(count(&|word| view.select(&a.selector, word) & view.select(&b.selector, word)) == 0)
            }
            Term::Make(..) => 0,
            Term::Clear(a, on, _) => {
                count(&|word| view.select(&a.selector, word) & on.as_ref().map_or(!0, |on| view.select(on, word)))
            }
        };
        self.terms.iter().map(unmet).sum()
    }

    pub(super) fn estimate(&self, view: &View, scratch: &mut Scratch) -> Estimate {
        let mut estimate = Estimate::default();
        self.terms.iter().for_each(|term| term.add(view, scratch, &mut estimate));
        estimate.distance += self.crossing.as_ref().map_or(0, |crossing| CROSSING * crossing.count(view));
        estimate
    }
}

impl Kind {
    fn new(survey: &mut Survey, selector: &Selector) -> Self {
        let mut selector = selector.clone();
        if !selector.all {
            selector.objects.retain(|object| survey.ranges.live.reach.has(*object));
        }
        let is_player = selector.objects.iter().all(|object| survey.ranges.game.player.objects.contains(object));
        let has_player = selector.objects.iter().any(|object| survey.ranges.game.player.objects.contains(object));
        Self { routes: survey.routes(&selector.objects), selector, is_player, has_player }
    }
}

impl Term {
    fn of(survey: &mut Survey, condition: &Condition) -> Option<Self> {
        let Query { subject, on, .. } = &condition.query;
        let kind = Kind::new(survey, subject);
        if kind.selector.objects.is_empty() {
            return None;
        }
        Some(match (condition.quantifier, on) {
            (Quantifier::All, on) => Self::Cover(kind, Kind::new(survey, on.as_ref()?)),
            (Quantifier::Some, Some(on)) => Self::Meet(kind, Kind::new(survey, on)),
            (Quantifier::Some, None) => Self::making(survey, kind.selector, LONGEST_CHAIN),
            (Quantifier::No, on) => {
                let to_drain = kind.routes.guesses(kind.routes.drains.iter());
                Self::Clear(kind, on.clone(), to_drain)
            }
        })
    }

    fn crossing(&self, survey: &Survey) -> Option<Crossing> {
        match self {
            Self::Cover(a, b) | Self::Meet(a, b) if a.has_player != b.has_player => {
                let (player, goal) = if a.has_player { (a, b) } else { (b, a) };
                Crossing::new(survey, &player.selector, &goal.selector)
            }
            Self::Make(_, making) => making.as_ref()?.crossing(survey),
            _ => None,
        }
    }

    fn making(survey: &mut Survey, made: Selector, depth: usize) -> Self {
        let makes = |rule: &&LiveRule| rule.changes().flat_map(|c| &c.adds).any(|o| made.objects.contains(o));
        let rules: Vec<&LiveRule> = survey.possible_rules().filter(makes).collect();
        Self::Make(made, Self::firing(survey, &rules, depth).map(Box::new))
    }

    /// The meeting of the first two things that the last of `rules` asks for, or any of its line. If it asks for one
    /// thing alone, the making of that.
    fn firing(survey: &mut Survey, rules: &[&LiveRule], depth: usize) -> Option<Self> {
        let game = survey.ranges.game;
        let line = game.rules.rule(rules.last()?.id).line;
        let mut sides = [Selector::default(), Selector::default()];
        for rule in rules.iter().filter(|rule| game.rules.rule(rule.id).line == line) {
            let tests = rule.sites.iter().map(|site| &game.rules.cell(site.cell).test);
            let sets = tests.flat_map(|test| test.present.chunks(1).chain(test.any_of.iter().map(|set| &set[..])));
            sides.iter_mut().zip(sets).for_each(|(side, set)| side.objects.extend_from_slice(set));
        }
        let [first, second] = sides.map(|mut side| {
            side.objects.sort_unstable();
            side.objects.dedup();
            Kind::new(survey, &side)
        });
        if !second.selector.objects.is_empty() {
            return Some(Self::Meet(first, second));
        }
        depth.checked_sub(1).map(|depth| Self::making(survey, first.selector, depth))
    }

    fn add(&self, view: &View, scratch: &mut Scratch, estimate: &mut Estimate) {
        match self {
            Self::Cover(subject, on) => cover(subject, on, view, scratch, estimate),
            Self::Meet(subject, on) => meet(subject, on, view, scratch, estimate),
            Self::Make(made, making) => {
                if (0..view.words()).all(|word| view.select(made, word) == 0) {
                    estimate.unmet += 1;
                    making.iter().for_each(|term| term.add(view, scratch, estimate));
                }
            }
            Self::Clear(subject, on, to_drain) => {
                let on = |word| on.as_ref().map_or(!0, |on| view.select(on, word));
                estimate.unmet +=
                    list(view, &mut scratch.first, |word| view.select(&subject.selector, word) & on(word));
                let distances = scratch.first.iter().map(|&cell| to_drain[cell]);
                estimate.distance += distances.filter(|&distance| distance != NEVER).map(u32::from).sum::<u32>();
            }
        }
    }
}

/// Gives each bare cell, in turn, the nearest cover that is still free.
fn cover(subject: &Kind, on: &Kind, view: &View, scratch: &mut Scratch, estimate: &mut Estimate) {
    let Scratch { first: bare, second: free } = scratch;
    let planes = |word| (view.select(&subject.selector, word), view.select(&on.selector, word));
    let unmet = list(view, bare, |word| planes(word).0 & !planes(word).1);
    if unmet == 0 {
        return;
    }
    estimate.unmet += unmet;
    list(view, free, |word| planes(word).1 & !planes(word).0);
    for &cell in bare.iter() {
        let nearest = free.iter().enumerate().map(|(place, &other)| (apart(subject, cell, on, other), place)).min();
        let Some((distance, place)) = nearest else {
            estimate.distance += DETOUR;
            continue;
        };
        estimate.distance += distance;
        free.swap_remove(place);
    }
}

fn meet(subject: &Kind, on: &Kind, view: &View, scratch: &mut Scratch, estimate: &mut Estimate) {
    if (0..view.words()).any(|word| view.select(&subject.selector, word) & view.select(&on.selector, word) != 0) {
        return;
    }
    estimate.unmet += 1;
    list(view, &mut scratch.first, |word| view.select(&subject.selector, word));
    list(view, &mut scratch.second, |word| view.select(&on.selector, word));
    let pairs = scratch.first.iter().flat_map(|&cell| scratch.second.iter().map(move |&other| (cell, other)));
    estimate.distance += pairs.map(|(cell, other)| apart(subject, cell, on, other)).min().unwrap_or(4 * DETOUR);
}

/// The steps that bring two things together.
#[inline]
fn apart(subject: &Kind, cell: usize, on: &Kind, other: usize) -> u32 {
    if on.routes.is_mobile() { steps(&on.routes, other, cell) } else { steps(&subject.routes, cell, other) }
}

#[inline]
fn steps(routes: &Routes, from: usize, to: usize) -> u32 {
    match routes.distance(from, to) {
        NEVER => u32::from(routes.as_the_rook_goes(from, to)) + DETOUR,
        distance => distance.into(),
    }
}

/// Lists the first cells of a set, given word by word, and returns how many it has in all.
#[inline]
fn list(view: &View, cells: &mut Vec<usize>, set: impl Fn(usize) -> u64) -> u32 {
    cells.clear();
    let mut count = 0;
    for index in 0..view.words() {
        let word = set(index);
        count += word.count_ones();
        cells.extend(ones(word, index * 64).take(MEASURED - cells.len()));
    }
    count
}
