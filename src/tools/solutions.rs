//! Checks the `(solution …)` comments of a script.

use crate::compile::Compilation;
use crate::engine::{Engine, Input, Options};
use crate::game::{Game, Solution};
use crate::journey::{Visit, World};
use crate::source::{Diagnostic, code, prose};

/// Warns of each that does not win. One may count on the lasting counters that the one before leaves.
pub(crate) fn check(compilation: &Compilation) -> Vec<Diagnostic> {
    let Some(game) = &compilation.game else { return Vec::new() };
    let (mut carried, mut warnings) = (World::new(game), Vec::new());
    for (solution, comment) in game.solutions.iter().filter_map(|it| Some((it, it.comment?))) {
        let played = match play(game, solution, &carried) {
            Err(_)
                if game.facts().is_world
                    && let Ok(world) = play(game, solution, &World::new(game)) =>
            {
                Ok(world)
            }
            played => played,
        };
        match played {
            Ok(world) => carried = World { lasting: world.lasting, ..World::default() },
            Err(why) => {
                let warning =
                    code::WRONG_SOLUTION.at(comment, format!("this does not win level {}: {why}", solution.level + 1));
                warnings
                    .push(warning.hint(format!("`pzl solve --level {}` looks for moves that do", solution.level + 1)));
            }
        }
    }
    warnings
}

fn play(game: &std::sync::Arc<Game>, solution: &Solution, world: &World) -> Result<World, String> {
    let inputs = Input::parse_all(&solution.moves).map_err(|bad| bad.to_string())?;
    Input::check_keys(&inputs, game)?;
    let mut engine =
        Engine::new(game, &game.levels[solution.level], "1", Options { quiet: true, ..Options::default() });
    world.enter(&mut engine, solution.level);
    engine.start().map_err(|fault| fault.to_string())?;
    for &input in &inputs {
        if !engine.is_finished() {
            engine.play(input).map_err(|fault| fault.to_string())?;
        }
    }
    let outcome = if engine.lost().is_some() { "is lost" } else { "goes on" };
    let world = engine.is_finished().then(|| Visit::new(world).left(&engine, None));
    world.ok_or_else(|| format!("after {} the level {outcome}", prose::count(inputs.len(), "move")))
}
