//! Where a lone player can make a difference to what a rule does.

use super::survey::Survey;
use crate::game::*;
use crate::solve::atoms::View;
use crate::solve::cells::{Cells, word_at};
use crate::solve::rules::{LiveRule, Site, held};

/// A plane of the largest board whose walks are proved. On a larger one, what is kept for a world would outweigh the
/// states that it saves.
pub(in crate::solve) type Plane = [u64; MOST_WORDS];
pub(in crate::solve) const MOST_WORDS: usize = 16;

/// A rule, by its stretches of cells that follow each other on the board.
#[derive(PartialEq)]
pub(super) struct Trigger(Vec<Stretch>);

#[derive(PartialEq)]
struct Stretch {
    /// As it matches with no player.
    apart: Option<Pattern>,
    /// From each cell that can tell whether the player is in it: as it matches if so, and if not.
    around: Vec<Pattern>,
}

#[derive(PartialEq)]
struct Pattern {
    /// Where it may ever lie.
    cells: Cells,
    matches: Vec<Check>,
    /// What makes a match change nothing. `None` if every match counts.
    is_idle: Option<Vec<Check>>,
}

/// Whether the cell at some distance has one of the objects, none of which is the player.
#[derive(PartialEq)]
struct Check {
    offset: isize,
    objects: Objects,
    is_wanted: bool,
}

/// What is known of the board throughout a turn that leaves it as it was.
pub(super) struct Meanwhile<'a> {
    pub(super) view: &'a View<'a>,
    /// The objects that come or go in the course of it.
    pub(super) unsteady: &'a [ObjectId],
    /// By object: where it may ever be.
    pub(super) ranges: &'a [Cells],
}

/// How a trigger is drawn up.
pub(super) struct Reader<'a> {
    pub(super) survey: &'a Survey<'a>,
    /// By layer: whether rules can give it a movement with no player about.
    pub(super) is_stirred: &'a [bool],
    pub(super) player: ObjectId,
    /// The player's.
    pub(super) moves: Moves,
}

impl Meanwhile<'_> {
    /// The cells that may have the object at some time, or else those that have it all the time.
    #[inline]
    pub(super) fn plane(&self, object: ObjectId, at_some_time: bool) -> &[u64] {
        match (self.unsteady.contains(&object), at_some_time) {
            (false, _) => self.view.plane(object),
            (true, true) => &self.ranges[object.index()].0,
            (true, false) => &[],
        }
    }
}

impl Trigger {
    /// The cells in which the player may change what the rule does.
    #[inline]
    pub(super) fn cells(&self, board: &Meanwhile, mut visit: impl FnMut(usize, u64)) {
        let words = 0..board.view.words();
        let find = |patterns: &[Pattern], word| {
            patterns.iter().map(|it| it.find(board, word)).fold([0; 2], |all, it| [all[0] | it[0], all[1] | it[1]])
        };
        if let [stretch] = &self.0[..] {
            return words.for_each(|word| visit(word, find(&stretch.around, word)[1]));
        }
        let (mut differs, mut matched, mut effective): (Plane, Plane, Plane) =
            (Plane::default(), [!0; _], Plane::default());
        for Stretch { apart, around } in &self.0 {
            let anywhere = |part: usize| words.clone().any(|word| find(apart.as_slice(), word)[part] != 0);
            let (matches_apart, acts_apart) = if anywhere(0) { (!0, if anywhere(1) { !0 } else { 0 }) } else { (0, 0) };
            if matches_apart == 0 && around.is_empty() {
                return;
            }
            for word in words.clone() {
                let [matches, acts] = find(around, word);
                differs[word] |= matches;
                matched[word] &= matches | matches_apart;
                effective[word] |= acts | acts_apart;
            }
        }
        words.for_each(|word| visit(word, differs[word] & matched[word] & effective[word]));
    }
}

impl Pattern {
    /// One word of the cells where it may match, and of those where that may have an effect.
    #[inline]
    fn find(&self, board: &Meanwhile, word: usize) -> [u64; 2] {
        let passing = |checks: &[Check], mut cells: u64, at_some_time: bool| {
            for Check { offset, objects, is_wanted } in checks {
                if cells == 0 {
                    break;
                }
                let planes = objects.iter().map(|&object| board.plane(object, at_some_time == *is_wanted));
                let has = planes.fold(0, |any, plane| any | word_at(plane, word, *offset));
                cells &= if *is_wanted { has } else { !has };
            }
            cells
        };
        let matched = passing(&self.matches, self.cells.0[word], true);
        [matched, matched & !self.is_idle.as_ref().map_or(0, |checks| passing(checks, matched, false))]
    }
}

/// A cell of a pattern: how far on it lies, and whether the player is in it.
#[derive(Clone, Copy)]
struct Place {
    offset: isize,
    has_player: bool,
}

impl Reader<'_> {
    fn game(&self) -> &Game {
        self.survey.ranges.game
    }

    fn layer(&self) -> LayerId {
        self.game().object(self.player).layer
    }

    /// `places` are the rule's `Ranges::places`. `None` if the player makes no difference to it.
    pub(super) fn trigger(&self, rule: &LiveRule, places: &[Cells]) -> Option<Trigger> {
        let (game, line) = (self.game(), rule.line(self.game()));
        rule.sites.iter().any(|site| self.senses_player(site)).then_some(())?;
        let always_counts = line.rigid
            || line.call.is_some()
            || line.commands.iter().any(|command| !command.effect().is_idle())
            || game.rules.groups().any(|group| group.random && group.rules.contains(&rule.id.index()));
        (always_counts || rule.changes().next().is_some()).then_some(())?;
        let step = self.survey.ranges.grid.offset(game.rules.rule(rule.id).direction);
        let (mut stretches, mut first) = (Vec::new(), 0);
        for sites in rule.sites.chunk_by(|a, b| a.segment == b.segment) {
            let pattern = |at: usize, has_player: bool| {
                let (mut matches, mut is_idle) = (Vec::new(), (!always_counts).then(Vec::new));
                for (index, site) in sites.iter().enumerate() {
                    let place =
                        Place { offset: step * (index as isize - at as isize), has_player: has_player && index == at };
                    self.add_test(site, place, &mut matches)?;
                    is_idle.take_if(|checks| self.add_idleness(site, place, checks).is_none());
                }
                matches.sort_by_cached_key(|check| u64::from(!check.is_wanted));
                Some(Pattern { cells: places[first + at].clone(), matches, is_idle })
            };
            let sensing = (0..sites.len()).filter(|&at| self.senses_player(&sites[at]));
            let around = sensing.flat_map(|at| [pattern(at, true), pattern(at, false)]).flatten().collect();
            let stretch = Stretch { apart: pattern(0, false), around };
            (stretch.apart.is_some() || !stretch.around.is_empty()).then_some(())?;
            stretches.push(stretch);
            first += sites.len();
        }
        stretches.iter().any(|stretch| !stretch.around.is_empty()).then_some(Trigger(stretches))
    }

    /// Whether the player can be in the site's cell, and would then change its test or its effect.
    fn senses_player(&self, site: &Site) -> bool {
        let (test, layer) = (&self.game().rules.cell(site.cell).test, self.layer());
        held(self.game(), test, layer).is_none_or(|objects| objects.contains(&self.player))
            && (test.asked_for().chain(test.absent.iter().copied()).any(|object| object == self.player)
                || test.moves_present.iter().chain(&test.moves_absent).any(|&(on, _)| on == layer)
                || site.changes.iter().any(|change| change.layer == layer))
    }

    /// The movement on a layer, if it is known.
    fn moves_at(&self, place: Place, layer: LayerId) -> Option<Moves> {
        if place.has_player && layer == self.layer() {
            return Some(self.moves);
        }
        (!self.is_stirred[layer.index()]).then_some(Moves::NONE)
    }

    /// Adds that the cell has one of `objects`, or none. `None` if that cannot be so.
    fn add_check(&self, objects: &[ObjectId], is_wanted: bool, place: Place, checks: &mut Vec<Check>) -> Option<()> {
        if place.has_player && objects.contains(&self.player) {
            return is_wanted.then_some(());
        }
        let fits = |&object: &ObjectId| !place.has_player || self.game().object(object).layer != self.layer();
        let objects = self.survey.things(objects.iter().copied().filter(fits));
        if objects.is_empty() {
            return (!is_wanted).then_some(());
        }
        checks.push(Check { offset: place.offset, objects, is_wanted });
        Some(())
    }

    /// `None` if the cell cannot pass the site's test.
    fn add_test(&self, site: &Site, place: Place, checks: &mut Vec<Check>) -> Option<()> {
        let (test, moves) = (&self.game().rules.cell(site.cell).test, |layer| self.moves_at(place, layer));
        test.moves_present
            .iter()
            .all(|&(layer, wanted)| moves(layer).is_none_or(|it| wanted.0 & !it.0 == 0))
            .then_some(())?;
        test.moves_absent
            .iter()
            .all(|&(layer, unwanted)| moves(layer).is_none_or(|it| !unwanted.meets(it)))
            .then_some(())?;
        for set in test.present.chunks(1).chain(test.any_of.iter().map(|set| &set[..])) {
            self.add_check(set, true, place, checks)?;
        }
        self.add_check(&test.absent, false, place, checks)
    }

    /// Adds that the cell is already as the site's effect leaves it. `None` if it may never be.
    fn add_idleness(&self, site: &Site, place: Place, checks: &mut Vec<Check>) -> Option<()> {
        let (game, effect) = (self.game(), &self.game().rules.cell(site.cell).effect);
        (!effect.draws()).then_some(())?;
        for change in &site.changes {
            let layer = change.layer;
            let on = |moves: &LayerMoves| moves.iter().find(|it| it.0 == layer).map_or(0, |it| it.1.0);
            let keeps = |Moves(old): Moves| {
                old == on(&effect.set_moves)
                    | if effect.layer_moves.contains(&layer) { 0 } else { old & !on(&effect.clear_moves) }
            };
            self.moves_at(place, layer).map_or(!change.alters_moves, keeps).then_some(())?;
            let (set, mut others): (Objects, Objects) =
                game.layer(layer).members().partition(|it| effect.set.contains(it));
            set.chunks(1).try_for_each(|object| self.add_check(object, true, place, checks))?;
            others.retain(|object| effect.clear_layers.contains(&layer) || effect.clear.contains(object));
            self.add_check(&others, false, place, checks)?;
        }
        Some(())
    }
}
