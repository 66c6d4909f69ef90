//! Finds how to make a plan's next move with the keys alone, or the mouse alone, in a game that takes both.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::engine::{Engine, History, Input, Options};
use crate::game::{CounterId, Mouse};
use crate::play::session::{Change, Watch};
use crate::play::wording::{self, Role};

/// The most inputs to try, which keeps it within a frame or two.
const MOST_TRIED: usize = 4000;
const MOST_CELLS: usize = 24;

/// What the player plays the board with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Keys,
    Mouse,
    Finger,
}

/// An engine at the same position that plays each input to its end.
pub(super) fn settled(engine: &Engine) -> Engine {
    engine.with_options(Options { quiet: true, history: History::Off, ..Options::default() })
}

/// How many inputs the plan's first move takes. Those before the last only steer a cursor or pick something up.
pub(super) fn first_move(engine: &Engine, plan: &[Input]) -> usize {
    let (mut future, moves) = (settled(engine), engine.counter(CounterId::MOVES));
    let is_move = |&input: &Input| future.play(input).is_err() || future.counter(CounterId::MOVES) != moves;
    plan.iter().position(is_move).map_or(plan.len(), |last| last + 1)
}

/// The plan with its first move made by `hand`, if it is not and can be.
pub(super) fn by_hand(engine: &Engine, plan: &[Input], hand: Hand) -> Option<Vec<Input>> {
    let (first, rest) = plan.split_at(first_move(engine, plan));
    let is_foreign = |input: &Input| matches!(input, Input::Mouse(..)) == (hand == Hand::Keys) && *input != Input::Tick;
    if !first.iter().any(is_foreign) {
        return None;
    }
    let (mut future, start) = (settled(engine), Watch::new(engine));
    let effect = |future: &Engine| {
        let shows = |it: &Change| wording::is_visible(engine.game(), it.object);
        let changes = start.clone().look(future.board()).into_iter().filter(shows);
        changes.filter(|it| wording::role(engine, it.object) != Role::Player).collect::<Vec<_>>()
    };
    let mut touched: Vec<usize> = Vec::new();
    // The cells that the move's own turn changes are the ones to click, rather than all that a chain goes on to change.
    let mut stepwise = engine.clone();
    for &input in first {
        stepwise.load(&future.state());
        stepwise.play(input).and_then(|()| future.play(input)).ok()?;
        touched = start.clone().look(stepwise.board()).iter().map(|change| change.cell).collect();
    }
    let (wanted, moves) = (effect(&future), engine.counter(CounterId::MOVES));
    touched.sort_by_cached_key(|&cell| u64::from(!wanted.iter().any(|change| change.cell == cell)) << 32 | cell as u64);
    touched.dedup();
    let gestures = gestures(engine, hand, &touched[..touched.len().min(MOST_CELLS)]);
    let (mut open, mut seen) = (VecDeque::from([(engine.state(), Vec::new())]), FxHashSet::default());
    let mut tried = 0;
    while let Some((state, way)) = open.pop_front().filter(|_| tried < MOST_TRIED) {
        for gesture in &gestures {
            future.load(&state);
            tried += gesture.len();
            let way = [&way[..], gesture].concat();
            if gesture.iter().any(|&input| future.play(input).is_err()) {
                continue;
            } else if future.counter(CounterId::MOVES) == moves {
                open.extend(seen.insert(future.state()).then(|| (future.state(), way)));
            } else if effect(&future) == wanted {
                // The rest may count on a cursor that is now elsewhere, and the next hint then searches again.
                let still_wins = future.finish_with(rest) || rest.is_empty();
                return Some([&way[..], if still_wins { rest } else { &[] }].concat());
            }
        }
    }
    None
}

/// Each key; or each click on one of the cells, and each drag from one to the next.
fn gestures(engine: &Engine, hand: Hand, cells: &[usize]) -> Vec<Vec<Input>> {
    let (prelude, width) = (&engine.game().prelude, engine.board().width());
    if hand == Hand::Keys {
        let keys = Input::DIRECTIONS.into_iter().chain((!prelude.noaction).then_some(Input::Action));
        return keys.map(|key| vec![key]).collect();
    }
    let gesture = |events: &[(Mouse, usize)]| {
        let bound = events.iter().filter(|(event, _)| prelude.mouse[*event as usize].is_some());
        bound.map(|&(event, cell)| Input::Mouse(event, (cell % width) as _, (cell / width) as _)).collect()
    };
    let clicks = [Mouse::Left, Mouse::Right].into_iter().flat_map(|it| cells.iter().map(move |&cell| (it, cell)));
    let pairs = cells.iter().flat_map(|&from| cells.iter().map(move |&to| (from, to)));
    let drags =
        pairs.filter(|&(from, to)| (from % width).abs_diff(to % width) + (from / width).abs_diff(to / width) == 1);
    let drags = drags.map(|(from, to)| gesture(&[(Mouse::Left, from), (Mouse::Drag, to), (Mouse::Up, to)]));
    clicks.map(|(button, cell)| gesture(&[(button, cell), (Mouse::Up, cell)])).chain(drags).collect()
}
