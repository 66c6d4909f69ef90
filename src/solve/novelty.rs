//! Whether a state shows something that no state like it has shown before.

const MOST_BYTES: usize = 1 << 20;
const PAIRED_ATOMS: usize = 48;

/// A table of the atoms and pairs of atoms seen, by hash. A collision costs a state its place in a queue, no more.
pub(super) struct Novelty {
    seen: Vec<u64>,
    shift: u32,
}

impl Novelty {
    pub(super) fn new(memory: usize) -> Self {
        let bits = (8 * (memory / 16).clamp(64, MOST_BYTES)).ilog2();
        Self { seen: vec![0; 1 << (bits - 6)], shift: 32 - bits }
    }

    /// 0 if one of `changed` is new among the states of this `group`, 1 if a pair with one of them is.
    #[inline]
    pub(super) fn width(&mut self, group: u32, atoms: &[u32], changed: &[u32]) -> Option<u32> {
        let (mut single, mut pair) = (false, false);
        for &first in changed {
            let row = mix(mix(group) ^ first);
            single |= self.note(row);
            for &second in atoms.iter().take(PAIRED_ATOMS) {
                pair |= self.note(row.wrapping_add((second + 1) << self.shift));
            }
        }
        if single { Some(0) } else { pair.then_some(1) }
    }

    #[inline]
    fn note(&mut self, hash: u32) -> bool {
        let place = (hash >> self.shift) as usize;
        let (word, bit) = (&mut self.seen[place / 64], 1 << (place % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub(super) fn bytes(&self) -> usize {
        self.seen.len() * size_of::<u64>()
    }
}

fn mix(number: u32) -> u32 {
    ((u64::from(number) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
