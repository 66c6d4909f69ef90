//! A board as plain cells, which steps can be applied to and taken off.

use rustc_hash::FxHashMap;

use crate::engine::Board;
use crate::game::{Game, LayerId, LayerMoves, Level, Moves, ObjectId, Objects, Selector};

/// What one cell holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    pub(crate) objects: Objects,
    pub(crate) moves: LayerMoves,
}

impl Contents {
    pub(super) fn read(game: &Game, board: &Board, cell: usize) -> Self {
        Self { objects: board.objects_at(cell).collect(), moves: pending(game, board, cell) }
    }

    pub(crate) fn has(&self, object: ObjectId) -> bool {
        self.objects.contains(&object)
    }

    pub(crate) fn fits(&self, selector: &Selector) -> bool {
        selector.holds(|object| self.has(object))
    }

    pub(crate) fn moves_on(&self, layer: LayerId) -> Moves {
        self.moves.iter().find(|(moving, _)| *moving == layer).map_or(Moves::NONE, |&(_, moves)| moves)
    }

    pub(super) fn on_layer(&self, game: &Game, layer: LayerId) -> Objects {
        self.objects.iter().copied().filter(|&object| game.object(object).layer == layer).collect()
    }
}

fn pending(game: &Game, board: &Board, cell: usize) -> LayerMoves {
    let layers = (0..game.layers.len()).map(LayerId::new);
    layers.map(|layer| (layer, board.moves_at(layer, cell))).filter(|(_, moves)| !moves.is_empty()).collect()
}

/// Cells are in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) cells: Vec<Contents>,
}

impl Sheet {
    pub(crate) fn read(game: &Game, board: &Board) -> Self {
        let (width, height) = (board.width(), board.height());
        let bare = |cell| Contents { objects: Objects::new(), moves: pending(game, board, cell) };
        let mut cells: Vec<Contents> = (0..width * height).map(bare).collect();
        for object in board.present() {
            board.cells_with(object).for_each(|cell| cells[cell].objects.push(object));
        }
        Self { width, height, cells }
    }

    /// A cell's x and y.
    pub(crate) fn place(&self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    /// The cell at x and y, if that is on the board.
    pub(super) fn cell_at(&self, x: isize, y: isize) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }

    pub(crate) fn to_level(&self) -> Level {
        let mut level = Level { width: self.width, height: self.height, ..Level::default() };
        let mut numbers = FxHashMap::default();
        for contents in &self.cells {
            level.cells.push(*numbers.entry(&contents.objects).or_insert_with(|| {
                level.tiles.push(contents.objects.clone());
                (level.tiles.len() - 1) as u16
            }));
        }
        level
    }
}
