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
pub(super) fn pick(fraction: f64, count: usize) -> usize {
    ((fraction * count as f64) as usize).min(count - 1)
}

/// A game's generator, whose whole state is the number of draws made.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    seeded: Rc4,
    stream: Rc4,
    position: usize,
    /// Every fraction so far. Kept only once the dice have been wound back, since RC4 runs one way.
    tape: Option<Vec<f64>>,
}

impl Dice {
    pub(super) fn new(seed: &str) -> Self {
        let seeded = Rc4::new(seed);
        Self { stream: seeded.clone(), seeded, position: 0, tape: None }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn seek(&mut self, position: usize) {
        if position != self.position && self.tape.is_none() {
            self.stream = self.seeded.clone();
            self.tape = Some(Vec::new());
        }
        self.position = position;
    }

    /// One draw among `count` items, of which there is at least one.
    pub(super) fn draw(&mut self, count: usize) -> usize {
        let fraction = match &mut self.tape {
            None => self.stream.fraction(),
            Some(tape) => {
                while tape.len() <= self.position {
                    tape.push(self.stream.fraction());
                }
                tape[self.position]
            }
        };
        self.position += 1;
        pick(fraction, count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws(dice: &mut Dice) -> Vec<usize> {
        (0..10).map(|_| dice.draw(4)).collect()
    }

    #[test]
    fn draws_match_the_reference() {
        assert_eq!(draws(&mut Dice::new("1")), [1, 1, 2, 0, 2, 3, 2, 1, 0, 1]);
        assert_eq!(draws(&mut Dice::new("é€😀")), [3, 2, 2, 3, 3, 3, 0, 2, 2, 1]);
    }

    #[test]
    fn winding_back_repeats_the_draws() {
        let mut dice = Dice::new("pzl");
        let (first, second) = (draws(&mut dice), draws(&mut dice));
        dice.seek(10);
        assert_eq!(draws(&mut dice), second);
        dice.seek(0);
        assert_eq!(draws(&mut dice), first);
    }
}
