//! Guesses at the parts that a game's objects play.

use crate::game::{Condition, Game, Level, ObjectId, Test};

/// The win conditions that are about the board alone, such as `all A on B`.
pub(crate) fn board_conditions(game: &Game) -> impl Iterator<Item = &Condition> {
    game.win_conditions.iter().filter_map(|condition| match &condition.test {
        Test::Board(condition) => Some(&**condition),
        _ => None,
    })
}

/// The objects that those conditions name.
pub(super) fn goals(game: &Game) -> impl Iterator<Item = ObjectId> {
    let selectors = board_conditions(game).flat_map(|Condition { query, .. }| query.on.iter().chain([&query.subject]));
    selectors.flat_map(|selector| selector.objects.iter().copied())
}

/// The objects of the background's layer.
pub(super) fn floors(game: &Game) -> impl Iterator<Item = ObjectId> {
    game.background.into_iter().flat_map(|floor| game.layer(game.object(floor).layer).members())
}

/// What the level is walled with: the commonest object of its edge, or if that is bare, of the whole level. It is no
/// floor, no player and nothing that the win depends on.
pub(crate) fn wall_of(game: &Game, level: &Level) -> Option<ObjectId> {
    let commonest = |cells: &mut dyn Iterator<Item = usize>, at_least: usize| {
        let mut counts = vec![0; game.objects.len()];
        cells.flat_map(|cell| level.objects_at(cell)).for_each(|object| counts[object.index()] += 1);
        let others = floors(game).chain(goals(game)).chain(game.player.objects.iter().copied());
        others.for_each(|object| counts[object.index()] = 0);
        let (object, count) = counts.into_iter().enumerate().max_by_key(|&(_, count)| count)?;
        (count >= at_least).then(|| ObjectId::new(object))
    };
    let cells = || 0..level.cells.len();
    let quarter_of_edge = (level.width + level.height) / 2;
    commonest(&mut cells().filter(|&cell| level.is_on_edge(cell)), quarter_of_edge)
        .or_else(|| commonest(&mut cells(), 2 * quarter_of_edge))
}
