//! A level, ready to run.

use std::sync::Arc;

use super::{Code, Layout, Shortcuts, Wakes};
use crate::bits::Chunk;

/// Everything about one level that does not change in play.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) layout: Arc<Layout>,
    /// Every plane as the level starts, the constant ones included, and a spare one for windows to run into.
    pub(crate) start: Vec<Chunk>,
    pub(crate) code: Code,
    pub(crate) wakes: Wakes,
    pub(crate) shortcuts: Shortcuts,
}
