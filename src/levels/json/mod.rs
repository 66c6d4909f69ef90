//! JSON levels, packs of them, and manifests that name packs' files.

mod fields;
mod manifest;
mod read;
mod write;

pub(crate) use manifest::Beside;
pub(super) use read::read;
pub(crate) use write::manifest;
pub(super) use write::{level, pack};
