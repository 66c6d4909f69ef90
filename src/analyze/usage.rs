//! Finds the rules and objects that a solution does without, which is how an unintended one shows.

use super::roles::{floors, goals, wall_of};
use crate::debug::Usage;
use crate::engine::{Cause, Engine, Input};

/// The numbers of the lines that could fire and do not, and the names of the objects that the level starts with, that
/// some rule asks for, and that the solution neither moves nor has a rule act on. The wall and the floor are left out.
pub(super) fn unused(start: &Engine, solution: &[Input]) -> (Vec<u32>, Vec<String>) {
    let game = start.game();
    let mut usage = Usage::new(game);
    let mut engine = Engine::new(game, start.level(), start.seed(), Default::default());
    let _ = engine.observe(Cause::Start, &mut usage);
    solution.iter().for_each(|&input| drop(engine.observe(Cause::Input(input), &mut usage)));

    let mut lines: Vec<_> = engine
        .live_lines()
        .filter(|line| !usage.acted[line.index()])
        .map(|line| game.rules.line(line).number)
        .collect();
    lines.sort_unstable();
    lines.dedup();

    let mut matters = vec![false; game.objects.len()];
    game.rules.cells.iter().flat_map(|cell| cell.test.asked_for()).for_each(|object| matters[object.index()] = true);
    goals(game)
        .chain(floors(game))
        .chain(wall_of(game, start.level()))
        .for_each(|object| matters[object.index()] = false);
    let idle = start.board().present().filter(|object| matters[object.index()] && !usage.objects[object.index()]);
    (lines, idle.map(|object| game.object(object).name.clone()).collect())
}
