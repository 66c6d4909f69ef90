//! Sets of small numbers, such as planes and blocks.

use smallvec::SmallVec;

/// The place of each bit of a word, ascending, counted from `base`.
#[inline(always)]
pub(crate) fn ones(word: u64, base: usize) -> Ones {
    Ones { word, base }
}

#[derive(Clone)]
pub(crate) struct Ones {
    word: u64,
    base: usize,
}

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.word == 0 {
            return None;
        }
        let index = self.base + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(index)
    }
}

/// The members of a set that fall in one word of a bitset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub(crate) word: u32,
    pub(crate) mask: u64,
}

impl Part {
    #[inline(always)]
    pub(crate) fn of(member: usize) -> Self {
        Self { word: (member / 64) as u32, mask: 1 << (member % 64) }
    }

    #[inline(always)]
    pub(crate) fn members(self) -> Ones {
        ones(self.mask, self.word as usize * 64)
    }
}

/// A set as its parts: ascending, and none empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SparseSet(SmallVec<[Part; 2]>);

impl SparseSet {
    pub(crate) fn parts(&self) -> &[Part] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|part| part.mask.count_ones() as usize).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|part| part.members())
    }

    fn mask(&self, word: u32) -> u64 {
        self.0.iter().find(|part| part.word == word).map_or(0, |part| part.mask)
    }

    pub(crate) fn contains(&self, member: usize) -> bool {
        self.mask((member / 64) as u32) >> (member % 64) & 1 != 0
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.0.iter().any(|part| part.mask & other.mask(part.word) != 0)
    }

    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().all(|part| part.mask & !other.mask(part.word) == 0)
    }

    pub(crate) fn insert(&mut self, member: usize) {
        self.insert_part(Part::of(member));
    }

    fn insert_part(&mut self, new: Part) {
        match self.0.iter().position(|part| part.word >= new.word) {
            Some(at) if self.0[at].word == new.word => self.0[at].mask |= new.mask,
            Some(at) => self.0.insert(at, new),
            None => self.0.push(new),
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|&part| self.insert_part(part));
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.masked(|word| !other.mask(word))
    }

    pub(crate) fn within(&self, other: &Self) -> Self {
        self.masked(|word| other.mask(word))
    }

    fn masked(&self, keep: impl Fn(u32) -> u64) -> Self {
        let mut kept = Self::default();
        for &Part { word, mask } in &self.0 {
            let mask = mask & keep(word);
            if mask != 0 {
                kept.0.push(Part { word, mask });
            }
        }
        kept
    }
}

impl FromIterator<usize> for SparseSet {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

/// A bitset that also lists its busy words, so that walking it costs what it holds and not what it could.
#[derive(Clone, Debug)]
pub(crate) struct SlotSet {
    /// It is never listed, and most small boards have no other.
    first: u64,
    words: Vec<u64>,
    /// The first `busy` entries. One spare entry lets `insert_word` do without a branch.
    list: Vec<u32>,
    busy: usize,
}

impl SlotSet {
    pub(crate) fn new(slots: usize) -> Self {
        let words = if slots > 64 { slots.div_ceil(64) } else { 0 };
        Self { first: 0, words: vec![0; words], list: vec![0; words], busy: 0 }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, slot: usize) {
        self.insert_word(slot / 64, 1 << (slot % 64));
    }

    /// `mask` is not zero.
    #[inline(always)]
    pub(crate) fn insert_word(&mut self, word: usize, mask: u64) {
        if word == 0 {
            self.first |= mask;
            return;
        }
        let old = self.words[word];
        self.words[word] = old | mask;
        self.list[self.busy] = word as u32;
        self.busy += usize::from(old == 0);
    }

    /// The first word always counts.
    #[inline(always)]
    pub(crate) fn busy_words(&self) -> usize {
        self.busy + 1
    }

    /// The `index`th busy word, in no particular order.
    #[inline(always)]
    pub(crate) fn part(&self, index: usize) -> Part {
        let Some(index) = index.checked_sub(1) else { return Part { word: 0, mask: self.first } };
        let word = self.list[index];
        Part { word, mask: self.words[word as usize] }
    }

    /// Takes out the members of one busy word.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Part> {
        if self.first != 0 {
            return Some(Part { word: 0, mask: std::mem::take(&mut self.first) });
        }
        self.busy = self.busy.checked_sub(1)?;
        let word = self.list[self.busy];
        Some(Part { word, mask: std::mem::take(&mut self.words[word as usize]) })
    }

    /// In no particular order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.busy_words()).flat_map(|index| self.part(index).members())
    }
}
