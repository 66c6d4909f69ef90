//! PNG and GIF.

use std::ops::Range;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::render::Image;

fn samples<'a>(pixels: impl IntoIterator<Item = &'a u32>) -> Vec<u8> {
    pixels.into_iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect()
}

pub(crate) fn png(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples(&image.pixels))?;
    writer.finish()?;
    Ok(bytes)
}

/// A PNG that can stand in a page or in Markdown.
pub(crate) fn data_url(image: &Image) -> Option<String> {
    Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png(image).ok()?)))
}

/// A GIF that loops. Each frame holds only the rectangle that changed.
pub(crate) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Image,
    /// The last frame, whose length is not known until a different one comes.
    pending: gif::Frame<'static>,
    length: Duration,
}

impl Animation {
    pub(crate) const LARGEST_SIDE: usize = u16::MAX as usize;

    pub(crate) fn new(first: Image) -> Result<Self, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(Vec::new(), first.width as u16, first.height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let pending = frame(&first, 0..first.width, 0..first.height);
        Ok(Self { encoder, shown: first, pending, length: Duration::ZERO })
    }

    pub(crate) fn wait(&mut self, time: Duration) {
        self.length += time;
    }

    /// `image` is as large as the first.
    pub(crate) fn show(&mut self, image: Image) -> Result<(), gif::EncodingError> {
        let changed = (0..image.pixels.len()).filter(|&at| image.pixels[at] != self.shown.pixels[at]);
        let cell = |at: usize| (at % image.width..at % image.width + 1, at / image.width..at / image.width + 1);
        let both = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        if let Some((columns, rows)) = changed.map(cell).reduce(|a, b| (both(a.0, b.0), both(a.1, b.1))) {
            self.flush()?;
            self.pending = frame(&image, columns, rows);
            self.shown = image;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), gif::EncodingError> {
        // Browsers take a shorter delay for a mistake, and show the frame for a tenth of a second.
        const SHORTEST: u128 = 2;
        let hundredths = std::mem::take(&mut self.length).as_millis() / 10;
        self.pending.delay = hundredths.clamp(SHORTEST, u16::MAX.into()) as u16;
        self.encoder.write_frame(&self.pending)
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>, gif::EncodingError> {
        self.flush()?;
        self.encoder.into_inner()
    }
}

fn frame(image: &Image, columns: Range<usize>, rows: Range<usize>) -> gif::Frame<'static> {
    const QUANTIZER_SPEED: i32 = 10;
    let samples = samples(rows.clone().flat_map(|y| &image.pixels[y * image.width..][columns.clone()]));
    let frame = gif::Frame::from_rgb_speed(columns.len() as u16, rows.len() as u16, &samples, QUANTIZER_SPEED);
    gif::Frame { left: columns.start as u16, top: rows.start as u16, dispose: gif::DisposalMethod::Keep, ..frame }
}
