//! Which rule lines the tests fire.

use crate::engine::{Board, Observer, TurnKind};
use crate::game::{Game, LineId, RuleId};

pub(super) struct Coverage<'a> {
    game: &'a Game,
    /// By `LineId`.
    fired: Vec<bool>,
    /// By `RuleId`: whether it is in a random group, where a rule that matches may not be the one chosen.
    by_chance: Vec<bool>,
    /// How many trial turns are under way. They are taken back, so nothing in them counts.
    trials: usize,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        let mut by_chance = vec![false; game.rules.concrete.len()];
        let phases = game.rules.routines.iter().flat_map(|routine| [&routine.early, &routine.late]);
        for group in phases.flat_map(|phase| &phase.groups).filter(|group| group.random) {
            by_chance[group.rules.clone()].fill(true);
        }
        Self { game, fired: vec![false; game.rules.lines.len()], by_chance, trials: 0 }
    }

    pub(super) fn unfired(&self) -> impl Iterator<Item = LineId> {
        self.fired.iter().enumerate().filter(|(_, fired)| !**fired).map(|(line, _)| LineId::new(line))
    }

    /// A fault can leave a turn without its end.
    pub(super) fn between_inputs(&mut self) {
        self.trials = 0;
    }

    fn fire(&mut self, rule: RuleId) {
        self.fired[self.game.rules.rule(rule).line.index()] |= self.trials == 0;
    }
}

impl Observer for Coverage<'_> {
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

    fn applying(&mut self, rule: RuleId, _: &[usize], _: &Board) {
        self.fire(rule);
    }
}
