//! What the sound thread is asked for.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

/// What the device must be good enough for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Quality {
    /// Mono, at the synthesiser's own rate, so that its samples reach the device as they are.
    Sounds,
    Music,
}

pub(super) enum Request {
    /// A seed, its volume, and when it was asked for.
    Sound(String, f32, Instant),
    /// A file to loop, for as long as its `Level` lasts.
    Music(Arc<[u8]>, Weak<AtomicU32>),
}

/// The volume that a piece is wanted at, as the bits of an `f32`.
pub(super) struct Level(pub(super) Arc<AtomicU32>);

impl Level {
    pub(super) fn new(volume: f32) -> Self {
        Self(Arc::new(volume.to_bits().into()))
    }

    pub(super) fn set(&self, volume: f32) {
        self.0.store(volume.to_bits(), Ordering::Relaxed);
    }
}
