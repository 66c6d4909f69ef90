//! A board as the list of its differences from the board where the search began.
//!
//! An atom is one object in one cell. Its number is its place in the planes of the objects, laid end to end.

use super::novelty::mix_wide;
use crate::bits::ones;
use crate::engine::Board;
use crate::game::{Game, ObjectId, Selector};

#[derive(Clone)]
pub(super) struct Atoms {
    /// The objects that have planes, the player's first and then those that can change, which keeps the gaps between atoms short.
    objects: Vec<ObjectId>,
    /// By object: the first word of its plane. All that cannot exist share an empty one.
    starts: Vec<u32>,
    /// Words to a plane.
    words: usize,
    origin: Vec<u64>,
    /// The atoms before this one are the player's.
    pub(super) first_of_world: u32,
    /// Those of them that the origin has.
    players: Vec<u32>,
}

impl Atoms {
    pub(super) fn new(objects: Vec<ObjectId>, game: &Game, board: &Board) -> Self {
        let words = (board.width() * board.height()).div_ceil(64);
        let mut starts = vec![(objects.len() * words) as u32; game.objects.len()];
        objects.iter().enumerate().for_each(|(place, object)| starts[object.index()] = (place * words) as u32);
        let mut origin: Vec<u64> = objects.iter().flat_map(|&object| board.plane(object)).copied().collect();
        origin.resize(origin.len() + words, 0);
        let players = objects.iter().take_while(|object| game.player.objects.contains(object)).count();
        let first_of_world = (players * words * 64) as u32;
        let players = origin[..players * words].iter().enumerate().flat_map(|(word, &bits)| ones(bits, word * 64));
        Self { players: players.map(|atom| atom as u32).collect(), objects, starts, words, origin, first_of_world }
    }

    /// Words to a plane.
    pub(super) fn words(&self) -> usize {
        self.words
    }

    /// Atoms to an object.
    pub(super) fn stride(&self) -> u32 {
        self.words as u32 * 64
    }

    /// The part of a state's atoms that is not the player's.
    #[inline]
    pub(super) fn world<'a>(&self, atoms: &'a [u32]) -> &'a [u32] {
        &atoms[atoms.iter().take_while(|&&atom| atom < self.first_of_world).count()..]
    }

    /// The hash of a state's world, and the player's atom, if the state has just one.
    #[inline]
    pub(super) fn place(&self, numbers: &[u32], atoms: &[u32]) -> Option<(u64, u32)> {
        let step =
            |hash: u64, &word: &u32| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.spot(atoms).map(|spot| (mix_wide(self.world(atoms).iter().fold(numbers.iter().fold(1, step), step)), spot))
    }

    #[inline]
    pub(super) fn spot(&self, atoms: &[u32]) -> Option<u32> {
        let changes = &atoms[..atoms.len() - self.world(atoms).len()];
        if changes.len().abs_diff(self.players.len()) != 1 {
            return None;
        }
        let mut come = changes.iter().filter(|atom| self.players.binary_search(atom).is_err());
        let mut stayed = self.players.iter().filter(|atom| changes.binary_search(atom).is_err());
        let spot = come.next().or_else(|| stayed.next())?;
        come.chain(stayed).next().is_none().then_some(*spot)
    }

    /// Replaces `out` with the atoms of the same world, with its players at `spots`.
    #[inline]
    pub(super) fn with_spots(&self, atoms: &[u32], spots: &[u32], out: &mut Vec<u32>) {
        differences(&self.players, spots, out);
        out.extend_from_slice(self.world(atoms));
    }

    /// The atoms of some bits in one word of an object's plane.
    #[inline]
    pub(super) fn atoms(&self, object: ObjectId, word: usize, bits: u64) -> impl Iterator<Item = u32> {
        ones(bits, (self.starts[object.index()] as usize + word) * 64).map(|atom| atom as u32)
    }

    pub(super) fn object_of(&self, atom: u32) -> ObjectId {
        self.objects[(atom / 64 / self.words as u32) as usize]
    }
}

/// The planes of one state at a time.
pub(super) struct View<'l> {
    layout: &'l Atoms,
    planes: &'l [u64],
}

/// The memory of a `View`. It starts as the origin.
pub(super) struct Planes(Vec<u64>);

impl Planes {
    pub(super) fn new(layout: &Atoms) -> Self {
        Self(layout.origin.clone())
    }

    /// Shows `look` the state that has these `atoms`.
    #[inline]
    pub(super) fn with<T>(&mut self, layout: &Atoms, atoms: &[u32], look: impl FnOnce(&View) -> T) -> T {
        self.toggle(atoms);
        let seen = look(&self.view(layout));
        self.toggle(atoms);
        seen
    }

    pub(super) fn view<'l>(&'l self, layout: &'l Atoms) -> View<'l> {
        View { layout, planes: &self.0 }
    }

    #[inline]
    pub(super) fn toggle(&mut self, atoms: &[u32]) {
        atoms.iter().for_each(|&atom| self.0[atom as usize / 64] ^= 1 << (atom % 64));
    }
}

impl View<'_> {
    pub(super) fn words(&self) -> usize {
        self.layout.words
    }

    pub(super) fn plane(&self, object: ObjectId) -> &[u64] {
        &self.planes[self.layout.starts[object.index()] as usize..][..self.layout.words]
    }

    /// One word of the cells that have `selector`.
    #[inline]
    pub(super) fn select(&self, selector: &Selector, word: usize) -> u64 {
        let words =
            selector.objects.iter().map(|object| self.planes[self.layout.starts[object.index()] as usize + word]);
        if selector.all { words.fold(!0, |all, word| all & word) } else { words.fold(0, |any, word| any | word) }
    }
}

/// Replaces `out` with the atoms that are in just one of two ascending lists.
#[inline]
pub(super) fn differences(left: &[u32], right: &[u32], out: &mut Vec<u32>) {
    out.clear();
    let mut rest = left;
    for &atom in right {
        while let [first, tail @ ..] = rest
            && *first < atom
        {
            out.push(*first);
            rest = tail;
        }
        match rest {
            [first, tail @ ..] if *first == atom => rest = tail,
            _ => out.push(atom),
        }
    }
    out.extend_from_slice(rest);
}
