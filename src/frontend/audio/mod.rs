//! The sound device. A thread of its own opens it, makes and plays the sounds, and sleeps when there are none.

#[cfg(all(feature = "window", target_os = "linux"))]
mod alsa;
#[cfg(feature = "window")]
mod mixing;
#[cfg(feature = "window")]
mod music;
mod request;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

#[cfg(feature = "window")]
use mixing::serve;
pub(crate) use request::Quality;
use request::{Level, Request};

/// How long a sound server may take to answer a command that has nothing else to do.
const OPEN_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Speaker {
    pub(crate) quality: Quality,
    requests: Sender<Request>,
    music_volume: f32,
    /// That of the piece that is playing.
    music: Option<Level>,
    opened: Receiver<Result<(), String>>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    /// Returns at once. `answered` is called when the first try to open the device is over.
    pub(crate) fn start(quality: Quality, answered: impl FnOnce() + Send + 'static) -> Self {
        let ((requests, inbox), (sender, opened)) = (mpsc::channel(), mpsc::channel());
        let report = move |result| sender.send(result).map_or((), |()| answered());
        let thread = thread::Builder::new().name("sound".into()).spawn(move || serve(&inbox, quality, report)).ok();
        Self { quality, requests, music_volume: 0.0, music: None, opened, thread }
    }

    /// Waits for the device. Fails with the reason, in a player's words, if there is none.
    pub(crate) fn open() -> Result<Self, String> {
        let speaker = Self::start(Quality::Sounds, || {});
        speaker.opened.recv_timeout(OPEN_TIMEOUT).unwrap_or_else(|_| Err("the sound device does not answer".into()))?;
        Ok(speaker)
    }

    /// Why the first try failed, once. Later sounds try again.
    pub(crate) fn take_failure(&self) -> Option<String> {
        self.opened.try_recv().ok()?.err()
    }

    /// Starts the sound of a seed and returns at once. `volume` runs from 0 to 1.
    pub(crate) fn play(&self, seed: &str, volume: f32) {
        let _ = self.requests.send(Request::Sound(seed.to_owned(), volume, Instant::now()));
    }

    /// Fades out any piece that is playing, and fades this one in, to loop.
    pub(crate) fn play_music(&mut self, file: Option<Arc<[u8]>>) {
        self.music = file.map(|file| {
            let level = Level::new(self.music_volume);
            let _ = self.requests.send(Request::Music(file, Arc::downgrade(&level.0)));
            level
        });
    }

    pub(crate) fn set_music_volume(&mut self, volume: f32) {
        self.music_volume = volume;
        self.music.iter().for_each(|level| level.set(volume));
    }

    /// Waits until every sound has played to its end.
    pub(crate) fn finish(self) {
        drop(self.requests);
        let _ = self.thread.map(JoinHandle::join);
    }
}

#[cfg(not(feature = "window"))]
fn serve<T>(_: &Receiver<T>, _: Quality, report: impl FnOnce(Result<(), String>)) {
    report(Err("this pzl was built without sound, which is part of the `window` feature".into()));
}
