//! Where each object can ever be, where it can never leave, and which way it can be pushed there.

use crate::engine::Board;
use crate::game::*;
use crate::solve::cells::{Cells, Grid};
use crate::solve::halt::Meter;
use crate::solve::rules::{Change, Live, LiveRule, Site, held};

/// After this many rounds, an object that still spreads is taken to fill all the room that it has.
const PATIENT_ROUNDS: usize = 7;
/// After this many, whatever still changes is taken to be capable of anything, which bounds the work.
const CAREFUL_ROUNDS: usize = 12;
const FLOOD_STEPS: usize = 96;

/// By movement, in the order of `Moves::NAMES`.
type Pushes = [Cells; Moves::COUNT];

/// True of every position that can follow the given one, in mid-turn too, unless a restart comes between.
pub(super) struct Ranges<'g> {
    pub(super) game: &'g Game,
    pub(super) live: &'g Live,
    pub(super) grid: &'g Grid,
    meter: &'g Meter<'g>,
    /// By object: the cells where it may be.
    may: Vec<Cells>,
    /// By object: the cells where it always is.
    fixed: Vec<Cells>,
    /// By object: where it may have each movement.
    pushed: Vec<Pushes>,
    /// By layer: where a movement may lie with no object, for whatever arrives.
    stray: Vec<Pushes>,
    /// By object: whether this round has learnt anything about it.
    changed: Vec<bool>,
}

impl<'g> Ranges<'g> {
    pub(super) fn new(game: &'g Game, live: &'g Live, grid: &'g Grid, board: &Board, meter: &'g Meter) -> Self {
        let planes = (0..game.objects.len()).map(|index| Cells::from_words(board.plane(ObjectId::new(index))));
        let may: Vec<Cells> = planes.collect();
        let no_pushes: Pushes = std::array::from_fn(|_| grid.none());
        let mut ranges = Self {
            game,
            live,
            grid,
            meter,
            fixed: may.clone(),
            pushed: vec![no_pushes.clone(); may.len()],
            stray: vec![no_pushes; game.layers.len()],
            changed: vec![false; may.len()],
            may,
        };
        for &clicked in game.prelude.mouse.iter().flatten() {
            ranges.may[clicked.index()] = grid.all.clone();
            game.layer(game.object(clicked).layer)
                .members()
                .for_each(|other| ranges.fixed[other.index()] = grid.none());
        }
        let mut round = 0;
        while ranges.round(round) && ranges.allows(1) {
            round += 1;
        }
        ranges
    }

    /// Whether there is time for so many passes over the board.
    pub(super) fn allows(&self, passes: usize) -> bool {
        self.meter.allows(passes.saturating_mul(self.grid.all.0.len() + 8))
    }

    /// Returns whether it learnt anything.
    fn round(&mut self, round: usize) -> bool {
        self.changed.fill(false);
        for &player in &self.game.player.objects {
            self.push(player, self.game.prelude.keys(), &self.may[player.index()].clone());
        }
        let clicks = self.game.prelude.click(Mouse::Left) | self.game.prelude.click(Mouse::Right);
        for object in self.live.reach.objects().filter(|_| !clicks.is_empty()) {
            self.push(object, clicks, &self.may[object.index()].clone());
        }
        for rule in &self.live.rules {
            if rule.changes().next().is_some()
                && let Some(places) = self.places(rule)
            {
                for (site, cells) in rule.sites.iter().zip(&places) {
                    site.changes.iter().for_each(|change| self.apply(change, cells, !rule.line(self.game).late));
                }
            }
        }
        for object in self.live.reach.objects() {
            if !self.allows(32) {
                break;
            }
            self.travel(object, round >= PATIENT_ROUNDS);
            if round >= CAREFUL_ROUNDS && self.changed[object.index()] {
                self.fixed[object.index()] = self.grid.none();
                self.may[object.index()] = self.grid.all.clone();
                self.push(object, self.live.reach.moves(self.game.object(object).layer), &self.grid.all);
            }
        }
        self.changed.contains(&true)
    }

    /// For each site of the rule, the cells where it may lie in a match. `None` if the rule cannot match.
    pub(super) fn places(&self, rule: &LiveRule) -> Option<Vec<Cells>> {
        self.allows(8 * rule.sites.len()).then_some(())?;
        let direction = self.game.rules.rule(rule.id).direction;
        let mut places = Vec::with_capacity(rule.sites.len());
        for segment in rule.sites.chunk_by(|a, b| a.segment == b.segment) {
            let mut sites = segment.iter().rev();
            let mut cells = self.passing(sites.next()?, self.grid.all.clone());
            for site in sites {
                cells = self.passing(site, self.grid.before(&cells, direction));
            }
            if cells.is_empty() {
                return None;
            }
            places.push(cells);
            for _ in 1..segment.len() {
                places.push(self.grid.after(&places[places.len() - 1], direction));
            }
        }
        Some(places)
    }

    /// Those of `cells` that may pass the site's test.
    fn passing(&self, site: &Site, mut cells: Cells) -> Cells {
        let test = &self.game.rules.cell(site.cell).test;
        for object in &test.present {
            cells = cells.and(&self.may[object.index()]);
        }
        for set in &test.any_of {
            cells = cells.and(&self.may_hold(set));
        }
        for object in test.absent.iter().filter(|&&object| self.live.reach.has(object)) {
            cells.remove(&self.fixed[object.index()]);
        }
        for &(layer, moves) in &test.moves_present {
            let Some(held) = held(self.game, test, layer) else { continue };
            for movement in moves.indices() {
                cells = cells.and(&self.union(held, |object| &self.pushed[object][movement]));
            }
        }
        cells
    }

    fn apply(&mut self, change: &Change, cells: &Cells, before_movement: bool) {
        for object in &change.removes {
            self.changed[object.index()] |= self.fixed[object.index()].remove(cells);
        }
        for object in &change.adds {
            self.changed[object.index()] |= self.may[object.index()].add(cells);
        }
        if !before_movement {
            return;
        }
        for &object in change.before.iter().filter(|object| change.drawn || !change.removes.contains(object)) {
            self.push(object, change.gives, &cells.clone().and(&self.may[object.index()]));
        }
        change.adds.iter().for_each(|&object| self.push(object, change.gives, cells));
        let can_end_empty =
            (change.drawn || change.adds.is_empty()) && (change.can_be_empty || !change.removes.is_empty());
        if can_end_empty {
            change.gives.indices().for_each(|movement| self.strand(change.layer, movement, cells));
        }
        // A movement belongs to the layer, so it passes to whatever replaces the object that had it.
        for movement in change.keeps.indices().filter(|_| !change.removes.is_empty()) {
            let left = self.union(&change.removes, |object| &self.pushed[object][movement]).and(cells);
            change.adds.iter().for_each(|&object| self.push(object, Moves(1 << movement), &left));
            if can_end_empty {
                self.strand(change.layer, movement, &left);
            }
        }
    }

    fn push(&mut self, object: ObjectId, moves: Moves, cells: &Cells) {
        for movement in moves.indices() {
            self.changed[object.index()] |= self.pushed[object.index()][movement].add(cells);
        }
    }

    fn strand(&mut self, layer: LayerId, movement: usize, cells: &Cells) {
        self.stray[layer.index()][movement].add(cells);
    }

    /// Lets the object move. One that can is taken to get anywhere that nothing fixed keeps it from.
    fn travel(&mut self, object: ObjectId, impatient: bool) {
        let (index, layer) = (object.index(), self.game.object(object).layer);
        for movement in self.live.reach.moves(layer).indices() {
            let met = self.stray[layer.index()][movement].clone().and(&self.may[index]);
            self.push(object, Moves(1 << movement), &met);
        }
        let mut roams = impatient && self.changed[index];
        for direction in Direction::ALL.into_iter().filter(|_| self.live.reach.can_move(layer)) {
            let leaving = self.leaving(object, direction);
            self.changed[index] |= self.fixed[index].remove(&leaving);
            roams |= !leaving.is_empty();
        }
        if roams {
            let flooded = self.flood(self.may[index].clone(), &self.room(layer));
            self.changed[index] |= self.may[index].add(&flooded);
        }
    }

    fn flood(&self, mut cells: Cells, room: &Cells) -> Cells {
        for _ in (0..FLOOD_STEPS).take_while(|_| self.allows(8)) {
            let mut grew = false;
            for direction in Direction::ALL {
                grew |= cells.add(&self.grid.after(&cells, direction).and(room));
            }
            if !grew {
                return cells;
            }
        }
        room.clone()
    }

    /// The cells that the object may leave by moving that way.
    pub(super) fn leaving(&self, object: ObjectId, direction: Direction) -> Cells {
        let pushed = &self.pushed[object.index()][direction as usize];
        if pushed.is_empty() {
            return pushed.clone();
        }
        self.grid.before(&self.room(self.game.object(object).layer), direction).and(pushed)
    }

    /// Whether a direction can lie on the layer in a cell that has no object.
    pub(super) fn has_strays(&self, layer: LayerId) -> bool {
        Direction::ALL.iter().any(|&direction| !self.stray[layer.index()][direction as usize].is_empty())
    }

    /// The cells in which the layer is not taken for good.
    fn room(&self, layer: LayerId) -> Cells {
        let members = self.live.reach.members(self.game, layer);
        members.fold(self.grid.all.clone(), |room, object| room.without(&self.fixed[object.index()]))
    }

    /// The cells that may hold one of `objects`.
    pub(super) fn may_hold(&self, objects: &[ObjectId]) -> Cells {
        self.union(objects, |object| &self.may[object])
    }

    /// The cells that may have `selector`.
    pub(super) fn may_have(&self, selector: &Selector) -> Cells {
        self.select(selector, &self.may)
    }

    /// The cells that always have `selector`.
    pub(super) fn always_have(&self, selector: &Selector) -> Cells {
        self.select(selector, &self.fixed)
    }

    fn select(&self, selector: &Selector, planes: &[Cells]) -> Cells {
        if selector.all {
            selector.objects.iter().fold(self.grid.all.clone(), |cells, object| cells.and(&planes[object.index()]))
        } else {
            self.union(&selector.objects, |object| &planes[object])
        }
    }

    fn union<'c>(&self, objects: &[ObjectId], cells_of: impl Fn(usize) -> &'c Cells) -> Cells {
        let mut cells = self.grid.none();
        for object in objects.iter().filter(|&&object| self.live.reach.has(object)) {
            cells.add(cells_of(object.index()));
        }
        cells
    }
}
