//! How many of each thing a level can ever have, and so which conditions and guards can never hold there.

use super::reach::Reach;
use crate::game::*;

/// For the level with the counters that the script gives it.
pub(crate) struct Bounds<'a> {
    /// Without the rules that are too long for the level, or whose guards never hold.
    pub(crate) reach: Reach,
    game: &'a Game,
    level: &'a Level,
    /// By `ObjectId`, like the next two: the number of cells that have it as drawn.
    drawn: Vec<usize>,
    /// Whether it could be put in a cell that lacks it, other than by movement.
    made: Vec<bool>,
    /// Whether it could be taken from a cell, other than by movement.
    removed: Vec<bool>,
    /// By `LayerId`: whether a cell could hold two of its objects.
    doubled: &'a [bool],
    /// By `CounterId`.
    assigned: Vec<bool>,
}

/// Why a condition can never hold. Its *subject* is the A of `A on B`, and its *target* the B.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    NoSubject,
    NoTarget,
    OneLayer,
    SubjectStays,
    FixedOnTarget,
    TooFewTargets { subjects: usize, targets: usize },
}

/// By `LayerId`: whether a faulty rule, `random` or the mouse could leave two of its objects in one cell.
pub(crate) fn doubled_layers(game: &Game) -> Vec<bool> {
    let mut doubled = vec![false; game.layers.len()];
    let layer = |object: &ObjectId| game.object(*object).layer;
    for CellEffect { set, random_objects, .. } in game.rules.cells.iter().map(|cell| &cell.effect) {
        for placed in set {
            let shares = |other: &ObjectId| other != placed && layer(other) == layer(placed);
            doubled[layer(placed).index()] |= set.iter().chain(random_objects).any(shares);
        }
    }
    for object in game.prelude.mouse.iter().flatten() {
        doubled[layer(object).index()] = true;
    }
    for tile in game.levels.iter().flat_map(|level| &level.tiles) {
        for pair in tile.windows(2) {
            doubled[layer(&pair[0]).index()] |= layer(&pair[0]) == layer(&pair[1]);
        }
    }
    doubled
}

impl<'a> Bounds<'a> {
    /// What fires decides which guards can hold, and the reverse, so both grow until they agree.
    pub(crate) fn of(game: &'a Game, level: &'a Level, doubled: &'a [bool]) -> Self {
        let drawn = || level.tiles.iter().flatten().copied();
        let mut bounds = Self {
            reach: Reach::new(game, drawn(), Moves::KEYS, |_| false),
            game,
            level,
            drawn: vec![0; game.objects.len()],
            made: vec![false; game.objects.len()],
            removed: vec![false; game.objects.len()],
            doubled,
            assigned: vec![false; game.counters.len()],
        };
        for object in (0..level.cells.len()).flat_map(|cell| level.objects_at(cell)) {
            bounds.drawn[object.index()] += 1;
        }
        game.prelude.mouse.iter().flatten().for_each(|&object| bounds.place(object));
        let mut tried = None;
        loop {
            let can_pass = |line: &Line| line.guard.as_ref().is_none_or(|guard| bounds.could_hold(guard));
            let open: Vec<bool> = game.rules.lines.iter().map(can_pass).collect();
            if tried.as_ref() == Some(&open) {
                return bounds;
            }
            let reach =
                Reach::new(game, drawn(), Moves::KEYS, |rule| open[rule.line.index()] && bounds.has_room_for(rule));
            reach.cells().for_each(|cell| bounds.apply(game.rules.cell(cell)));
            for assignment in reach.lines(game).flat_map(|line| &line.assignments) {
                bounds.assigned[assignment.counter.index()] = true;
            }
            (bounds.reach, tried) = (reach, Some(open));
        }
    }

    pub(crate) fn is_made(&self, object: ObjectId) -> bool {
        self.made[object.index()]
    }

    pub(crate) fn is_removed(&self, object: ObjectId) -> bool {
        self.removed[object.index()]
    }

    pub(crate) fn moves_of(&self, object: ObjectId) -> Moves {
        self.reach.moves(self.game.object(object).layer)
    }

    pub(crate) fn has_room_for(&self, rule: &Rule) -> bool {
        let room = if rule.direction.is_vertical() { self.level.height } else { self.level.width };
        rule.rows.iter().all(|row| row.iter().filter(|&&slot| slot != Slot::Ellipsis).count() <= room)
    }

    fn apply(&mut self, Cell { test, effect }: &Cell) {
        let game = self.game;
        for &object in &effect.set {
            self.made[object.index()] |= !test.present.contains(&object);
        }
        for &object in &effect.random_objects {
            self.place(object);
        }
        let cleared = effect.clear_layers.iter().flat_map(|&layer| game.layer(layer).members());
        for object in cleared.chain(effect.clear.iter().copied()) {
            self.removed[object.index()] =
                self.is_removed(object) || !effect.set.contains(&object) && self.could_hold_too(test, object);
        }
    }

    /// Puts `object` somewhere, in place of whatever its layer holds there.
    fn place(&mut self, object: ObjectId) {
        self.made[object.index()] = true;
        for other in self.game.layer(self.game.object(object).layer).members() {
            self.removed[other.index()] = true;
        }
    }

    /// Whether a cell that passes `test` could have `object`.
    fn could_hold_too(&self, test: &CellTest, object: ObjectId) -> bool {
        !test.absent.contains(&object)
            && !test.present.iter().any(|&other| self.exclude(object, other))
            && !test.any_of.iter().any(|set| set.iter().all(|&other| self.exclude(object, other)))
    }

    fn exclude(&self, one: ObjectId, other: ObjectId) -> bool {
        let layer = self.game.object(one).layer;
        one != other && layer == self.game.object(other).layer && !self.doubled[layer.index()]
    }

    pub(crate) fn could_hold(&self, test: &Test) -> bool {
        match test {
            Test::Compare(left, comparison, right) => match (self.constant(left), self.constant(right)) {
                (Some(left), Some(right)) => comparison.holds(left, right),
                _ => true,
            },
            Test::Board(condition) => self.obstacle(condition).is_none(),
            Test::All(tests) => tests.iter().all(|test| self.could_hold(test)),
            Test::Any(tests) => tests.iter().any(|test| self.could_hold(test)),
        }
    }

    fn constant(&self, expr: &Expr) -> Option<i32> {
        match expr {
            Expr::Number(value) => Some(*value),
            Expr::Counter(counter) => {
                let scripts_alone = *counter == CounterId::SCORE || counter.index() >= PREDEFINED_COUNTERS.len();

                let scripts_alone = scripts_alone && self.game.counters[counter.index()].kind == CounterKind::Ordinary;
                let set = self.level.counters.iter().rfind(|(set, _)| set == counter).map(|&(_, value)| value);
                let start = set.unwrap_or(self.game.counters[counter.index()].start);
                (scripts_alone && !self.assigned[counter.index()]).then_some(start)
            }
            Expr::Binary(left, operator, right) => Some(operator.apply(self.constant(left)?, self.constant(right)?)),
            Expr::Count(_) | Expr::Random(_) => None,
        }
    }

    /// Why `condition` can never hold, if that can be shown.
    pub(crate) fn obstacle(&self, Condition { quantifier, query }: &Condition) -> Option<Obstacle> {
        let (subject, subjects) = (&query.subject, self.fewest(&query.subject));
        Some(match (quantifier, &query.on) {
            (Quantifier::Some, _) if self.most(subject) == 0 => Obstacle::NoSubject,
            (Quantifier::Some, Some(on)) if self.most(on) == 0 => Obstacle::NoTarget,
            (Quantifier::Some, Some(on)) if self.keep_apart(subject, on) => Obstacle::OneLayer,
            (Quantifier::No, None) if subjects > 0 => Obstacle::SubjectStays,
            (Quantifier::No, Some(on)) if self.fixed_together(subject, on) => Obstacle::FixedOnTarget,
            (Quantifier::All, Some(on)) if subjects > 0 && self.keep_apart(subject, on) => Obstacle::OneLayer,
            (Quantifier::All, Some(on)) if subjects > self.most(on) => {
                Obstacle::TooFewTargets { subjects, targets: self.most(on) }
            }
            _ => return None,
        })
    }

    /// No more cells than this ever have it.
    pub(crate) fn most(&self, selector: &Selector) -> usize {
        let most = |object: &ObjectId| if self.is_made(*object) { usize::MAX } else { self.drawn[object.index()] };
        let each = selector.objects.iter().map(most);
        if selector.all { each.min().unwrap_or(usize::MAX) } else { each.fold(0, usize::saturating_add) }
    }

    /// No fewer cells than this ever have it. Movement never merges two cells of one layer, so each layer gives a bound.
    fn fewest(&self, selector: &Selector) -> usize {
        if selector.all && selector.objects.len() > 1 {
            return 0;
        }
        let on_layer = |objects: &[ObjectId]| {
            let lasting = objects.iter().filter(|object| !self.is_removed(**object));
            let counts = lasting.map(|object| self.drawn[object.index()]);
            if self.doubled[self.game.object(objects[0]).layer.index()] {
                counts.max().unwrap_or(0)
            } else {
                counts.sum()
            }
        };
        let layer = |object: &ObjectId| self.game.object(*object).layer;
        selector.objects.chunk_by(|one, other| layer(one) == layer(other)).map(on_layer).max().unwrap_or(0)
    }

    fn keep_apart(&self, one: &Selector, other: &Selector) -> bool {
        let apart = |&object: &ObjectId| other.objects.iter().all(|&another| self.exclude(object, another));
        !one.objects.is_empty() && !other.objects.is_empty() && one.objects.iter().all(apart)
    }

    fn fixed_together(&self, one: &Selector, other: &Selector) -> bool {
        (0..self.level.cells.len()).any(|cell| {
            let stays = |object| {
                self.level.objects_at(cell).contains(&object)
                    && !self.is_removed(object)
                    && !self.moves_of(object).meets(Moves::DIRECTIONS)
            };
            one.holds(stays) && other.holds(stays)
        })
    }
}
