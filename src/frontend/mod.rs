//! Turns device events into `play` events, and shows the result.

pub(crate) mod audio;
