//! Which counters a state must hold.

use super::Live;
use crate::engine::Engine;
use crate::game::*;

pub(in crate::solve) struct Counters {
    /// Those that can change and can affect winning.
    pub(in crate::solve) keyed: Vec<CounterId>,
    /// The moves left, if `moves` matters only to a fixed limit and rises by one with each step of a search.
    pub(in crate::solve) moves_left: Option<u32>,
}

/// `ticks` says whether the search plays them, and `restarts` whether anything can go back to a restart point.
pub(in crate::solve) fn counters(root: &Engine, live: &Live, ticks: bool, restarts: bool) -> Counters {
    let game = &**root.game();
    if !game.dialect.has_counters {
        return Counters { keyed: Vec::new(), moves_left: None };
    }
    let lines: Vec<&Line> = live.reach.lines(game).collect();
    let assignments = || lines.iter().flat_map(|line| &line.assignments);
    let is_written = |counter| live.reach.writes(game, counter);
    let is_limited = |limit| is_written(limit) || root.counter(limit) != 0 || restarts && can_start_set(root, limit);

    let mut read = Read(vec![false; game.counters.len()]);
    game.win_conditions.iter().for_each(|condition| read.test(&condition.test));
    for line in &lines {
        line.guard.iter().for_each(|guard| read.test(guard));
        line.call.iter().filter_map(|call| call.times.as_ref()).for_each(|times| read.expr(times));
    }
    // The bound of a draw decides whether the draw is made at all, and a guard draws even if its line cannot match.
    let guards = game
        .rules
        .lines
        .iter()
        .filter_map(|line| line.guard.as_ref())
        .filter(|guard| guard.exprs().into_iter().any(Expr::is_draw));
    guards.for_each(|guard| read.test(guard));
    assignments()
        .flat_map(|assignment| assignment.value.parts())
        .filter(|part| part.is_draw())
        .for_each(|draw| read.expr(draw));
    read.0[CounterId::TIME_LIMIT.index()] = true;
    read.0[CounterId::MOVE_LIMIT.index()] = true;
    read.0[CounterId::SECONDS.index()] |= is_limited(CounterId::TIME_LIMIT);

    let has_limit = is_limited(CounterId::MOVE_LIMIT);
    let has_again = live.reach.can(game, Effect::Again);
    loop {
        let before = read.0.clone();
        // Whether a turn changed any counter decides `again`, and whether it counts as a move.
        let changes_matter = has_again || has_limit || read.has(CounterId::MOVES);
        for assignment in assignments() {
            if changes_matter || read.has(assignment.counter) {
                read.expr(&assignment.value);
            }
            let is_sole_step = assignment.operator.is_some()
                && assignments()
                    .filter(|other| other.counter == assignment.counter)
                    .all(|other| other.operator.is_some());
            read.0[assignment.counter.index()] |= changes_matter && !is_sole_step;
        }
        if read.0 == before {
            break;
        }
    }

    let steps_are_moves =
        !ticks && !restarts && !game.prelude.takes(Mouse::Hover) && !live.reach.can(game, Effect::NoMove);
    let is_fixed_limit =
        has_limit && steps_are_moves && !is_written(CounterId::MOVE_LIMIT) && !read.has(CounterId::MOVES);
    read.0[CounterId::MOVES.index()] |= has_limit && !is_fixed_limit;
    let changes = |counter: CounterId| match counter {
        CounterId::MOVES => true,
        CounterId::SECONDS => ticks || restarts,
        _ => is_written(counter),
    };
    let left = root.counter(CounterId::MOVE_LIMIT).saturating_sub(root.counter(CounterId::MOVES));
    Counters {
        keyed: (0..game.counters.len()).map(CounterId::new).filter(|&id| read.has(id) && changes(id)).collect(),
        moves_left: is_fixed_limit.then_some(left.max(1).unsigned_abs()),
    }
}

fn can_start_set(root: &Engine, counter: CounterId) -> bool {
    root.entrance().0[counter.index() - CounterId::SCORE.index()] != 0
}

/// By counter: whether its value can affect winning.
struct Read(Vec<bool>);

impl Read {
    fn has(&self, counter: CounterId) -> bool {
        self.0[counter.index()]
    }

    fn test(&mut self, test: &Test) {
        test.exprs().into_iter().filter_map(Expr::counter).for_each(|counter| self.0[counter.index()] = true);
    }

    fn expr(&mut self, expr: &Expr) {
        expr.parts().into_iter().filter_map(Expr::counter).for_each(|counter| self.0[counter.index()] = true);
    }
}
