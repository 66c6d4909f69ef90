//! What could ever happen in a level.
//!
//! Every fact errs towards "could": order, adjacency and timing are ignored. So whatever is ruled out here is impossible.

use crate::game::*;

pub(super) struct Reach<'a> {
    game: &'a Game,
    level: &'a Level,
    /// By `ObjectId`, like the next two: the number of cells that have it as drawn.
    drawn: Vec<usize>,
    /// Whether it could be put in a cell that lacks it, other than by movement.
    made: Vec<bool>,
    /// Whether it could be taken from a cell, other than by movement.
    removed: Vec<bool>,
    /// By `LayerId`: the movements that it could be given.
    moves: Vec<Moves>,
    /// By `LayerId`: whether a cell could hold two of its objects.
    doubled: &'a [bool],
    /// By `CounterId`.
    assigned: Vec<bool>,
    /// By `RoutineId`: whether it could be called early, and late.
    called: Vec<[bool; 2]>,
    /// By `RuleId`.
    live: Vec<bool>,
    /// By `CellId`: whether a live rule has it. Concrete rules repeat the same few cells, so each is worked on once.
    applied: Vec<bool>,
    /// By `LineId`.
    fires: Vec<bool>,
}

/// By `LayerId`: whether a faulty rule, `random` or the mouse could leave two of its objects in one cell.
pub(super) fn doubled_layers(game: &Game) -> Vec<bool> {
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

impl<'a> Reach<'a> {
    pub(super) fn of(game: &'a Game, level: &'a Level, doubled: &'a [bool]) -> Self {
        let mut reach = Self {
            game,
            level,
            drawn: vec![0; game.objects.len()],
            made: vec![false; game.objects.len()],
            removed: vec![false; game.objects.len()],
            moves: vec![Moves::NONE; game.layers.len()],
            doubled,
            assigned: vec![false; game.counters.len()],
            called: vec![[false; 2]; game.rules.routines.len()],
            live: vec![false; game.rules.concrete.len()],
            applied: vec![false; game.rules.cells.len()],
            fires: vec![false; game.rules.lines.len()],
        };
        for object in (0..level.cells.len()).flat_map(|cell| level.objects_at(cell)) {
            reach.drawn[object.index()] += 1;
        }
        for &object in game.prelude.mouse.iter().flatten() {
            reach.place(object);
        }
        reach.called[0] = [true; 2];
        while reach.spread() {}
        reach
    }

    pub(super) fn appears(&self, object: ObjectId) -> bool {
        self.drawn[object.index()] > 0 || self.made[object.index()]
    }

    pub(super) fn is_made(&self, object: ObjectId) -> bool {
        self.made[object.index()]
    }

    pub(super) fn is_removed(&self, object: ObjectId) -> bool {
        self.removed[object.index()]
    }

    pub(super) fn moves_of(&self, object: ObjectId) -> Moves {
        self.moves[self.game.object(object).layer.index()]
    }

    pub(super) fn fires(&self, line: LineId) -> bool {
        self.fires[line.index()]
    }

    pub(super) fn could_run(&self, command: Command) -> bool {
        self.game.rules.lines.iter().zip(&self.fires).any(|(line, &fires)| fires && line.commands.contains(&command))
    }

    pub(super) fn is_called(&self, routine: usize, late: bool) -> bool {
        self.called[routine][usize::from(late)]
    }

    pub(super) fn has_room_for(&self, rule: &Rule) -> bool {
        let room = if rule.direction.is_vertical() { self.level.height } else { self.level.width };
        rule.rows.iter().all(|row| row.iter().filter(|&&slot| slot != Slot::Ellipsis).count() <= room)
    }

    /// Brings to life each rule that the facts so far allow, and returns whether there was one.
    fn spread(&mut self) -> bool {
        let game = self.game;
        for &player in &game.player.objects {
            if self.appears(player) {
                self.moves[game.object(player).layer.index()] = Moves::ALL;
            }
        }
        let mut grew = false;
        for (index, routine) in game.rules.routines.iter().enumerate() {
            for (late, phase) in [&routine.early, &routine.late].into_iter().enumerate() {
                if !self.called[index][late] {
                    continue;
                }
                for rule in phase.groups.iter().flat_map(|group| group.rules.clone()) {
                    if !self.live[rule] && self.could_match(&game.rules.concrete[rule]) {
                        self.live[rule] = true;
                        self.apply(&game.rules.concrete[rule]);
                        grew = true;
                    }
                }
            }
        }
        grew
    }

    fn could_match(&self, rule: &Rule) -> bool {
        let guard = &self.game.rules.line(rule.line).guard;
        self.has_room_for(rule)
            && rule.cells().all(|cell| self.applied[cell.index()] || self.could_pass(cell))
            && guard.as_ref().is_none_or(|guard| self.could_hold(guard))
    }

    fn could_pass(&self, cell: CellId) -> bool {
        let test = &self.game.rules.cell(cell).test;
        test.present.iter().all(|&object| self.appears(object))
            && test.any_of.iter().all(|set| set.iter().any(|&object| self.appears(object)))
            && test.moves_present.iter().all(|(layer, moves)| moves.0 & !self.moves[layer.index()].0 == 0)
    }

    fn apply(&mut self, rule: &Rule) {
        let game = self.game;
        for cell in rule.cells() {
            if !std::mem::replace(&mut self.applied[cell.index()], true) {
                self.apply_cell(game.rules.cell(cell));
            }
        }
        let line = game.rules.line(rule.line);
        self.fires[rule.line.index()] = true;
        for assignment in &line.assignments {
            self.assigned[assignment.counter.index()] = true;
        }
        if let Some(call) = &line.call {
            self.called[call.routine.index()][usize::from(line.late)] = true;
        }
    }

    fn apply_cell(&mut self, Cell { test, effect }: &Cell) {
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
        let at_random = effect.random_moves.iter().map(|&layer| (layer, Moves::DIRECTIONS));
        for (layer, moves) in effect.set_moves.iter().copied().chain(at_random) {
            self.moves[layer.index()] = self.moves[layer.index()] | moves;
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

    pub(super) fn could_hold(&self, test: &Test) -> bool {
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
                let set = self.level.counters.iter().rfind(|(set, _)| set == counter).map(|&(_, value)| value);
                let start = set.unwrap_or(self.game.counters[counter.index()].start);
                (scripts_alone && !self.assigned[counter.index()]).then_some(start)
            }
            Expr::Binary(left, operator, right) => Some(operator.apply(self.constant(left)?, self.constant(right)?)),
            Expr::Count(_) | Expr::Random(_) => None,
        }
    }

    /// Why `condition` can never hold, if that can be shown.
    pub(super) fn obstacle(&self, Condition { quantifier, query }: &Condition) -> Option<String> {
        let (subject, name) = (&query.subject, &query.names.0);
        let on = query.on.as_ref().zip(query.names.1.as_ref());
        match (quantifier, on) {
            (Quantifier::Some, _) if self.most(subject) == 0 => Some(format!("there is never any {name}")),
            (Quantifier::Some, Some((on, under))) if self.most(on) == 0 => Some(format!("there is never any {under}")),
            (Quantifier::Some, Some((on, under))) if self.keep_apart(subject, on) => {
                Some(format!("{name} and {under} are on one collision layer"))
            }
            (Quantifier::No, None) if self.fewest(subject) > 0 => Some(format!("nothing removes every {name}")),
            (Quantifier::No, Some((on, under))) if self.fixed_together(subject, on) => {
                Some(format!("{name} starts on {under}, and nothing moves or removes either"))
            }
            (Quantifier::All, Some((on, under))) if self.fewest(subject) > 0 && self.keep_apart(subject, on) => {
                Some(format!("{name} and {under} are on one collision layer"))
            }
            (Quantifier::All, Some((on, under))) if self.fewest(subject) > 0 && self.most(on) == 0 => {
                Some(format!("there is always some {name}, and never any {under}"))
            }
            (Quantifier::All, Some((on, under))) if self.fewest(subject) > self.most(on) => Some(format!(
                "there are always at least {} of {name}, and never more than {} of {under}",
                self.fewest(subject),
                self.most(on)
            )),
            _ => None,
        }
    }

    /// No more cells than this ever have it.
    pub(super) fn most(&self, selector: &Selector) -> usize {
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
