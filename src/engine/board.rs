//! The board as bit-planes, and the ways to read it.

use std::sync::Arc;

use crate::bits::{self, BLOCK_BITS, BLOCK_WORDS, Block, Chunk, Part, ones};
use crate::bytecode::{Layout, Program};
use crate::game::{LayerId, Level, Moves, ObjectId, Objects, Selector};

/// The objects and pending movements of a level. Cells are numbered in reading order.
#[derive(Clone)]
pub(crate) struct Board {
    pub(super) layout: Arc<Layout>,
    /// Plane after plane. A block's place here is its *slot*.
    pub(super) chunks: Vec<Chunk>,
    /// One entry to 64 planes.
    pub(super) flags: Vec<PlaneFlags>,
    pub(super) summaries: Summaries,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct PlaneFlags {
    /// Not empty.
    pub(super) present: u64,
    /// Since rules were last woken.
    pub(super) gained: u64,
    pub(super) lost: u64,
    /// What machine code has written, until the journal is told.
    #[cfg(target_arch = "x86_64")]
    pub(super) touched: u64,
}

/// The cells that are on show.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct View {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

/// Which blocks of each plane are not empty. A board of one block does without.
#[derive(Clone, Default)]
pub(super) struct Summaries {
    pub(super) words_per_plane: usize,
    pub(super) bits: Vec<u64>,
    pub(super) counts: Vec<u32>,
}

impl Summaries {
    #[inline(always)]
    pub(super) fn word(&self, plane: usize, index: usize) -> u64 {
        self.bits[plane * self.words_per_plane + index]
    }

    /// Notes that a block has become empty, or has ceased to be. Returns whether the plane has anything.
    #[inline(always)]
    pub(super) fn flip(&mut self, plane: usize, block: usize, filled: bool) -> bool {
        self.bits[plane * self.words_per_plane + block / 64] ^= 1 << (block % 64);
        let count = &mut self.counts[plane];
        *count = if filled { *count + 1 } else { *count - 1 };
        *count != 0
    }
}

impl Board {
    pub(super) fn new(program: &Program, wide: bool) -> Self {
        let Layout { blocks, ref meanings, .. } = *program.layout;
        let mut flags = vec![PlaneFlags::default(); meanings.len().div_ceil(64)];
        let mut summaries = Summaries::default();
        if wide {
            let (planes, words_per_plane) = (program.start.len() / blocks, blocks.div_ceil(64));
            summaries = Summaries { words_per_plane, bits: vec![0; planes * words_per_plane], counts: vec![0; planes] };
        }
        for (plane, chunks) in program.start.chunks_exact(blocks).enumerate() {
            for block in (0..blocks).filter(|&block| !chunks[block].is_empty()) {
                if plane < meanings.len() {
                    flags[plane / 64].present |= 1 << (plane % 64);
                }
                if wide {
                    summaries.flip(plane, block, true);
                }
            }
        }
        Self { layout: Arc::clone(&program.layout), chunks: program.start.clone(), flags, summaries }
    }

    /// Those of `planes` that are not empty.
    #[inline(always)]
    pub(super) fn present_of(&self, planes: Part) -> Part {
        Part { word: planes.word, mask: planes.mask & self.flags[planes.word as usize].present }
    }

    #[inline(always)]
    pub(super) fn any_present(&self, planes: &[Part]) -> bool {
        planes.iter().any(|&part| self.present_of(part).mask != 0)
    }

    #[inline(always)]
    pub(super) fn bit(&self, plane: usize, cell: usize) -> bool {
        bits::bit(bits::words(&self.chunks), plane * self.layout.blocks * BLOCK_BITS + cell)
    }

    pub(super) fn words_of(&self, plane: usize) -> &[u64] {
        &bits::words(&self.chunks)[plane * self.layout.blocks * BLOCK_WORDS..][..self.layout.cells().div_ceil(64)]
    }

    pub(super) fn cells_of(&self, plane: usize) -> impl Iterator<Item = usize> {
        self.words_of(plane).iter().enumerate().flat_map(|(index, &word)| ones(word, index * 64))
    }

    fn present_objects(&self) -> impl Iterator<Item = usize> {
        let planes = self.flags.iter().enumerate().flat_map(|(index, flags)| ones(flags.present, index * 64));
        planes.take_while(|&plane| plane < self.layout.object_planes.end)
    }

    pub(crate) fn width(&self) -> usize {
        self.layout.width
    }

    pub(crate) fn height(&self) -> usize {
        self.layout.height
    }

    pub(crate) fn has(&self, object: ObjectId, cell: usize) -> bool {
        self.bit(self.layout.plane_of(object), cell)
    }

    /// In object order.
    pub(crate) fn objects_at(&self, cell: usize) -> impl Iterator<Item = ObjectId> {
        self.present_objects().filter(move |&plane| self.bit(plane, cell)).map(|plane| self.layout.object_of(plane))
    }

    /// The objects that are somewhere on the board, in object order.
    pub(crate) fn present(&self) -> impl Iterator<Item = ObjectId> {
        self.present_objects().map(|plane| self.layout.object_of(plane))
    }

    /// In reading order.
    pub(crate) fn cells_with(&self, object: ObjectId) -> impl Iterator<Item = usize> {
        self.cells_of(self.layout.plane_of(object))
    }

    /// One bit to a cell, in `⌈cells / 64⌉` words.
    #[inline]
    pub(crate) fn plane(&self, object: ObjectId) -> &[u64] {
        self.words_of(self.layout.plane_of(object))
    }

    /// Among the 64 cells of one word of a plane, those in which a name holds.
    #[inline]
    pub(crate) fn selected(&self, selector: &Selector, word: usize) -> u64 {
        let (words, layout) = (bits::words(&self.chunks), &*self.layout);
        let each = selector.objects.iter().map(|&object| words[layout.plane_of(object) * layout.words() + word]);
        each.reduce(|a, b| if selector.all { a & b } else { a | b }).unwrap_or(0)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.chunks[..])
    }

    pub(crate) fn moves_at(&self, layer: LayerId, cell: usize) -> Moves {
        let planes = self.layout.layer(layer).by_move;
        Moves(
            (0..Moves::COUNT).fold(0, |moves, index| moves | u8::from(self.bit(planes[index] as usize, cell)) << index),
        )
    }

    /// The board as a level, to start an engine from or to write out.
    pub(crate) fn to_level(&self) -> Level {
        // Each object splits the tiles found so far in two: their cells with it, and those without.
        let mut tiles = vec![Objects::new()];
        let mut tile_of = vec![0u32; self.layout.cells()];
        let mut with_object: Vec<Option<u32>> = Vec::new();
        for object in self.present() {
            with_object.clear();
            with_object.resize(tiles.len(), None);
            self.cells_with(object).for_each(|cell| {
                let old = tile_of[cell] as usize;
                tile_of[cell] = *with_object[old].get_or_insert_with(|| {
                    tiles.push(tiles[old].iter().copied().chain([object]).collect());
                    tiles.len() as u32 - 1
                });
            });
        }
        let mut level = Level { width: self.width(), height: self.height(), ..Level::default() };
        let mut numbers = vec![None; tiles.len()];
        let number = |tile: u32| {
            *numbers[tile as usize].get_or_insert_with(|| {
                level.tiles.push(std::mem::take(&mut tiles[tile as usize]));
                (level.tiles.len() - 1) as u16
            })
        };
        level.cells = tile_of.into_iter().map(number).collect();
        level
    }
}
