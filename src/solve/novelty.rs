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
        Self { sightings: vec![0; entries], pairs: vec![0; 2 * entries] }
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

    /// 0 if the state is the first to have one of its `changed` atoms, 1 if the first to pair one with another, or else 2.
    pub(super) fn width(&mut self, group: Group, atoms: &[u32], changed: &[u32]) -> u32 {
        let (mut single, mut pair) = (false, false);
        for &first in changed {
            let row = mix(group.0 ^ first);
            single |= self.is_new(row);
            for &second in atoms.iter().take(PAIRED_ATOMS) {
                pair |= self.is_new(row.wrapping_add(second + 1));
            }
        }
        if single { 0 } else { 2 - u32::from(pair) }
    }

    #[inline]
    fn is_new(&mut self, hash: u32) -> bool {
        let place = (hash / 32) as usize & (self.pairs.len() - 1);
        let before = self.pairs[place];
        self.pairs[place] |= 1 << (hash % 32);
        self.pairs[place] != before
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.sightings[..]) + size_of_val(&self.pairs[..])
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
