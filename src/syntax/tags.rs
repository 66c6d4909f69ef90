//! Tags and mappings, and the names that they make of a name with parts.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Keyword, Name, Symbol, Symbols};

/// A tag, or a mapping.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub(crate) name: Name,
    /// What it runs over, repeats kept: for a mapping its images. Tags among them are replaced by their values.
    pub(crate) values: Arc<[Symbol]>,
    pub(crate) mapping: Option<Mapping>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mapping {
    pub(crate) source: Symbol,
    /// As written, so an image may be a tag.
    pub(crate) images: FxHashMap<Symbol, Symbol>,
}

/// Those that a script defines. The three that are built in are not listed, but `values` knows them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    by_name: FxHashMap<Symbol, Tag>,
}

const UP: Symbol = Symbol::of(Keyword::Up);
const DOWN: Symbol = Symbol::of(Keyword::Down);
const LEFT: Symbol = Symbol::of(Keyword::Left);
const RIGHT: Symbol = Symbol::of(Keyword::Right);

impl Tags {
    pub(super) fn add(&mut self, tag: Tag) {
        self.by_name.insert(tag.name.symbol, tag);
    }

    pub(crate) fn get(&self, word: Symbol) -> Option<&Tag> {
        self.by_name.get(&word)
    }

    /// In the order of the script.
    pub(crate) fn all(&self) -> Vec<&Tag> {
        let mut all: Vec<&Tag> = self.by_name.values().collect();
        all.sort_by_cached_key(|tag| u64::from(tag.name.span.start));
        all
    }

    pub(crate) fn mapping(&self, word: Symbol) -> Option<&Mapping> {
        self.get(word)?.mapping.as_ref()
    }

    /// The values of a tag. A mapping has none.
    pub(crate) fn values(&self, word: Symbol) -> Option<&[Symbol]> {
        match word.keyword() {
            Some(Keyword::Directions) => Some(&[UP, RIGHT, DOWN, LEFT]),
            Some(Keyword::Horizontal) => Some(&[RIGHT, LEFT]),
            Some(Keyword::Vertical) => Some(&[UP, DOWN]),
            _ => self.get(word).filter(|tag| tag.mapping.is_none()).map(|tag| &*tag.values),
        }
    }

    /// The values of a tag, or the images of a mapping.
    pub(crate) fn range(&self, word: Symbol) -> Option<&[Symbol]> {
        self.values(word).or_else(|| Some(&self.get(word)?.values))
    }

    /// The names that `name` stands for.
    pub(crate) fn spread<'t>(&'t self, name: &str, symbols: &Symbols) -> Spread<'t> {
        self.spread_but(name, symbols, |_| false)
    }

    /// Likewise, with the words that `waits` picks left as they are.
    pub(crate) fn spread_but<'t>(&'t self, name: &str, symbols: &Symbols, waits: fn(Keyword) -> bool) -> Spread<'t> {
        let words: Vec<Option<Symbol>> = name.split(':').skip(1).map(|part| symbols.find(part)).collect();
        let parts = || words.iter().flatten().copied().filter(|word| !word.is(waits));
        let turning = |word: Symbol| -> Option<&'static [Symbol]> {
            match word.keyword()? {
                Keyword::Horizontal => Some(&[LEFT, RIGHT]),
                Keyword::Vertical => Some(&[UP, DOWN]),
                other => other.is_relative().then_some(&[UP, DOWN, LEFT, RIGHT]),
            }
        };
        let tags = parts().filter_map(|word| Some((word, self.values(word)?)));
        let mappings = parts().filter_map(|word| Some((word, self.mapping(word).and(self.range(word))?)));
        let turns = parts().filter_map(|word| Some((word, turning(word)?)));
        let mut axes: Vec<Axis> =
            tags.chain(mappings).chain(turns).map(|(word, values)| Axis { word, values, stride: 1 }).collect();
        let mut count = 1_usize;
        for axis in axes.iter_mut().rev() {
            axis.stride = count;
            count = count.saturating_mul(axis.values.len());
        }
        // A part takes its value from the first axis that has its word. The others only repeat results.
        let axes = axes.into_iter().rev().map(|axis| (axis.word, axis)).collect();
        Spread { name: name.to_owned(), words, axes, count }
    }
}

struct Axis<'t> {
    word: Symbol,
    values: &'t [Symbol],
    /// Results between one of its values and the next.
    stride: usize,
}

/// The results of a name, numbered from 0. None is built until it is asked for.
pub(crate) struct Spread<'t> {
    name: String,
    words: Vec<Option<Symbol>>,
    axes: FxHashMap<Symbol, Axis<'t>>,
    count: usize,
}

impl<'t> Spread<'t> {
    pub(crate) fn has_axes(&self) -> bool {
        !self.axes.is_empty()
    }

    /// It saturates.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// What a word runs over, if it is an axis.
    pub(crate) fn axis(&self, word: Symbol) -> Option<&'t [Symbol]> {
        self.axes.get(&word).map(|axis| axis.values)
    }

    /// The value that an axis has in a result.
    pub(crate) fn value(&self, result: usize, word: Symbol) -> Option<Symbol> {
        self.axes.get(&word).map(|axis| axis.values[result / axis.stride % axis.values.len()])
    }

    /// An upper bound of the bytes that all the results take.
    pub(crate) fn bytes(&self, symbols: &Symbols) -> usize {
        let longest = |axis: &Axis| axis.values.iter().map(|&value| symbols.text(value).len()).max().unwrap_or(0);
        let longest: FxHashMap<Symbol, usize> = self.axes.iter().map(|(&word, axis)| (word, longest(axis))).collect();
        let values: usize = self.words.iter().flatten().filter_map(|word| longest.get(word)).sum();
        self.count.saturating_mul(self.name.len() + values)
    }

    pub(crate) fn write(&self, result: usize, symbols: &Symbols, text: &mut String) {
        let mut pieces = self.name.split(':');
        text.clear();
        text.extend(pieces.next());
        for (part, word) in pieces.zip(&self.words) {
            let value = word.and_then(|word| self.value(result, word));
            text.extend([":", value.map_or(part, |value| symbols.text(value))]);
        }
    }
}

/// The direction that an arrow stands for in a rule that runs `forward`.
pub(crate) fn absolute(arrow: Keyword, forward: Keyword) -> Option<Keyword> {
    use Keyword::{Down, Left, Right, Up};
    let by_direction = match arrow {
        Keyword::Greater => [Up, Down, Left, Right],
        Keyword::Less => [Down, Up, Right, Left],
        Keyword::Caret => [Left, Right, Down, Up],
        Keyword::V => [Right, Left, Up, Down],
        _ => return None,
    };
    Some(by_direction[forward as usize - Up as usize])
}
