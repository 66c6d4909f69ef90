//! A number of inputs that every win from a position is proved to need.
//!
//! It counts the steps that objects have yet to make along their routes, where the rules show how many steps one input
//! can bring about. No input lowers it by more than one, so a search never has to expand a state twice.

use super::routes::{NEVER, Routes};
use super::survey::Survey;
use crate::bits::ones;
use crate::game::*;
use crate::solve::atoms::View;
use crate::solve::cells::Cells;
use crate::solve::rules::{Change, LiveRule, Site, held};

/// Each of this many goals at most gets a table of distances.
const MOST_TABLES: usize = 8;

#[derive(Default)]
pub(super) struct Bound {
    terms: Vec<Term>,
}

struct Term {
    objects: Objects,
    /// By cell.
    distances: Box<[u8]>,
    how: How,
    /// How many of the objects are the player.
    players: usize,
}

enum How {
    /// One of the objects must go the distance.
    Nearest,
    /// Each must, and they can go together.
    Farthest,
    /// Each must, and one input moves at most so many.
    Sum(u32),
}

/// What one input can do to the objects of a kind. None goes more than one step.
#[derive(Clone, Copy)]
enum Pace {
    Together,
    AtMost(u32),
}

impl Bound {
    pub(super) fn new(survey: &mut Survey, conditions: &[&Condition]) -> Self {
        let mut bound = Self::default();
        for condition in conditions {
            let Query { subject, on: Some(on), .. } = &condition.query else { continue };
            if !survey.ranges.allows(256) || [subject, on].iter().any(|side| side.all && side.objects.len() > 1) {
                continue;
            }
            match condition.quantifier {
                Quantifier::All => {
                    bound.send(survey, subject, &survey.ranges.may_have(on));
                    bound.fill(survey, on, &survey.ranges.always_have(subject));
                }
                Quantifier::Some => {
                    bound.reach(survey, subject, &survey.ranges.may_have(on));
                    bound.reach(survey, on, &survey.ranges.may_have(subject));
                }
                Quantifier::No => {}
            }
        }
        bound
    }

    pub(super) fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Each object must get to one of `goals`, or vanish.
    fn send(&mut self, survey: &mut Survey, kind: &Selector, goals: &Cells) {
        let routes = survey.routes(&kind.objects);
        let mut ends = goals.clone();
        ends.add(&routes.drains);
        if let Some(pace) = pace(survey, &routes) {
            self.add(
                survey,
                &routes,
                &ends,
                if let Pace::AtMost(most) = pace { How::Sum(most) } else { How::Farthest },
            );
        }
    }

    /// Each of `goals` must get an object.
    fn fill(&mut self, survey: &mut Survey, kind: &Selector, goals: &Cells) {
        let routes = survey.routes(&kind.objects);
        let Some(pace) = pace(survey, &routes).filter(|_| !routes.springs) else { return };
        if let Pace::AtMost(most) = pace
            && survey.tokens(&routes.objects).len() == goals.len()
        {
            return self.add(survey, &routes, goals, How::Sum(most));
        }
        for goal in goals.iter().take(MOST_TABLES) {
            let mut alone = survey.ranges.grid.none();
            alone.insert(goal);
            self.add(survey, &routes, &alone, How::Nearest);
        }
    }

    /// Some object must get to one of `goals`.
    fn reach(&mut self, survey: &mut Survey, kind: &Selector, goals: &Cells) {
        let routes = survey.routes(&kind.objects);
        if !routes.springs && pace(survey, &routes).is_some() {
            self.add(survey, &routes, goals, How::Nearest);
        }
    }

    fn add(&mut self, survey: &Survey, routes: &Routes, goals: &Cells, how: How) {
        let distances = routes.distances(goals.iter());
        if routes.is_mobile() && survey.ranges.may_hold(&routes.objects).iter().any(|cell| distances[cell] > 1) {
            let players = routes.objects.iter().filter(|it| survey.ranges.game.player.objects.contains(it)).count();
            self.terms.push(Term { objects: routes.objects.clone(), distances, how, players });
        }
    }

    /// At least 1, since the position is not yet won.
    #[inline]
    pub(super) fn of(&self, view: &View) -> u32 {
        self.terms.iter().map(|term| term.in_view(view)).fold(1, u32::max)
    }

    /// Whether no term counts both the player and other things.
    pub(super) fn can_part_player(&self) -> bool {
        self.terms.iter().all(|term| term.players == 0 || term.players == term.objects.len())
    }

    pub(super) fn of_world(&self, view: &View) -> u32 {
        self.terms.iter().filter(|term| term.players == 0).map(|term| term.in_view(view)).fold(1, u32::max)
    }

    #[inline]
    pub(super) fn of_player(&self, object: ObjectId, cell: usize) -> u32 {
        let terms = self.terms.iter().filter(|term| term.players > 0);
        terms.map(|term| term.at(term.objects.contains(&object).then_some(cell).into_iter())).fold(0, u32::max)
    }
}

impl Term {
    #[inline]
    fn in_view(&self, view: &View) -> u32 {
        let words = self.objects.iter().flat_map(|&object| view.plane(object).iter().enumerate());
        self.at(words.flat_map(|(index, &word)| ones(word, index * 64)))
    }

    /// With the objects in these cells.
    #[inline]
    fn at(&self, cells: impl Iterator<Item = usize>) -> u32 {
        let distances = cells.map(|cell| u32::from(self.distances[cell]));
        match self.how {
            How::Nearest => distances.min().unwrap_or(NEVER.into()),
            How::Farthest => distances.max().unwrap_or(0),
            How::Sum(most) => distances.sum::<u32>().div_ceil(most),
        }
    }
}

/// `None` if one input may take an object further than a step.
fn pace(survey: &mut Survey, routes: &Routes) -> Option<Pace> {
    let (game, live) = (survey.ranges.game, survey.ranges.live);
    let is_player = |object: &ObjectId| game.player.objects.contains(object);
    // A movement that lies in an empty cell would take on an object that has just arrived.
    let can_stray = |routes: &Routes| routes.objects.iter().any(|&it| survey.ranges.has_strays(game.object(it).layer));
    (!routes.has_leaps() && !can_stray(routes)).then_some(())?;
    let mut pushes: Vec<&LiveRule> = Vec::new();
    let mut is_carried = false;
    for rule in survey.possible_rules() {
        pushes.extend(rule.sites.iter().filter(|site| sets_moving(game, site, routes)).map(|_| rule));
        if routes.carries(rule) {
            steps_by_hand(game, rule, routes).then_some(())?;
            is_carried = true;
        }
    }
    if pushes.is_empty() && routes.objects.iter().all(is_player) {
        return Some(Pace::Together);
    }
    (!is_carried).then_some(())?;
    let apart = (!live.reach.can(game, Effect::Again)).then_some(Pace::Together);

    // One player, whom only input moves, can set off each push once.
    let players = survey.routes(&game.player.objects);
    let is_lone = !players.springs && survey.tokens(&players.objects).len() == 1 && !game.player.all;
    let is_steered = |rule: &LiveRule| {
        !rule.sites.iter().any(|site| sets_moving(game, site, &players))
            && (!players.carries(rule) || steps_by_hand(game, rule, &players))
    };
    let has_strays = players.objects.iter().any(|&it| survey.ranges.has_strays(game.object(it).layer));
    if routes.objects.iter().any(is_player) || !is_lone || has_strays || !survey.possible_rules().all(is_steered) {
        return apart;
    }
    let mut counts = [0; Moves::COUNT];
    for rule in pushes {
        let is_one_row = rule.sites.iter().all(|site| site.segment == 0);
        let Some(moves) = rule.sites.iter().find_map(|site| required(game, site, &players)).filter(|_| is_one_row)
        else {
            return apart;
        };
        moves.indices().for_each(|movement| counts[movement] += 1);
    }
    Some(Pace::AtMost(counts.into_iter().fold(1, u32::max)))
}

/// Whether the site can leave one of the objects with a direction that it did not have.
fn sets_moving(game: &Game, site: &Site, routes: &Routes) -> bool {
    let is_token = |object: &ObjectId| routes.objects.contains(object);
    site.changes.iter().any(|change: &Change| {
        let stays =
            change.before.iter().any(|object| is_token(object) && (change.drawn || !change.removes.contains(object)));
        let (comes, gives) = (change.adds.iter().any(is_token), change.gives.meets(Moves::DIRECTIONS));
        let was_other = change.can_be_empty || !change.before.iter().all(is_token);
        let restates = !was_other && required(game, site, routes) == Some(change.gives);
        // A movement belongs to the layer, and passes to whatever replaces the object that had it.
        (stays || comes) && gives && !restates
            || comes && change.keeps.meets(Moves::DIRECTIONS) && !change.before.iter().all(is_token)
    })
}

/// The movement that the site asks one of the objects to have.
fn required(game: &Game, site: &Site, routes: &Routes) -> Option<Moves> {
    let test = &game.rules.cell(site.cell).test;
    let is_token = |held: &[ObjectId]| held.iter().all(|it| routes.objects.contains(it));
    test.moves_present.iter().find(|(layer, _)| held(game, test, *layer).is_some_and(is_token)).map(|&(_, moves)| moves)
}

/// Whether the rule takes one moving object to the next cell, and uses its movement up.
fn steps_by_hand(game: &Game, rule: &LiveRule, routes: &Routes) -> bool {
    let (taken, put) = routes.transfers(rule);
    let (&[from], &[to]) = (&taken[..], &put[..]) else { return false };
    let (source, target) = (&rule.sites[from], &rule.sites[to]);
    source.segment == target.segment
        && from.abs_diff(to) <= 1
        && required(game, source, routes).is_some_and(|moves| moves.meets(Moves::DIRECTIONS))
        && !sets_moving(game, target, routes)
}
