//! Turns device events into `play` events, and shows the result.

#[cfg(feature = "window")]
pub(crate) mod audio;
