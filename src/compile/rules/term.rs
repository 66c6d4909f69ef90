//! A name in a cell of a rule, with its modifier.

use std::hash::{Hash, Hasher};

use crate::syntax::{Keyword, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) modifier: Option<Keyword>,
    pub(super) name: Symbol,
}

impl Term {
    pub(super) const ELLIPSIS: Self = Self::sign(Keyword::Ellipsis);
    /// Stands between a cell's terms and its partner's.
    pub(super) const ARROW: Self = Self::sign(Keyword::Arrow);

    const fn sign(sign: Keyword) -> Self {
        Self { modifier: Some(sign), name: Symbol::of(sign) }
    }

    pub(super) fn is_ellipsis(self) -> bool {
        self.modifier == Some(Keyword::Ellipsis)
    }
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.name.index() << 8 | self.modifier.map_or(0, |modifier| modifier as usize));
    }
}
