//! A piece of music as something to mix.

use std::io::Cursor;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use rodio::{ChannelCount, Decoder, Sample, SampleRate, Source};

/// From silence to full volume.
const FADE: Duration = Duration::from_millis(1200);
const STEP: Duration = Duration::from_millis(5);

/// It loops, fades towards `level`, and once that is gone fades out and ends.
pub(super) fn piece(file: Arc<[u8]>, level: Weak<AtomicU32>) -> Option<impl Source + Send> {
    let (decoder, mut volume) = (decode(&file)?, 0.0f32);
    let looped = Looped { channels: decoder.channels(), rate: decoder.sample_rate(), file, decoder };
    Some(looped.amplify(volume).stoppable().periodic_access(STEP, move |source| {
        let wanted = level.upgrade().map(|it| f32::from_bits(it.load(Ordering::Relaxed)));
        let step = STEP.div_duration_f32(FADE);
        volume = wanted.unwrap_or(0.0).clamp(volume - step, volume + step);
        source.inner_mut().set_factor(volume);
        if wanted.is_none() && volume <= 0.0 {
            source.stop();
        }
    }))
}

fn decode(file: &Arc<[u8]>) -> Option<Decoder<Cursor<Arc<[u8]>>>> {
    Decoder::new(Cursor::new(file.clone())).ok()
}

/// One endless span. With rodio's own loop, the mixer takes an empty packet of Vorbis for the end.
struct Looped {
    file: Arc<[u8]>,
    decoder: Decoder<Cursor<Arc<[u8]>>>,
    channels: ChannelCount,
    rate: SampleRate,
}

impl Iterator for Looped {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.decoder.next().or_else(|| {
            self.decoder = decode(&self.file)?;
            self.decoder.next()
        })
    }
}

impl Source for Looped {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
