//! A script's text, places in it, and what can be said about them.

pub(crate) mod limits;
mod span;

pub use span::Span;
