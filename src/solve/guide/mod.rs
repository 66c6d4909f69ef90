//! What the rules and the win conditions say about a position: whether it is lost, how far it must be from a win,
//! and how far it looks.

mod bound;
mod crossing;
mod estimate;
mod needs;
mod ranges;
mod routes;
mod survey;
mod triggers;
mod walks;

use bound::Bound;
use estimate::Estimator;
pub(super) use estimate::{Estimate, Scratch};
use needs::Needs;
use ranges::Ranges;
use survey::Survey;
pub(super) use triggers::Plane;
use walks::Walks;
pub(super) use walks::{KEYS, TICK, key_of};

use super::atoms::View;
use super::cells::Grid;
use super::halt::Meter;
use super::rules::Live;
use crate::engine::Board;
use crate::game::*;

pub(super) struct Guide {
    needs: Needs,
    bound: Bound,
    estimator: Estimator,
    /// `Survey::obstacles` of the player.
    pub(super) obstacles: Objects,
    pub(super) walks: Option<Walks>,
}

impl Guide {
    /// For the positions that can follow `board`. Without `may_prove`, none is called lost.
    /// `settles` says whether the real game may follow a step with an `again` turn, and is `None` if walks are not to be proved.
    pub(super) fn new(
        game: &Game,
        live: &Live,
        board: &Board,
        may_prove: bool,
        settles: Option<bool>,
        meter: &Meter,
    ) -> Self {
        let grid = Grid::new(board.width(), board.height());
        let ranges = Ranges::new(game, live, &grid, board, meter);
        let places = live.rules.iter().map(|rule| ranges.places(rule)).collect();
        let mut survey = Survey { ranges, places, board, routes: Vec::new() };
        let mut conditions = Vec::new();
        game.win_conditions.iter().for_each(|condition| collect_conditions(&condition.test, &mut conditions));

        let mut needs = Needs::new(&mut survey, &conditions);
        needs.hopeless |= game.win_conditions.is_empty();
        let wins_by_rule = survey.winning_rules().next().is_some();
        let estimator = Estimator::new(&mut survey, if needs.hopeless && wins_by_rule { &[] } else { &conditions });
        let obstacles = survey.obstacles(&game.player);
        let (needs, bound) =
            if may_prove && !wins_by_rule { (needs, Bound::new(&mut survey, &conditions)) } else { Default::default() };
        let settles = settles.filter(|_| may_prove && bound.can_part_player());
        Self { needs, bound, estimator, obstacles, walks: settles.and_then(|settles| Walks::new(&survey, settles)) }
    }

    /// Whether the position that the guide was made for is proved lost.
    pub(super) fn is_hopeless(&self) -> bool {
        self.needs.hopeless
    }

    pub(super) fn can_prune(&self) -> bool {
        !self.needs.is_empty()
    }

    pub(super) fn has_bound(&self) -> bool {
        !self.bound.is_empty()
    }

    /// It is proved that a win takes at least so many more inputs.
    #[inline]
    pub(super) fn bound(&self, view: &View) -> u32 {
        self.bound.of(view)
    }

    /// `bound` is the greater of this and `bound_of_player`, if there are `walks` and one player.
    pub(super) fn bound_but_for_player(&self, view: &View) -> u32 {
        self.bound.of_world(view)
    }

    #[inline]
    pub(super) fn bound_of_player(&self, object: ObjectId, cell: usize) -> u32 {
        self.bound.of_player(object, cell)
    }

    /// Whether the position is proved lost.
    #[inline]
    pub(super) fn is_dead(&self, view: &View) -> bool {
        !self.needs.are_met(view)
    }

    /// `Estimate::unmet`, of the conditions that do not ask for the player.
    pub(super) fn unmet_but_for_player(&self, view: &View) -> u32 {
        self.estimator.unmet_but_for_player(view)
    }

    #[inline]
    pub(super) fn estimate(&self, view: &View, scratch: &mut Scratch) -> Estimate {
        self.estimator.estimate(view, scratch)
    }
}

/// The conditions on the board that must all hold for `test` to.
fn collect_conditions<'g>(test: &'g Test, conditions: &mut Vec<&'g Condition>) {
    match test {
        Test::Board(condition) => conditions.push(condition),
        Test::All(tests) => tests.iter().for_each(|test| collect_conditions(test, conditions)),
        Test::Any(_) | Test::Compare(..) => {}
    }
}
