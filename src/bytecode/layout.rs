//! Which plane holds what.
//!
//! A plane is one bit to a cell, in reading order, padded to whole blocks. Plane 0 is always empty and stands for
//! whatever cannot arise. Then come the objects in object order, then the movements, then the cells
//! within `local_radius` if there is one, then the constant planes.

use std::ops::Range;

use crate::bits::{BLOCK_BITS, BLOCK_WORDS, Chunk, SparseSet, set_bit, set_bits, words_mut};
use crate::game::facts::Reach;
use crate::game::{Direction, Game, LayerId, Level, Moves, ObjectId};

pub(crate) const EMPTY_PLANE: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Nothing,
    Object(ObjectId),
    /// A layer, and a place in `Moves::NAMES`.
    Movement(LayerId, usize),
    /// Within `local_radius` of the player as the phase began.
    Near,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerPlanes {
    pub(crate) objects: SparseSet,
    pub(crate) moves: SparseSet,
    /// In the order of `Moves::NAMES`.
    pub(crate) by_move: [u32; Moves::COUNT],
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// To a plane.
    pub(crate) blocks: usize,
    /// By plane, for all but the constant ones.
    pub(crate) meanings: Vec<Meaning>,
    pub(crate) object_planes: Range<usize>,
    pub(crate) layers: Vec<LayerPlanes>,
    pub(crate) moves: SparseSet,
    pub(crate) player: SparseSet,
    pub(crate) near: Option<u32>,
    /// For a board of one block, by direction: the cells that have a neighbour that way, and the rotation to it.
    pub(crate) steps: [(Chunk, usize); 4],
    /// Likewise, every `width`th bit of a block.
    pub(crate) first_column: Chunk,
    /// Likewise, along rows and along columns: strides of 1, 2, 4 and so on cells.
    pub(crate) strides: [Vec<Stride>; 2],
    by_object: Vec<u32>,
}

/// A distance to the right or down.
#[derive(Debug)]
pub(crate) struct Stride {
    pub(crate) bits: usize,
    /// The cells in which it can end.
    pub(crate) ends: Chunk,
}

fn strides(level: &Level, vertical: bool) -> Vec<Stride> {
    let Level { width, height, .. } = *level;
    let stride = |cells: usize| {
        let (x, y) = if vertical { (0, cells) } else { (cells, 0) };
        let mut ends = Chunk::default();
        (y..height).for_each(|row| set_bits(&mut ends.0, row * width + x..(row + 1) * width));
        Stride { bits: y * width + x, ends }
    };
    let side = if vertical { height } else { width };
    let powers = (0..).map(|power| 1 << power).take_while(|&cells| cells < side && width * height <= BLOCK_BITS);
    powers.map(stride).collect()
}

fn step(level: &Level, direction: Direction) -> (Chunk, usize) {
    let (dx, dy) = direction.delta();
    let mut room = Chunk::default();
    for cell in 0..BLOCK_BITS.min(level.width * level.height) {
        let (x, y) = ((cell % level.width).wrapping_add_signed(dx), (cell / level.width).wrapping_add_signed(dy));
        if x < level.width && y < level.height {
            set_bit(&mut room.0, cell);
        }
    }
    (room, (dy * level.width as isize + dx).rem_euclid(BLOCK_BITS as isize) as usize)
}

impl Layout {
    pub(super) fn new(game: &Game, level: &Level, reach: &Reach) -> Self {
        let mut meanings = vec![Meaning::Nothing];
        let mut by_object = vec![EMPTY_PLANE as u32; game.objects.len()];
        let mut layers = vec![LayerPlanes::default(); game.layers.len()];
        for object in reach.objects() {
            by_object[object.index()] = meanings.len() as u32;
            layers[game.object(object).layer.index()].objects.insert(meanings.len());
            meanings.push(Meaning::Object(object));
        }
        let object_planes = 1..meanings.len();
        for (layer, planes) in (0..).map(LayerId).zip(&mut layers) {
            for index in reach.moves(layer).indices() {
                planes.by_move[index] = meanings.len() as u32;
                planes.moves.insert(meanings.len());
                meanings.push(Meaning::Movement(layer, index));
            }
        }
        let moves = (object_planes.end..meanings.len()).collect();
        let near = game.prelude.local_radius.map(|_| meanings.len() as u32);
        meanings.extend(near.map(|_| Meaning::Near));
        let mut layout = Self {
            width: level.width,
            height: level.height,
            blocks: (level.width * level.height).div_ceil(BLOCK_BITS).max(1),
            moves,
            near,
            player: SparseSet::default(),
            steps: Direction::ALL.map(|direction| step(level, direction)),
            first_column: Chunk::default(),
            strides: [false, true].map(|vertical| strides(level, vertical)),
            meanings,
            object_planes,
            layers,
            by_object,
        };
        (0..BLOCK_BITS).step_by(level.width.max(1)).for_each(|cell| set_bit(&mut layout.first_column.0, cell));
        layout.player = layout.planes_of(&game.player.objects);
        layout
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> usize {
        self.width * self.height
    }

    /// The words to a plane, padding included.
    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        self.blocks * BLOCK_WORDS
    }

    #[inline(always)]
    pub(crate) fn plane_of(&self, object: ObjectId) -> usize {
        self.by_object[object.index()] as usize
    }

    #[inline(always)]
    pub(crate) fn object_of(&self, plane: usize) -> ObjectId {
        match self.meanings[plane] {
            Meaning::Object(object) => object,
            other => unreachable!("plane {plane} holds {other:?}"),
        }
    }

    #[inline(always)]
    pub(crate) fn layer(&self, layer: LayerId) -> &LayerPlanes {
        &self.layers[layer.index()]
    }

    /// Leaves out the objects that cannot arise.
    pub(crate) fn planes_of(&self, objects: &[ObjectId]) -> SparseSet {
        objects.iter().map(|&object| self.plane_of(object)).filter(|&plane| plane != EMPTY_PLANE).collect()
    }

    /// Leaves out the movements that cannot arise.
    pub(super) fn planes_of_moves(&self, moves: &[(LayerId, Moves)]) -> SparseSet {
        let of_layer = |&(layer, moves): &(LayerId, Moves)| {
            moves.indices().map(move |index| self.layer(layer).by_move[index] as usize)
        };
        moves.iter().flat_map(of_layer).filter(|&plane| plane != EMPTY_PLANE).collect()
    }

    /// The first `planes` planes of a level as drawn.
    pub(crate) fn draw(&self, level: &Level, planes: usize) -> Vec<Chunk> {
        let mut chunks = vec![Chunk::default(); planes * self.blocks];
        let words = words_mut(&mut chunks);
        for cell in 0..self.cells() {
            for plane in level.objects_at(cell).iter().map(|&object| self.plane_of(object)) {
                if plane != EMPTY_PLANE {
                    set_bit(words, plane * self.blocks * BLOCK_BITS + cell);
                }
            }
        }
        chunks
    }
}
