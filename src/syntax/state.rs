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
    /// The place of an object that only a family has defined.
    provisional: Option<u32>,
    is_canvas: bool,
    /// The script does not spell it, so it may still define it.
    is_implicit: bool,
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

    fn entry(&self, symbol: Symbol) -> Entry {
        self.entries.get(symbol.index()).copied().unwrap_or_default()
    }

    pub(super) fn define_provisionally(&mut self, name: Name, place: usize) {
        self.define(name, true);
        self.entries[name.symbol.index()].provisional = Some(place as u32);
    }

    pub(super) fn provisional(&self, symbol: Symbol) -> Option<usize> {
        self.entry(symbol).provisional.map(|place| place as usize)
    }

    /// Gives a provisional object its own definition, and returns its place.
    pub(super) fn settle(&mut self, name: Name) -> Option<usize> {
        let place = self.provisional(name.symbol)?;
        let entry = &mut self.entries[name.symbol.index()];
        (entry.first, entry.provisional) = (Some(name.span), None);
        Some(place)
    }

    pub(super) fn is_canvas(&self, symbol: Symbol) -> bool {
        self.entry(symbol).is_canvas
    }

    pub(super) fn set_canvas(&mut self, object: Symbol, is_canvas: bool) {
        self.entries[object.index()].is_canvas = is_canvas;
    }

    pub(super) fn define_implicitly(&mut self, name: Name) {
        self.define(name, false);
        self.entries[name.symbol.index()].is_implicit = true;
    }

    /// Returns whether there was such a definition.
    pub(super) fn forget_implicit(&mut self, symbol: Symbol) -> bool {
        let is_implicit = self.entry(symbol).is_implicit;
        if is_implicit {
            self.entries[symbol.index()] = Entry::default();
        }
        is_implicit
    }
}

/// How far the latest object has got.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) state: State,
    pub(super) rows: usize,
    /// Pixels in the latest row.
    pub(super) columns: usize,
    /// The width and height of a cell, in pixels.
    pub(super) cell: (usize, usize),
    /// Every row so far is as wide as a cell.
    pub(super) is_regular: bool,
    pub(super) is_canvas: bool,
}

/// What the object has had last.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Between,
    Names,
    Colours,
    Sprite,
    Transforms,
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
    /// A faulty command has been left out, and the rule stands without it.
    pub(super) lost_command: bool,
    /// A dropped line says no more.
    pub(super) dropped: bool,
}
