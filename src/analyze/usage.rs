//! Finds the rules and objects that a solution does without, which is how an unintended one shows.

use super::roles::{floors, goals, wall_of};
use crate::engine::{Board, Cause, Engine, Input, Observer, TurnKind};
use crate::game::{CellTest, Game, LayerId, ObjectId, RuleId};

struct Usage<'a> {
    game: &'a Game,
    /// By `LineId` and by `ObjectId`.
    lines: Vec<bool>,
    objects: Vec<bool>,
    /// The objects that the match now being rewritten has asked for and found.
    matched: Vec<ObjectId>,
    /// How many trial turns are under way. They are taken back, so nothing in them counts.
    trials: usize,
}

fn asked_for(test: &CellTest) -> impl Iterator<Item = ObjectId> {
    test.present.iter().chain(test.any_of.iter().flatten()).copied()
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

    fn applying(&mut self, rule: RuleId, cells: &[usize], board: &Board) {
        let rules = &self.game.rules;
        let tests = rules.cells_of(rules.rule(rule)).map(|cell| &cell.test);
        let found = tests.zip(cells).flat_map(|(test, &cell)| asked_for(test).filter(move |&o| board.has(o, cell)));
        self.matched = found.collect();
    }

    fn applied(&mut self, rule: RuleId, _: &[usize], _: &Board, changed: bool) {
        let id = self.game.rules.rule(rule).line;
        if self.trials == 0 && (changed || self.game.rules.line(id).does_more()) {
            self.lines[id.index()] = true;
            self.matched.iter().for_each(|object| self.objects[object.index()] = true);
        }
    }

    fn moving(&mut self, layer: LayerId, from: usize, _: usize, board: &Board) {
        for object in self.game.layer(layer).members().filter(|&object| board.has(object, from)) {
            self.objects[object.index()] |= self.trials == 0;
        }
    }
}

/// The numbers of the lines that could fire and do not, and the names of the objects that the level starts with, that
/// some rule asks for, and that the solution neither moves nor has a rule act on. The wall and the floor are left out.
pub(super) fn unused(start: &Engine, solution: &[Input]) -> (Vec<u32>, Vec<String>) {
    let game = start.game();
    let (lines, objects) = (vec![false; game.rules.lines.len()], vec![false; game.objects.len()]);
    let mut usage = Usage { game, lines, objects, matched: Vec::new(), trials: 0 };
    let mut engine = Engine::new(game, start.level(), start.seed(), Default::default());
    let _ = engine.observe(Cause::Start, &mut usage);
    solution.iter().for_each(|&input| drop(engine.observe(Cause::Input(input), &mut usage)));

    let mut lines: Vec<_> = engine
        .live_lines()
        .filter(|line| !usage.lines[line.index()])
        .map(|line| game.rules.line(line).number)
        .collect();
    lines.sort_unstable();
    lines.dedup();

    let mut matters = vec![false; game.objects.len()];
    game.rules.cells.iter().flat_map(|cell| asked_for(&cell.test)).for_each(|object| matters[object.index()] = true);
    goals(game)
        .chain(floors(game))
        .chain(wall_of(game, start.level()))
        .for_each(|object| matters[object.index()] = false);
    let idle = start.board().present().filter(|object| matters[object.index()] && !usage.objects[object.index()]);
    (lines, idle.map(|object| game.object(object).name.clone()).collect())
}
