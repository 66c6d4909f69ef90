//! Conditions on the board.

use super::Selector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantifier {
    All,
    No,
    Some,
}

/// `all A on B`, and its kin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) quantifier: Quantifier,
    pub(crate) query: Query,
}

/// `A`, or `A on B`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    pub(crate) subject: Selector,
    pub(crate) on: Option<Selector>,
    /// The two names as written, in lower case.
    pub(crate) names: (String, Option<String>),
}
