//! How unlike the states before it a state is. Everything here goes by hash, and only orders the search.

/// The most entries in each table.
const MOST_ENTRIES: usize = 1 << 16;
/// Of a state's atoms, this many are paired with those that have just changed.
const PAIRED_ATOMS: usize = 48;

/// A commonness is twice the logarithm of a number of sightings, so 0 for something never seen before.
pub(super) struct Novelty {
    sightings: Vec<u32>,
    /// One bit to a pair of atoms.
    pairs: Vec<u32>,
    /// The worlds seen lately.
    worlds: Vec<World>,
}

/// What is known of a board but for the player. Most moves only walk about, and the states that they lead to share
/// the standing of the move that made their world.
#[derive(Clone, Copy, Default)]
pub(super) struct World {
    tag: u16,
    /// The commonness of its rarest atom.
    pub(super) commonness: u8,
    /// 0 if it was the first to have some atom, 1 if the first to have some pair of them, and otherwise 2.
    pub(super) width: u8,
}

/// States are compared only with others of their group.
#[derive(Clone, Copy)]
pub(super) struct Group(u32);

impl Group {
    pub(super) fn new(purpose: u32, value: u32) -> Self {
        Self(mix(value << 3 | purpose))
    }
}

impl Novelty {
    pub(super) fn new(memory: usize) -> Self {
        let entries = (memory / 256).clamp(16, MOST_ENTRIES).next_power_of_two();
        Self { sightings: vec![0; entries], pairs: vec![0; 2 * entries], worlds: vec![World::default(); entries] }
    }

    /// Counts a sighting of each atom, and returns the commonness of the rarest.
    #[inline]
    pub(super) fn commonness(&mut self, group: Group, atoms: &[u32]) -> u32 {
        let mask = self.sightings.len() - 1;
        let mut sight = |atom: u32| {
            let count = &mut self.sightings[group.0.wrapping_add(atom) as usize & mask];
            *count = count.saturating_add(1);
            *count
        };
        let rarest = atoms.iter().map(|&atom| sight(atom)).min().unwrap_or_else(|| sight(u32::MAX));
        u64::from(rarest).pow(2).ilog2()
    }

    /// `changed` are those of the world's atoms that the last move changed. A new world's commonness is taken among
    /// `peers`, and its width among `equals`.
    #[inline]
    pub(super) fn world(&mut self, atoms: &[u32], changed: &[u32], peers: Group, equals: Group) -> World {
        let hash = mix(atoms.iter().fold(0u32, |hash, &atom| (hash.rotate_left(11) ^ atom).wrapping_mul(0x9e37_79b1)));
        let (place, tag) = (hash as usize & (self.worlds.len() - 1), (hash >> 16) as u16);
        if self.worlds[place].tag != tag {
            let changed = if changed.is_empty() { &atoms[..atoms.len().min(4)] } else { changed };
            let (commonness, width) = (self.commonness(peers, atoms) as u8, self.width(equals, atoms, changed));
            self.worlds[place] = World { tag, commonness, width };
        }
        self.worlds[place]
    }

    /// Like `World::width`.
    pub(super) fn width(&mut self, group: Group, atoms: &[u32], changed: &[u32]) -> u8 {
        let (mut single, mut pair) = (false, false);
        for &first in changed {
            let row = mix(group.0 ^ first);
            single |= self.is_new(row);
            for &second in atoms.iter().take(PAIRED_ATOMS) {
                pair |= self.is_new(row.wrapping_add(second + 1));
            }
        }
        if single { 0 } else { 2 - u8::from(pair) }
    }

    #[inline]
    fn is_new(&mut self, hash: u32) -> bool {
        let place = (hash / 32) as usize & (self.pairs.len() - 1);
        let before = self.pairs[place];
        self.pairs[place] |= 1 << (hash % 32);
        self.pairs[place] != before
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.sightings[..]) + size_of_val(&self.pairs[..]) + size_of_val(&self.worlds[..])
    }
}

fn mix(number: u32) -> u32 {
    (mix_wide(number.into()) >> 32) as u32
}

#[inline]
pub(super) fn mix_wide(number: u64) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = number.wrapping_add(1).wrapping_mul(GOLDEN);
    let twice = (once ^ once >> 32).wrapping_mul(GOLDEN);
    twice ^ twice >> 32
}
