//! The constant planes: where a segment can lie, given the level's edges and the objects that never change.

use rustc_hash::FxHashMap;

use super::layout::Layout;
use crate::bits::{BLOCK_BITS, Block, Chunk, Lanes, Portable, SparseSet, set_bits, words, words_mut};

/// Past this many blocks of constant planes, tests stay in the rules. It bounds both memory and load time.
const MOST_FOLDED_BLOCKS: usize = 1 << 14;

/// A test on constant planes: at `offset`, the cell has one of them, or if not `wanted`, none.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ConstantTest {
    pub(super) planes: SparseSet,
    pub(super) offset: u32,
    pub(super) wanted: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) tests: Vec<ConstantTest>,
}

pub(super) struct Fits<'a> {
    layout: &'a Layout,
    /// The level's planes, then those made here, then one spare.
    chunks: Vec<Chunk>,
    made: FxHashMap<Shape, Option<u32>>,
}

impl<'a> Fits<'a> {
    pub(super) fn new(layout: &'a Layout, mut chunks: Vec<Chunk>) -> Self {
        chunks.resize(chunks.len() + layout.blocks + 1, Chunk::default());
        Self { layout, chunks, made: FxHashMap::default() }
    }

    pub(super) fn has_room(&self) -> bool {
        self.made.len() * self.layout.blocks < MOST_FOLDED_BLOCKS
    }

    pub(super) fn population(&self, plane: usize) -> u32 {
        self.chunks[plane * self.layout.blocks..][..self.layout.blocks].iter().map(Chunk::count).sum()
    }

    /// The plane of anchors where `shape` fits. `None` if there are none.
    pub(super) fn plane(&mut self, shape: &Shape) -> Option<u32> {
        if let Some(&plane) = self.made.get(shape) {
            return plane;
        }
        let anchors = if shape.tests.is_empty() { self.inside(shape) } else { self.folded(shape) };
        let plane = anchors.iter().any(|chunk| !chunk.is_empty()).then(|| {
            let at = self.chunks.len() - self.layout.blocks - 1;
            self.chunks.splice(at..at, anchors);
            (at / self.layout.blocks) as u32
        });
        self.made.insert(shape.clone(), plane);
        plane
    }

    fn inside(&self, shape: &Shape) -> Vec<Chunk> {
        let Layout { width, height, blocks, .. } = *self.layout;
        let mut anchors = vec![Chunk::default(); blocks];
        let words = words_mut(&mut anchors);
        for y in 0..(height + 1).saturating_sub(shape.rows) {
            set_bits(words, y * width..y * width + (width + 1).saturating_sub(shape.columns));
        }
        anchors
    }

    fn folded(&mut self, shape: &Shape) -> Vec<Chunk> {
        let Some(inside) = self.plane(&Shape { tests: Vec::new(), ..*shape }) else { return Vec::new() };
        let blocks = self.layout.blocks;
        let fold = |block: usize| {
            shape.tests.iter().fold(self.chunks[inside as usize * blocks + block], |anchors, test| {
                let at = |plane| (plane * blocks + block) * BLOCK_BITS + test.offset as usize;
                let windows = test.planes.iter().map(|plane| Portable.window(words(&self.chunks), at(plane)));
                let found = windows.fold(Chunk::default(), |found, window| found | window);
                if test.wanted { anchors & found } else { anchors.without(found) }
            })
        };
        (0..blocks).map(fold).collect()
    }

    pub(super) fn into_chunks(self) -> Vec<Chunk> {
        self.chunks
    }
}
