//! WAV.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

/// A file of mono, 16-bit PCM.
pub(crate) fn encode(samples: &[i16], rate: u32) -> hound::Result<Vec<u8>> {
    let spec = WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Vec::new();
    let mut writer = WavWriter::new(Cursor::new(&mut bytes), spec)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(bytes)
}
