//! What the words for directions and movements stand for.

use crate::game::{Direction, Moves};
use crate::syntax::{Keyword, absolute};

/// The directions that a prefix of a rule, or a word of a sound, stands for.
pub(super) fn directions(word: Keyword) -> &'static [Direction] {
    let all = &Direction::ALL;
    match word {
        Keyword::Up => &all[0..1],
        Keyword::Down => &all[1..2],
        Keyword::Left => &all[2..3],
        Keyword::Right => &all[3..4],
        Keyword::Vertical => &all[..2],
        Keyword::Horizontal => &all[2..],
        _ => all,
    }
}

/// The moves that a modifier stands for, if it is a set of them.
pub(super) fn move_set(modifier: Keyword, direction: Direction) -> Option<&'static [Keyword]> {
    let all = &[Keyword::Up, Keyword::Down, Keyword::Left, Keyword::Right, Keyword::Action];
    let axis = |is_vertical: bool| if is_vertical { &all[..2] } else { &all[2..4] };
    Some(match modifier {
        Keyword::Moving => all,
        Keyword::Orthogonal => &all[..4],
        Keyword::Horizontal | Keyword::Vertical => axis(modifier == Keyword::Vertical),
        Keyword::Parallel | Keyword::Perpendicular => axis((modifier == Keyword::Parallel) == direction.is_vertical()),
        _ => return None,
    })
}

/// The plain move that an arrow stands for in a rule of some direction.
pub(super) fn arrow_move(modifier: Keyword, direction: Direction) -> Option<Keyword> {
    absolute(modifier, direction_word(direction))
}

pub(super) fn direction_word(direction: Direction) -> Keyword {
    [Keyword::Up, Keyword::Down, Keyword::Left, Keyword::Right][direction as usize]
}

/// `action`, a click, or one of the four directions.
pub(super) fn plain_move(modifier: Keyword) -> Moves {
    match modifier {
        Keyword::Action => Moves::ACTION,
        Keyword::LClick => Moves::LEFT_CLICK,
        Keyword::RClick => Moves::RIGHT_CLICK,
        direction => Moves::of(directions(direction)[0]),
    }
}

/// All the movements that a word stands for, in a rule that runs in `direction`.
pub(crate) fn moves_of(word: Keyword, direction: Direction) -> Moves {
    let word = arrow_move(word, direction).unwrap_or(word);
    match move_set(word, direction) {
        Some(set) => set.iter().fold(Moves::NONE, |all, &plain| all | plain_move(plain)),
        None if word.is_direction() || word == Keyword::Action || word.is_click() => plain_move(word),
        None => Moves::NONE,
    }
}
