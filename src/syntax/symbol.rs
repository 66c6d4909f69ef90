//! Words as numbers, so that no later phase compares or copies text.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Keyword;
use crate::source::Span;

/// A spelling, in lower case unless the script is `case_sensitive`. The keywords come first, in their own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbol(u32);

/// A symbol where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

impl Symbol {
    pub(crate) const fn of(keyword: Keyword) -> Self {
        Self(keyword as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn keyword(self) -> Option<Keyword> {
        Keyword::ALL.get(self.index()).copied()
    }

    pub(crate) fn is(self, class: impl FnOnce(Keyword) -> bool) -> bool {
        self.keyword().is_some_and(class)
    }
}

impl From<Keyword> for Symbol {
    fn from(keyword: Keyword) -> Self {
        Self::of(keyword)
    }
}

impl PartialEq<Keyword> for Symbol {
    fn eq(&self, keyword: &Keyword) -> bool {
        self.0 == *keyword as u32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    spellings: Spellings,
    table: HashTable<Symbol>,
}

#[derive(Clone, Debug)]
struct Spellings {
    text: String,
    /// Where each starts in `text`, and where the last ends.
    bounds: Vec<u32>,
}

impl Spellings {
    fn get(&self, symbol: Symbol) -> &str {
        &self.text[self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize]
    }
}

impl Default for Symbols {
    fn default() -> Self {
        let spellings = Spellings { text: String::with_capacity(4096), bounds: vec![0] };
        let mut symbols = Self { spellings, table: HashTable::with_capacity(440) };
        for keyword in Keyword::ALL {
            symbols.intern(keyword.text());
        }
        symbols
    }
}

impl Symbols {
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        self.spellings.get(symbol)
    }

    pub(crate) fn count(&self) -> usize {
        self.table.len()
    }

    pub(crate) fn find(&self, text: &str) -> Option<Symbol> {
        self.table.find(FxBuildHasher.hash_one(text), |&symbol| self.text(symbol) == text).copied()
    }

    /// `text` must be in lower case.
    pub(crate) fn keyword(&self, text: &str) -> Option<Keyword> {
        self.find(text)?.keyword()
    }

    /// A name with other words in place of some of its pieces, from the one numbered `first`. The stem is piece 0.
    pub(crate) fn with_parts(
        &mut self,
        name: Symbol,
        first: usize,
        other: impl Fn(Symbol) -> Option<Symbol>,
    ) -> Symbol {
        let mut text = String::with_capacity(64);
        for (index, piece) in self.text(name).split(':').enumerate() {
            let other = (index >= first).then(|| self.find(piece).and_then(&other)).flatten();
            text.extend([if index > 0 { ":" } else { "" }, other.map_or(piece, |other| self.text(other))]);
        }
        self.intern(&text)
    }

    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        if let Some(symbol) = self.find(text) {
            return symbol;
        }
        let symbol = Symbol(self.count() as u32);
        let spellings = &mut self.spellings;
        spellings.text.push_str(text);
        spellings.bounds.push(spellings.text.len() as u32);
        let hash = |symbol: &Symbol| FxBuildHasher.hash_one(spellings.get(*symbol));
        self.table.insert_unique(hash(&symbol), symbol, hash);
        symbol
    }
}
