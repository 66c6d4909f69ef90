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
    stream: Rc4,
    /// The position of `stream`.
    given: usize,
    /// For draws that are asked for out of turn, since RC4 runs one way. In order, and the first starts at 0.
    tapes: Vec<Tape>,
}

/// The fractions from `start` on, as far as they have been wanted.
#[derive(Clone, Debug)]
struct Tape {
    start: usize,
    at_start: Rc4,
    at_end: Rc4,
    fractions: Vec<f64>,
}

impl Tape {
    fn new(start: usize, generator: &Rc4) -> Self {
        Self { start, at_start: generator.clone(), at_end: generator.clone(), fractions: Vec::new() }
    }
}

impl Dice {
    pub(crate) fn new(seed: &str) -> Self {
        let stream = Rc4::new(seed);
        Self { tapes: vec![Tape::new(0, &stream)], stream, given: 0 }
    }

    /// The draw at `position`, among `count` items, of which there is at least one.
    pub(crate) fn draw(&mut self, position: usize, count: u64) -> u64 {
        if position == self.given {
            self.given += 1;
            return pick(self.stream.fraction(), count);
        }
        let tape = self.tape_for(position);
        let Tape { start, at_end, fractions, .. } = &mut self.tapes[tape];
        while *start + fractions.len() <= position {
            fractions.push(at_end.fraction());
        }
        pick(fractions[position - *start], count)
    }

    fn tape_for(&self, position: usize) -> usize {
        self.tapes.iter().rposition(|tape| tape.start <= position).unwrap_or(0)
    }

    /// The generator as it is after `position` draws, for `resume_at`.
    pub(crate) fn generator_at(&self, position: usize) -> Vec<u8> {
        let tape = &self.tapes[self.tape_for(position)];
        let known = [
            (self.given, &self.stream),
            (tape.start + tape.fractions.len(), &tape.at_end),
            (tape.start, &tape.at_start),
        ];
        let nearest = known.into_iter().filter(|&(at, _)| at <= position).max_by_key(|&(at, _)| at);
        let (at, generator) = nearest.expect("the tape starts no later");
        let mut generator = generator.clone();
        (at..position).for_each(|_| _ = generator.fraction());
        [&generator.state[..], &[generator.i, generator.j]].concat()
    }

    /// Makes the draws from `position` on cheap to reach. False if `bytes` are no generator.
    pub(crate) fn resume_at(&mut self, position: usize, bytes: &[u8]) -> bool {
        let Some((&state, &[i, j])) = bytes.split_first_chunk().filter(|_| position < usize::MAX / 2) else {
            return false;
        };
        (self.stream, self.given) = (Rc4 { state, i, j }, position);
        self.tapes.insert(self.tape_for(position) + 1, Tape::new(position, &self.stream));
        true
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

    #[test]
    fn a_resumed_generator_skips_the_draws_before_it() {
        const FAR: usize = 1 << 30;
        let (mut played, mut resumed) = (Dice::new("pzl"), Dice::new("pzl"));
        assert!(resumed.resume_at(FAR, &played.generator_at(5)) && !resumed.resume_at(1, &[0; 257]));
        let next = draws(&mut played, 5);
        assert_eq!([draws(&mut resumed, FAR), draws(&mut resumed, FAR)], [next.clone(), next]);
        assert_eq!(draws(&mut resumed, 0), draws(&mut played, 0));
    }
}
