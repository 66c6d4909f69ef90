//! The sound device.
#![allow(unused)]

pub(crate) struct Speaker;

impl Speaker {
    /// Fails with the reason, in a player's words, if there is no device.
    pub(crate) fn open() -> Result<Self, String> {
        Err("no sound device".into())
    }
    /// Starts the sound of a seed and returns at once. `volume` runs from 0 to 1.
    pub(crate) fn play(&mut self, seed: &str, volume: f32) {}
}
