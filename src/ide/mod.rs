//! What an editor asks about a script, as plain functions of its text. Places are byte offsets.

pub(crate) mod colours;
pub(crate) mod completion;
pub(crate) mod diagnostics;
mod document;
pub(crate) mod glossary;
pub(crate) mod hover;
mod item;
pub(crate) mod navigation;
pub(crate) mod outline;
pub(crate) mod tokens;

pub(crate) use document::Document;
pub(crate) use item::ItemKind;
