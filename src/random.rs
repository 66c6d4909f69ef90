//! The seeded generator, which must match the reference bit for bit.

/// RC4 with no output discarded.
#[derive(Clone, Debug)]
pub(crate) struct Rc4 {
    state: [u8; 256],
    i: u8,
    j: u8,
}

impl Rc4 {
    pub(crate) fn new(seed: &str) -> Self {
        let bytes = seed.encode_utf16().flat_map(|unit| unit.to_be_bytes().into_iter().skip(usize::from(unit < 256)));
        let key: Vec<u8> = bytes.take(256).collect();
        let mut state: [u8; 256] = std::array::from_fn(|i| i as u8);
        let mut j = 0u8;
        for (i, &byte) in (0..256).zip(key.iter().cycle()) {
            j = j.wrapping_add(state[i]).wrapping_add(byte);
            state.swap(i, usize::from(j));
        }
        Self { state, i: 0, j: 0 }
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.i = self.i.wrapping_add(1);
        let first = self.state[usize::from(self.i)];
        self.j = self.j.wrapping_add(first);
        let second = self.state[usize::from(self.j)];
        self.state[usize::from(self.i)] = second;
        self.state[usize::from(self.j)] = first;
        self.state[usize::from(first.wrapping_add(second))]
    }

    /// A uniform number from 0 to 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        let bits = (0..7).fold(0i64, |bits, _| bits << 8 | i64::from(self.byte()));
        bits as f64 / (1u64 << 56) as f64
    }
}

/// Which of `count` items a fraction picks.
pub(crate) fn pick(fraction: f64, count: u64) -> u64 {
    ((fraction * count as f64) as u64).min(count - 1)
}

/// A game's generator, as a sequence that can be read anywhere. Its state is then just the number of draws made.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    seeded: Rc4,
    stream: Rc4,
    /// How many fractions `stream` has given.
    given: usize,
    /// Every fraction so far. Kept only once a draw has been asked for out of turn, since RC4 runs one way.
    tape: Option<Vec<f64>>,
}

impl Dice {
    pub(crate) fn new(seed: &str) -> Self {
        let seeded = Rc4::new(seed);
        Self { stream: seeded.clone(), seeded, given: 0, tape: None }
    }

    /// The draw at `position`, among `count` items, of which there is at least one.
    pub(crate) fn draw(&mut self, position: usize, count: u64) -> u64 {
        if self.tape.is_none() && position == self.given {
            self.given += 1;
            return pick(self.stream.fraction(), count);
        }
        let tape = self.tape.get_or_insert_with(|| {
            self.stream = self.seeded.clone();
            Vec::new()
        });
        while tape.len() <= position {
            tape.push(self.stream.fraction());
        }
        pick(tape[position], count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws(dice: &mut Dice, from: usize) -> Vec<u64> {
        (from..from + 10).map(|position| dice.draw(position, 4)).collect()
    }

    #[test]
    fn draws_match_the_reference() {
        assert_eq!(draws(&mut Dice::new("1"), 0), [1, 1, 2, 0, 2, 3, 2, 1, 0, 1]);
        assert_eq!(draws(&mut Dice::new("é€😀"), 0), [3, 2, 2, 3, 3, 3, 0, 2, 2, 1]);
    }

    #[test]
    fn going_back_repeats_the_draws() {
        let mut dice = Dice::new("pzl");
        let (first, second) = (draws(&mut dice, 0), draws(&mut dice, 10));
        assert_eq!(draws(&mut dice, 10), second);
        assert_eq!(draws(&mut dice, 0), first);
    }
}
