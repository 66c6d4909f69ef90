//! Which rule lines and objects some play makes use of.

use crate::engine::{Board, Observer, TurnKind};
use crate::game::{Game, LayerId, LineId, ObjectId, RuleId};

pub(crate) struct Usage<'a> {
    game: &'a Game,
    /// By `LineId`: whether it has matched, and whether a match has done anything.
    fired: Vec<bool>,
    pub(crate) acted: Vec<bool>,
    /// By `ObjectId`: whether it has moved, or was asked for by a match that did something.
    pub(crate) objects: Vec<bool>,
    /// The objects that the match now being rewritten has asked for and found.
    found: Vec<ObjectId>,
    /// By `RuleId`: whether it is in a random group, where a rule that matches may not be the one chosen.
    by_chance: Vec<bool>,
    /// How many trial turns are under way. They are taken back, so nothing in them counts.
    trials: usize,
}

impl<'a> Usage<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let mut by_chance = vec![false; game.rules.concrete.len()];
        for group in game.rules.groups().filter(|group| group.random) {
            by_chance[group.rules.clone()].fill(true);
        }
        let (lines, objects) = (vec![false; game.rules.lines.len()], vec![false; game.objects.len()]);
        Self { game, fired: lines.clone(), acted: lines, objects, found: Vec::new(), by_chance, trials: 0 }
    }

    pub(crate) fn unfired(&self) -> impl Iterator<Item = LineId> {
        self.fired.iter().enumerate().filter(|(_, fired)| !**fired).map(|(line, _)| LineId::new(line))
    }

    /// A fault can leave a turn without its end.
    pub(crate) fn between_inputs(&mut self) {
        self.trials = 0;
    }

    fn fire(&mut self, rule: RuleId) {
        self.fired[self.game.rules.rule(rule).line.index()] |= self.trials == 0;
    }
}

impl Observer for Usage<'_> {
    fn wants_matches(&self) -> bool {
        true
    }

    fn turn_started(&mut self, kind: TurnKind, _: &Board) {
        self.trials += usize::from(kind == TurnKind::Trial);
    }

    fn turn_ended(&mut self, kind: TurnKind, _: &Board) {
        self.trials = self.trials.saturating_sub(usize::from(kind == TurnKind::Trial));
    }

    fn rule_ended(&mut self, rule: RuleId, matched: bool, _: bool) {
        if matched && !self.by_chance[rule.index()] {
            self.fire(rule);
        }
    }

    fn applying(&mut self, rule: RuleId, cells: &[usize], board: &Board) {
        self.fire(rule);
        let under = self.game.rules.cells_of(self.game.rules.rule(rule)).zip(cells);
        self.found.clear();
        self.found
            .extend(under.flat_map(|(cell, &at)| cell.test.asked_for().filter(move |&object| board.has(object, at))));
    }

    fn applied(&mut self, rule: RuleId, _: &[usize], _: &Board, changed: bool) {
        let line = self.game.rules.rule(rule).line;
        if self.trials == 0 && (changed || self.game.rules.line(line).does_more()) {
            self.acted[line.index()] = true;
            self.found.iter().for_each(|object| self.objects[object.index()] = true);
        }
    }

    fn moving(&mut self, layer: LayerId, from: usize, _: usize, board: &Board) {
        for object in self.game.layer(layer).members().filter(|&object| board.has(object, from)) {
            self.objects[object.index()] |= self.trials == 0;
        }
    }
}
