//! A script's text, places in it, and what can be said about them.

pub(crate) mod chars;
pub(crate) mod code;
mod diagnostic;
mod encoding;
pub(crate) mod explanation;
mod fix;
mod language;
pub(crate) mod limits;
pub(crate) mod page;
pub(crate) mod prose;
mod report;
mod span;
mod suggest;
mod text;
pub(crate) mod wrap;

pub(crate) use code::{Code, Severity};
pub(crate) use diagnostic::Diagnostic;
pub(crate) use encoding::{Decoded, Encoding};
pub(crate) use fix::{Fix, applied};
pub(crate) use language::Language;
pub(crate) use report::Report;
pub use span::Span;
pub(crate) use suggest::nearest;
pub(crate) use text::{Source, line_ranges};
