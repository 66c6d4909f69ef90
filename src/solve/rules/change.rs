//! What a rule's cell really changes. Most of an effect only restates the test.

use smallvec::SmallVec;

use crate::game::facts::Reach;
use crate::game::*;

/// One cell of a rule.
pub(in crate::solve) struct Site {
    pub(in crate::solve) cell: CellId,
    pub(in crate::solve) row: usize,
    /// Sites of one segment follow each other on the board. A new row or an ellipsis starts another.
    pub(in crate::solve) segment: usize,
    /// Only the layers on which something can change.
    pub(in crate::solve) changes: Vec<Change>,
}

/// What an effect can do to one layer of a cell.
pub(in crate::solve) struct Change {
    pub(in crate::solve) layer: LayerId,
    /// The objects that can be there before.
    pub(in crate::solve) before: Objects,
    /// Whether the layer can be empty before.
    pub(in crate::solve) can_be_empty: bool,
    /// Those of `before` that it can take away.
    pub(in crate::solve) removes: Objects,
    /// What it can bring in.
    pub(in crate::solve) adds: Objects,
    /// Whether `adds` and `removes` depend on a draw.
    pub(in crate::solve) drawn: bool,
    /// The movements that it can leave in place of the old ones.
    pub(in crate::solve) gives: Moves,
    /// The old movements that can outlast it.
    pub(in crate::solve) keeps: Moves,
    pub(in crate::solve) alters_moves: bool,
}

impl Change {
    pub(in crate::solve) fn alters_objects(&self) -> bool {
        !self.adds.is_empty() || !self.removes.is_empty()
    }
}

pub(super) fn sites(game: &Game, reach: &Reach, rule: &Rule) -> Vec<Site> {
    let mut sites: Vec<Site> = Vec::new();
    let mut segment = 0;
    let untested = CellTest::default();
    for (row, slots) in rule.rows.iter().enumerate() {
        for slot in slots {
            let &Slot::Cell(id) = slot else {
                segment += 1;
                continue;
            };
            let cell = game.rules.cell(id);
            let changes = written_layers(game, &cell.effect).into_iter().filter_map(|layer| {
                // Rows may land on the same cell, and then an earlier one has made this one's test stale.
                let tested = occupants(game, reach, &cell.test, layer);
                let earlier = sites.iter().filter(|site| site.row < row).flat_map(|site| &site.changes);
                let stale = earlier.filter(|change| change.layer == layer).any(|change| {
                    change.can_be_empty && tested.1 || change.before.iter().any(|object| tested.0.contains(object))
                });
                change(game, reach, if stale { &untested } else { &cell.test }, &cell.effect, layer)
            });
            let changes = changes.collect();
            sites.push(Site { cell: id, row, segment, changes });
        }
        segment += 1;
    }
    sites
}

fn written_layers(game: &Game, effect: &CellEffect) -> Layers {
    let objects = effect.clear.iter().chain(&effect.set).chain(&effect.random_objects);
    let moved = effect.clear_moves.iter().chain(&effect.set_moves).map(|&(layer, _)| layer);
    let named = effect.clear_layers.iter().chain(&effect.layer_moves).chain(&effect.random_moves).copied();
    let mut layers: Layers = objects.map(|&object| game.object(object).layer).chain(moved).chain(named).collect();
    layers.sort_unstable();
    layers.dedup();
    layers
}

/// The objects that `layer` can hold in a cell that passes `test`, and whether it can be empty.
fn occupants(game: &Game, reach: &Reach, test: &CellTest, layer: LayerId) -> (Objects, bool) {
    let allowed = |object: &ObjectId| reach.has(*object) && test.absent.binary_search(object).is_err();
    match held(game, test, layer) {
        Some(held) => (held.iter().copied().filter(allowed).collect(), false),
        None => (game.layer(layer).members().filter(allowed).collect(), true),
    }
}

/// The objects of which `layer` must hold one, if the test says.
pub(in crate::solve) fn held<'t>(game: &Game, test: &'t CellTest, layer: LayerId) -> Option<&'t [ObjectId]> {
    let mut sets = test.present.chunks(1).chain(test.any_of.iter().map(SmallVec::as_slice));
    sets.find(|set| set.iter().all(|&object| game.object(object).layer == layer))
}

fn change(game: &Game, reach: &Reach, test: &CellTest, effect: &CellEffect, layer: LayerId) -> Option<Change> {
    let on_layer = |object: &ObjectId| game.object(*object).layer == layer;
    let (before, can_be_empty) = occupants(game, reach, test, layer);
    let set = effect.set.iter().copied().find(on_layer);
    let pool: Objects = effect.random_objects.iter().copied().filter(on_layer).collect();
    let drawn = !pool.is_empty();
    let clears_all = drawn || effect.clear_layers.contains(&layer);
    let is_cleared = |object: &ObjectId| (clears_all || effect.clear.contains(object)) && Some(*object) != set;
    let removes: Objects = before.iter().copied().filter(is_cleared).collect();
    let is_restated = |object: &ObjectId| !can_be_empty && before[..] == [*object];
    let adds: Objects = effect.set.iter().copied().filter(|o| on_layer(o) && !is_restated(o)).chain(pool).collect();

    let on = |moves: &LayerMoves| moves.iter().find(|(on, _)| *on == layer).map_or(Moves::NONE, |&(_, moves)| moves);
    let required = on(&test.moves_present);
    let old = if required.is_empty() { Moves(reach.moves(layer).0 & !on(&test.moves_absent).0) } else { required };
    let keeps =
        if effect.layer_moves.contains(&layer) { Moves::NONE } else { Moves(old.0 & !on(&effect.clear_moves).0) };
    let draws_moves = effect.random_moves.contains(&layer);
    let gives = if draws_moves { Moves::DIRECTIONS } else { on(&effect.set_moves) };
    let alters_moves = drawn || draws_moves || if gives.is_empty() { keeps != old } else { gives != required };

    let change = Change { layer, before, can_be_empty, removes, adds, drawn, gives, keeps, alters_moves };
    (change.alters_objects() || alters_moves).then_some(change)
}
