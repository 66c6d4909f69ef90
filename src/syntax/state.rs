//! What the reader remembers from one line to the next.

use super::{Name, Rule, Symbol};
use crate::source::Span;

/// The names defined so far. How a line is read depends on them.
#[derive(Default)]
pub(super) struct Known {
    /// By symbol.
    entries: Vec<Entry>,
    /// Rules and win conditions know only the names defined before the SOUNDS heading, which is here.
    pub(super) declared_before: u32,
    /// Uses of names that are not defined yet. They are reported last, when it is known whether they ever are.
    pub(super) premature: Vec<Name>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    first: Option<Span>,
    is_object: bool,
}

impl Known {
    pub(super) fn definition(&self, symbol: Symbol) -> Option<Span> {
        self.entries.get(symbol.index())?.first
    }

    pub(super) fn is_object(&self, symbol: Symbol) -> bool {
        self.entries.get(symbol.index()).is_some_and(|entry| entry.is_object)
    }

    /// Whether a rule or a win condition may use the name.
    pub(super) fn is_declared(&self, symbol: Symbol) -> bool {
        self.definition(symbol).is_some_and(|first| first.start < self.declared_before)
    }

    pub(super) fn define(&mut self, name: Name, is_object: bool) {
        if self.entries.len() <= name.symbol.index() {
            self.entries.resize(name.symbol.index() + 1, Entry::default());
        }
        let entry = &mut self.entries[name.symbol.index()];
        entry.first.get_or_insert(name.span);
        entry.is_object |= is_object;
    }
}

/// How far the latest object has got.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) state: State,
    pub(super) rows: usize,
    /// Pixels in the latest row.
    pub(super) columns: usize,
    /// The side of a sprite, once the prelude has been asked.
    pub(super) size: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Between,
    Names,
    Colours,
    Sprite,
}

impl Progress {
    pub(super) fn end(&mut self) {
        self.state = State::Between;
    }
}

/// The rule that is being read.
#[derive(Default)]
pub(super) struct Draft {
    /// The last rule that a `+` could join: its place, and whether it is late.
    pub(super) previous: Option<(Span, bool)>,
    pub(super) node: Rule,
    /// Opening brackets less closing ones.
    pub(super) depth: u32,
    pub(super) on_right: bool,
    /// A modifier that a `]` left without a name.
    pub(super) dangling: Option<Span>,
    pub(super) last_close: Option<Span>,
    pub(super) keeps_case: bool,
    /// A dropped line says no more.
    pub(super) dropped: bool,
}
