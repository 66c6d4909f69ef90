//! What an entry of a list of completions, or of the outline, is.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum ItemKind {
    Keyword,
    Object,
    Synonym,
    Aggregate,
    Property,
    Tag,
    /// Of a tag.
    Value,
    Counter,
    Subroutine,
    Colour,
    Palette,
    /// OBJECTS, LEGEND and the rest.
    Heading,
    /// A named group of levels.
    Section,
    Level,
}
