//! The sound thread: rodio mixes, and plays too except on Linux, where its playback needs ALSA's headers to build.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender};

use rodio::Source;
use rodio::buffer::SamplesBuffer;
use rodio::source::Amplify;

use super::Request;
use crate::sound;

const MONO: NonZero<u16> = NonZero::<u16>::MIN;
const RATE: NonZero<u32> = NonZero::new(sound::RATE).unwrap();
const FULL_SCALE: f32 = i16::MAX as f32;

/// Opens the device, reports how that went, and plays until the speaker is gone and the last sound is over.
pub(super) fn serve(requests: &Receiver<Request>, opened: &Sender<Result<(), String>>) {
    match device::open() {
        Ok(device) => {
            let _ = opened.send(Ok(()));
            device::play(device, requests);
        }
        Err(reason) => drop(opened.send(Err(reason))),
    }
}

/// The sounds made so far, by seed.
#[derive(Default)]
struct Library(HashMap<String, SamplesBuffer>);

impl Library {
    fn source(&mut self, (seed, volume): Request) -> Amplify<SamplesBuffer> {
        let buffer = self.0.entry(seed).or_insert_with_key(|seed| {
            let samples = sound::samples(seed).into_iter().map(|sample| f32::from(sample) / FULL_SCALE);
            SamplesBuffer::new(MONO, RATE, samples.collect::<Vec<_>>())
        });
        buffer.clone().amplify(volume)
    }
}

#[cfg(target_os = "linux")]
mod device {
    use std::time::Duration;

    use super::super::alsa::Pcm;
    use super::*;

    const LATENCY: Duration = Duration::from_millis(50);
    /// Samples to a write, about 12 ms. A new sound joins at the next one.
    const CHUNK: usize = 256;
    /// The device runs on for a second after a sound, so that a run of moves does not start and stop it each time.
    const TAIL_CHUNKS: usize = sound::RATE as usize / CHUNK;

    pub(super) fn open() -> Result<Pcm, String> {
        Pcm::open(sound::RATE, LATENCY)
    }

    pub(super) fn play(mut pcm: Pcm, requests: &Receiver<Request>) {
        let mut library = Library::default();
        let (mixer, mut mixed) = rodio::mixer::mixer(MONO, RATE);
        for first in requests {
            mixer.add(library.source(first));
            let mut silent_chunks = 0;
            while silent_chunks < TAIL_CHUNKS {
                requests.try_iter().for_each(|request| mixer.add(library.source(request)));
                let mut chunk = [0; CHUNK];
                silent_chunks += 1;
                for (sample, value) in chunk.iter_mut().zip(&mut mixed) {
                    *sample = (value * FULL_SCALE).round() as i16;
                    silent_chunks = 0;
                }
                if !pcm.write(&chunk) {
                    return;
                }
            }
            pcm.rest();
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod device {
    use std::time::{Duration, Instant};

    use rodio::{DeviceSinkBuilder, MixerDeviceSink};

    use super::*;

    /// Time for the device's buffer to play out.
    const TAIL: Duration = Duration::from_millis(200);

    pub(super) fn open() -> Result<MixerDeviceSink, String> {
        let mut sink = DeviceSinkBuilder::open_default_sink().map_err(|error| format!("no sound device ({error})"))?;
        sink.log_on_drop(false);
        Ok(sink)
    }

    pub(super) fn play(sink: MixerDeviceSink, requests: &Receiver<Request>) {
        let mut library = Library::default();
        let mut quiet_at = Instant::now();
        for request in requests {
            let source = library.source(request);
            quiet_at = quiet_at.max(Instant::now() + source.total_duration().unwrap_or_default() + TAIL);
            sink.mixer().add(source);
        }
        std::thread::sleep(quiet_at.saturating_duration_since(Instant::now()));
    }
}
