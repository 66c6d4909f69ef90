//! A state, packed. A key is exact: two states are the same only if their keys are.
//!
//! It holds the key's length, a fixed count of numbers, and the gaps between the atoms that differ from the start
//! of the search. Each is in an exponential Golomb code, so a state costs about a byte for each object out of place.

const LENGTH_BITS: u32 = 6;
/// In place of the length: the rest of this word is the length, and the key follows.
const LONG: u32 = (1 << LENGTH_BITS) - 1;
/// Numbers below 2 to this power get the shortest code.
const ORDER: u32 = 2;

/// Appends the key of `numbers` and the ascending `atoms` to `words`.
pub(super) fn pack(numbers: &[u32], atoms: &[u32], words: &mut Vec<u32>) {
    let start = words.len();
    let mut writer = Writer { pending: 0, used: LENGTH_BITS };
    numbers.iter().for_each(|&number| writer.number(number, words));
    let mut next = 0;
    for &atom in atoms {
        writer.number(atom - next, words);
        next = atom + 1;
    }
    if writer.used > 0 {
        words.push(writer.pending as u32);
    }
    match (words.len() - start) as u32 {
        length @ ..LONG => words[start] |= length,
        length => words.insert(start, LONG | (length + 1) << LENGTH_BITS),
    }
}

/// The key at the start of `words`.
pub(super) fn first(words: &[u32]) -> &[u32] {
    let length = if words[0] & LONG == LONG { words[0] >> LENGTH_BITS } else { words[0] & LONG };
    &words[..length as usize]
}

/// Fills `numbers`, which has the length that was packed, and replaces `atoms`.
pub(super) fn unpack(key: &[u32], numbers: &mut [u32], atoms: &mut Vec<u32>) {
    let mut reader = Reader { words: &key[usize::from(key[0] & LONG == LONG)..], at: LENGTH_BITS as usize };
    numbers.fill_with(|| reader.number().unwrap_or(0));
    atoms.clear();
    let mut next = 0;
    while let Some(gap) = reader.number() {
        atoms.push(next + gap);
        next += gap + 1;
    }
}

struct Writer {
    pending: u64,
    used: u32,
}

impl Writer {
    #[inline(always)]
    fn number(&mut self, number: u32, words: &mut Vec<u32>) {
        let shifted = u64::from(number) + (1 << ORDER);
        let width = shifted.ilog2();
        let (zeros, digits) = (width - ORDER, shifted ^ 1 << width);
        if zeros + 1 + width <= 32 {
            self.bits((digits << 1 | 1) << zeros, zeros + 1 + width, words);
        } else {
            self.bits(1 << zeros, zeros + 1, words);
            self.bits(digits, width, words);
        }
    }

    #[inline(always)]
    fn bits(&mut self, bits: u64, count: u32, words: &mut Vec<u32>) {
        self.pending |= bits << self.used;
        self.used += count;
        if self.used >= 32 {
            words.push(self.pending as u32);
            self.pending >>= 32;
            self.used -= 32;
        }
    }
}

struct Reader<'w> {
    words: &'w [u32],
    at: usize,
}

impl Reader<'_> {
    /// Every code has a one among its first 32 bits, so zeros mark the end.
    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let ahead = self.peek();
        if ahead == 0 {
            return None;
        }
        let zeros = ahead.trailing_zeros();
        let width = zeros + ORDER;
        self.at += zeros as usize + 1;
        let digits = if zeros + 1 + width <= 32 { ahead >> (zeros + 1) } else { self.peek() };
        self.at += width as usize;
        Some(((1 << width | u64::from(digits) & ((1 << width) - 1)) - (1 << ORDER)) as u32)
    }

    #[inline]
    fn peek(&self) -> u32 {
        let word = |index: usize| u64::from(self.words.get(index).copied().unwrap_or(0));
        ((word(self.at / 32) | word(self.at / 32 + 1) << 32) >> (self.at % 32)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_any_length_unpack_to_what_was_packed() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..400 {
            let numbers = [0, u32::MAX, random.u32(..) >> random.u32(..32)];
            let mut next = 0;
            let gap = |_| {
                next += 1 + (random.u32(..1 << 20) >> random.u32(..21));
                next - 1
            };
            let atoms: Vec<u32> = (0..count).map(gap).collect();
            let mut words = vec![7];
            pack(&numbers, &atoms, &mut words);
            let length = words.len() - 1;
            words.push(u32::MAX);

            let key = first(&words[1..]);
            let (mut numbers_back, mut atoms_back) = ([9; 3], vec![9]);
            unpack(key, &mut numbers_back, &mut atoms_back);
            assert_eq!((key.len(), numbers_back, atoms_back), (length, numbers, atoms));
        }
    }
}
