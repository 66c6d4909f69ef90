//! The sound thread: rodio mixes, and plays too except on Linux, where its playback needs ALSA's headers to build.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use device::Device;
use rodio::Source;
use rodio::buffer::SamplesBuffer;

use super::music;
use super::request::{Quality, Request};
use crate::sound;

const MONO: NonZero<u16> = NonZero::<u16>::MIN;
const RATE: NonZero<u32> = NonZero::new(sound::RATE).unwrap();
const FULL_SCALE: f32 = i16::MAX as f32;
/// A sound that has waited this long for the device belongs to a move that is long past.
const TOO_LATE: Duration = Duration::from_secs(2);
/// Between two tries to open a device that is not there.
const RETRY: Duration = Duration::from_secs(1);

type Sound = Box<dyn Source + Send>;

/// Opens the device, reports how that went, and plays until the speaker is gone and the last sound is over.
pub(super) fn serve(requests: &Receiver<Request>, quality: Quality, report: impl FnOnce(Result<(), String>)) {
    let opened = Device::open(quality);
    report(opened.as_ref().map(drop).map_err(String::clone));
    let (mut device, mut tried, mut made) = (opened.ok(), Instant::now(), HashMap::new());
    let mut sound_of = |request: &Request| -> Option<Sound> {
        match request {
            Request::Sound(_, _, asked) if asked.elapsed() > TOO_LATE => None,
            Request::Sound(seed, volume, _) => {
                Some(Box::new(made.entry(seed.clone()).or_insert_with(|| make(seed)).clone().amplify(*volume)))
            }
            Request::Music(file, level) => Some(Box::new(music::piece(file.clone(), level.clone())?)),
        }
    };
    for request in requests {
        let mut play = |device: &mut Device| {
            sound_of(&request)
                .is_none_or(|first| device.play(first, || requests.try_iter().find_map(|it| sound_of(&it))))
        };
        // A device is found to be gone only when it is used, and another may have been plugged in since.
        device = device.and_then(|mut device| play(&mut device).then_some(device));
        if device.is_none() && tried.elapsed() >= RETRY {
            device = Device::open(quality).ok().and_then(|mut device| play(&mut device).then_some(device));
            tried = Instant::now();
        }
    }
}

fn make(seed: &str) -> SamplesBuffer {
    let samples = sound::samples(seed).into_iter().map(|sample| f32::from(sample) / FULL_SCALE);
    SamplesBuffer::new(MONO, RATE, samples.collect::<Vec<_>>())
}

#[cfg(target_os = "linux")]
mod device {
    use super::super::alsa::Pcm;
    use super::*;

    const LATENCY: Duration = Duration::from_millis(50);
    /// Samples to a write, 12 ms at the most. A new sound joins at the next one.
    const CHUNK: usize = 256;
    const FOR_MUSIC: (NonZero<u16>, NonZero<u32>) = (NonZero::new(2).unwrap(), NonZero::new(44_100).unwrap());

    pub(super) struct Device(Pcm, NonZero<u16>, NonZero<u32>);

    impl Device {
        pub(super) fn open(quality: Quality) -> Result<Self, String> {
            let (channels, rate) = if quality == Quality::Music { FOR_MUSIC } else { (MONO, RATE) };
            Pcm::open(channels.get(), rate.get(), LATENCY).map(|pcm| Self(pcm, channels, rate))
        }

        /// Plays `first`, and any that come from `more` meanwhile. Returns false if the device is gone.
        pub(super) fn play(&mut self, first: Sound, mut more: impl FnMut() -> Option<Sound>) -> bool {
            let (mixer, mut mixed) = rodio::mixer::mixer(self.1, self.2);
            mixer.add(first);
            let mut silent_chunks = 0;
            // The device runs on for a second after a sound, so that a run of moves does not start and stop it each time.
            while silent_chunks < usize::from(self.1.get()) * self.2.get() as usize / CHUNK {
                std::iter::from_fn(&mut more).for_each(|sound| mixer.add(sound));
                let mut chunk = [0; CHUNK];
                silent_chunks += 1;
                for (sample, value) in chunk.iter_mut().zip(&mut mixed) {
                    *sample = (value * FULL_SCALE).round() as i16;
                    silent_chunks = 0;
                }
                if !self.0.write(&chunk) {
                    return false;
                }
            }
            self.0.rest();
            true
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod device {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use rodio::{DeviceSinkBuilder, MixerDeviceSink};

    use super::*;

    /// Time for the device's buffer to play out.
    const TAIL: Duration = Duration::from_millis(200);

    pub(super) struct Device {
        sink: MixerDeviceSink,
        has_failed: Arc<AtomicBool>,
        quiet_at: Instant,
    }

    impl Device {
        pub(super) fn open(_: Quality) -> Result<Self, String> {
            let has_failed = Arc::new(AtomicBool::new(false));
            let flag = has_failed.clone();
            let on_error = move |_| flag.store(true, Ordering::Relaxed);
            let mut sink = DeviceSinkBuilder::from_default_device()
                .and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback())
                .map_err(|error| format!("no sound device ({error})"))?;
            sink.log_on_drop(false);
            Ok(Self { sink, has_failed, quiet_at: Instant::now() })
        }

        /// Starts a sound. Returns false if the device is gone.
        pub(super) fn play(&mut self, sound: Sound, _more: impl FnMut() -> Option<Sound>) -> bool {
            let works = !self.has_failed.load(Ordering::Relaxed);
            if works {
                self.quiet_at = self.quiet_at.max(Instant::now() + sound.total_duration().unwrap_or_default() + TAIL);
                self.sink.mixer().add(sound);
            }
            works
        }
    }

    impl Drop for Device {
        fn drop(&mut self) {
            std::thread::sleep(self.quiet_at.saturating_duration_since(Instant::now()));
        }
    }
}
