//! What is known while a guide is made.

use std::sync::Arc;

use super::ranges::Ranges;
use super::routes::Routes;
use crate::engine::Board;
use crate::game::{Effect, ObjectId, Objects, Selector};
use crate::solve::cells::Cells;
use crate::solve::rules::LiveRule;

pub(super) struct Survey<'g> {
    pub(super) ranges: Ranges<'g>,
    /// By live rule: `Ranges::places`.
    pub(super) places: Vec<Option<Vec<Cells>>>,
    pub(super) board: &'g Board,
    pub(super) routes: Vec<Arc<Routes>>,
}

impl<'g> Survey<'g> {
    pub(super) fn routes(&mut self, objects: &[ObjectId]) -> Arc<Routes> {
        let existing = objects.iter().filter(|&&object| self.ranges.live.reach.has(object));
        if let Some(known) = self.routes.iter().find(|routes| routes.objects.iter().eq(existing.clone())) {
            return Arc::clone(known);
        }
        let routes = Arc::new(Routes::new(&self.ranges, &self.places, objects));
        self.routes.push(Arc::clone(&routes));
        routes
    }

    pub(super) fn possible_rules(&self) -> impl Iterator<Item = &'g LiveRule> {
        self.ranges.live.rules.iter().zip(&self.places).filter(|(_, places)| places.is_some()).map(|(rule, _)| rule)
    }

    pub(super) fn winning_rules(&self) -> impl Iterator<Item = &'g LiveRule> {
        self.possible_rules().filter(|rule| rule.line(self.ranges.game).has(Effect::Win))
    }

    /// The other objects of the walker's layers that can be where it can.
    pub(super) fn obstacles(&self, walker: &Selector) -> Objects {
        let (game, room) = (self.ranges.game, self.ranges.may_hold(&walker.objects));
        let shares_layer =
            |&object: &ObjectId| walker.objects.iter().any(|&it| game.object(it).layer == game.object(object).layer);
        let others =
            self.ranges.live.reach.objects().filter(|object| !walker.objects.contains(object)).filter(shares_layer);
        others.filter(|&object| !self.ranges.may_hold(&[object]).and(&room).is_empty()).collect()
    }

    /// Those of `objects` that can exist and are not the player.
    pub(super) fn things(&self, objects: impl Iterator<Item = ObjectId>) -> Objects {
        objects.filter(|it| self.ranges.live.reach.has(*it) && !self.ranges.game.player.objects.contains(it)).collect()
    }

    /// The cells of `objects` on the board, a cell once for each that it holds.
    pub(super) fn tokens(&self, objects: &[ObjectId]) -> Vec<usize> {
        objects.iter().flat_map(|&object| self.board.cells_with(object)).collect()
    }
}
