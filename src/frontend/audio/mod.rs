//! The sound device. A thread of its own makes and plays the sounds, and sleeps when there are none.

#[cfg(all(feature = "window", target_os = "linux"))]
mod alsa;
#[cfg(feature = "window")]
mod mixing;

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

#[cfg(feature = "window")]
use mixing::serve;

/// How long a sound server may take to answer.
const PATIENCE: Duration = Duration::from_secs(5);

/// A seed and its volume.
type Request = (String, f32);

pub(crate) struct Speaker {
    requests: Sender<Request>,
    thread: JoinHandle<()>,
}

impl Speaker {
    /// Fails with the reason, in a player's words, if there is no device.
    pub(crate) fn open() -> Result<Self, String> {
        let (requests, inbox) = mpsc::channel();
        let (report, opened) = mpsc::channel();
        let thread = thread::Builder::new().name("sound".into()).spawn(move || serve(&inbox, &report));
        let thread = thread.map_err(|error| format!("cannot start the sound: {error}"))?;
        opened.recv_timeout(PATIENCE).unwrap_or_else(|_| Err("the sound device does not answer".into()))?;
        Ok(Self { requests, thread })
    }

    /// Starts the sound of a seed and returns at once. `volume` runs from 0 to 1.
    pub(crate) fn play(&self, seed: &str, volume: f32) {
        // If the device has been unplugged, play goes on in silence.
        let _ = self.requests.send((seed.to_owned(), volume));
    }

    /// Waits until every sound has played to its end.
    pub(crate) fn finish(self) {
        drop(self.requests);
        let _ = self.thread.join();
    }
}

#[cfg(not(feature = "window"))]
fn serve(_: &mpsc::Receiver<Request>, opened: &Sender<Result<(), String>>) {
    let _ = opened.send(Err("this pzl was built without sound, which is part of the `window` feature".into()));
}
