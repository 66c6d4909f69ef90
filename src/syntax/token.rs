//! What the parsers are given.

use super::{Keyword, Name, Symbol, Word};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) symbol: Symbol,
    /// What it is in lower case, which under `case_sensitive` its symbol may not be.
    pub(super) keyword: Option<Keyword>,
    pub(super) span: Span,
    /// Whether a comment stands between it and the token before.
    pub(super) after_comment: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// In a rule, one that has no meaning where it stands.
    Word,
    Sign,
    Colour,
    /// Anything before a rule's first `[`, braces aside.
    Prefix,
    Open,
    Close,
    Bar,
    Arrow,
    Modifier,
    Name,
    Ellipsis,
    Command,
    /// What follows a command or a transform; in SOUNDS, a seed or an animation.
    Argument,
    /// A whole formula with its braces.
    Braces,
}

impl Token {
    pub(super) fn name(self) -> Name {
        Name { symbol: self.symbol, span: self.span }
    }

    pub(super) fn word(self) -> Option<Word> {
        self.keyword.map(|keyword| Word { keyword, span: self.span })
    }

    pub(super) fn is(self, class: impl FnOnce(Keyword) -> bool) -> bool {
        self.keyword.is_some_and(class)
    }
}
