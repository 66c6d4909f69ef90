//! What a game's rules are able to do.

use crate::game::{Command, CounterId, Expr, Game, Test, TextPart};

pub(super) fn is_random(game: &Game) -> bool {
    let rules = &game.rules;
    let mut groups = rules.routines.iter().flat_map(|routine| routine.early.groups.iter().chain(&routine.late.groups));
    groups.any(|group| group.random)
        || rules.cells.iter().any(|cell| !cell.effect.random_objects.is_empty() || !cell.effect.random_moves.is_empty())
        || rules.lines.iter().any(|line| {
            line.guard.as_ref().is_some_and(test_draws) || line.assignments.iter().any(|set| draws(&set.value))
        })
}

fn draws(expr: &Expr) -> bool {
    match expr {
        Expr::Random(_) => true,
        Expr::Binary(left, _, right) => draws(left) || draws(right),
        _ => false,
    }
}

fn test_draws(test: &Test) -> bool {
    match test {
        Test::Compare(left, _, right) => draws(left) || draws(right),
        Test::Board(_) => false,
        Test::All(tests) | Test::Any(tests) => tests.iter().any(test_draws),
    }
}

fn has_command(game: &Game, command: Command) -> bool {
    game.rules.lines.iter().any(|line| line.commands.contains(&command))
}

pub(super) fn can_be_won(game: &Game) -> bool {
    !game.win_conditions.is_empty() || has_command(game, Command::Win)
}

/// Whether the solution with the fewest inputs has the fewest moves too. Ticks and `nosave` inputs are no moves.
pub(super) fn counts_every_input(game: &Game) -> bool {
    game.prelude.realtime_interval.is_none() && !has_command(game, Command::NoSave)
}

pub(super) fn writes(game: &Game, counter: CounterId) -> bool {
    game.rules.lines.iter().flat_map(|line| &line.assignments).any(|set| set.counter == counter)
}

pub(super) fn shows_seconds(game: &Game) -> bool {
    let texts = game.prelude.status_line.iter().chain(game.rules.lines.iter().map(|line| &line.text));
    game.prelude.status_line.is_some()
        && texts.flat_map(|text| &text.0).any(|part| *part == TextPart::Counter(CounterId::SECONDS))
}

pub(super) fn takes_mouse(game: &Game) -> bool {
    game.prelude.mouse.iter().any(Option::is_some)
}

pub(super) fn title(game: &Game) -> &str {
    game.prelude.title.as_deref().unwrap_or("PuzzleScript Game")
}

/// `Level 3`, or `Level 3: Its Name`.
pub(super) fn level_title(game: &Game, level: usize) -> String {
    match &game.levels[level].name {
        Some(name) => format!("Level {}: {name}", level + 1),
        None => format!("Level {}", level + 1),
    }
}
