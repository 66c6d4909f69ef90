//! Finds what can ever be on one level's board, and so which rules can ever fire there.

use smallvec::SmallVec;

use crate::game::{Cell, CellEffect, CellId, Game, LayerId, Level, Moves, ObjectId};

/// Things are numbered: the objects, then five movements to each layer.
pub(super) struct Survey {
    objects: usize,
    possible: Vec<bool>,
    /// By concrete rule.
    pub(super) live: Vec<bool>,
}

impl Survey {
    pub(super) fn of_anything(game: &Game) -> Self {
        Self::uniform(game, true)
    }

    fn uniform(game: &Game, value: bool) -> Self {
        let objects = game.objects.len();
        Self {
            objects,
            possible: vec![value; objects + 5 * game.layers.len()],
            live: vec![value; game.rules.concrete.len()],
        }
    }

    /// Grows from what the level starts with. A rule waits on something that it lacks, and is looked at again only
    /// when that turns up.
    pub(super) fn of_level(game: &Game, level: &Level) -> Self {
        let mut survey = Self::uniform(game, false);
        let mut waiting: Vec<Vec<u32>> = vec![Vec::new(); survey.possible.len()];
        let mut news: Vec<usize> = level.tiles.iter().flatten().map(|object| object.index()).collect();
        news.extend(game.prelude.mouse.iter().flatten().map(|object| object.index()));
        let mut pending: Vec<u32> = (0..game.rules.concrete.len() as u32).rev().collect();
        let mut cell_is_live = vec![false; game.rules.cells.len()];
        loop {
            while let Some(thing) = news.pop() {
                if std::mem::replace(&mut survey.possible[thing], true) {
                    continue;
                }
                pending.append(&mut waiting[thing]);
                if thing < survey.objects && game.player.objects.binary_search(&ObjectId::new(thing)).is_ok() {
                    news.extend(survey.moves(game.objects[thing].layer, Moves::ALL));
                }
            }
            let Some(index) = pending.pop() else { return survey };
            if survey.live[index as usize] {
                continue;
            }
            let rule = &game.rules.concrete[index as usize];
            let mut new_cells = rule.cells().filter(|id| !cell_is_live[id.index()]);
            if let Some(lacked) = new_cells.find_map(|id| survey.lacked_by(game.rules.cell(id))) {
                lacked.into_iter().for_each(|thing| waiting[thing].push(index));
                continue;
            }
            drop(new_cells);
            survey.live[index as usize] = true;
            for id in rule.cells() {
                if !std::mem::replace(&mut cell_is_live[id.index()], true) {
                    survey.list_products(&game.rules.cell(id).effect, &mut news);
                }
            }
        }
    }

    pub(super) fn has_object(&self, object: ObjectId) -> bool {
        self.possible[object.index()]
    }

    pub(super) fn has_move(&self, layer: LayerId, index: usize) -> bool {
        self.possible[self.objects + 5 * layer.index() + index]
    }

    fn moves(&self, layer: LayerId, moves: Moves) -> impl Iterator<Item = usize> + use<> {
        let first = self.objects + 5 * layer.index();
        moves.indices().map(move |index| first + index)
    }

    /// Things of which at least one must turn up before the cell can match.
    fn lacked_by(&self, cell: &Cell) -> Option<SmallVec<[usize; 8]>> {
        let moves = cell.test.moves_present.iter().flat_map(|&(layer, moves)| self.moves(layer, moves));
        let mut required = cell.test.present.iter().map(|object| object.index()).chain(moves);
        if let Some(thing) = required.find(|&thing| !self.possible[thing]) {
            return Some([thing].into_iter().collect());
        }
        let hopeless = cell.test.any_of.iter().find(|set| !set.iter().any(|&object| self.has_object(object)))?;
        Some(hopeless.iter().map(|object| object.index()).collect())
    }

    fn list_products(&self, effect: &CellEffect, products: &mut Vec<usize>) {
        products.extend(effect.set.iter().chain(&effect.random_objects).map(|object| object.index()));
        products.extend(effect.set_moves.iter().flat_map(|&(layer, moves)| self.moves(layer, moves)));
        products.extend(effect.random_moves.iter().flat_map(|&layer| self.moves(layer, Moves::DIRECTIONS)));
    }

    /// The cells of the rules that can fire, each once.
    pub(super) fn live_cells(&self, game: &Game) -> Vec<CellId> {
        let mut seen = vec![false; game.rules.cells.len()];
        let live = game.rules.concrete.iter().zip(&self.live).filter(|(_, live)| **live);
        live.flat_map(|(rule, _)| rule.cells()).filter(|id| !std::mem::replace(&mut seen[id.index()], true)).collect()
    }
}
