//! The images that a script holds.

use std::io::Cursor;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tiny_skia::{ColorU8, Pixmap};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::game::{Game, Resource};
use crate::source::limits;

/// `None` if the image cannot be shown.
type Decoded = Option<Rc<Pixmap>>;

pub(super) struct Photos {
    /// By name, with what each has been decoded to once it has been asked for.
    all: FxHashMap<String, (Resource, Option<Decoded>)>,
    /// How many more pixels may be decoded.
    room: usize,
}

impl Photos {
    pub(super) fn new(game: &Game) -> Self {
        let all = game.presentation.images.iter().map(|(name, resource)| (name.clone(), (resource.clone(), None)));
        Self { all: all.collect(), room: limits::IMAGE_PIXELS }
    }

    pub(super) fn get(&mut self, name: &str) -> Option<Rc<Pixmap>> {
        let (Resource::Data(bytes), decoded) = self.all.get_mut(name)? else { return None };
        let room = &mut self.room;
        let decode = || match **bytes {
            [0x89, b'P', b'N', b'G', ..] => png(bytes, room),
            [0xff, 0xd8, ..] => jpeg(bytes, room),
            [b'G', b'I', b'F', ..] => gif(bytes, room),
            _ => None,
        };
        decoded.get_or_insert_with(|| { decode }().map(Rc::new)).clone()
    }
}

/// A few bytes can claim any size, so it is taken from `room` before anything is decoded.
fn blank(width: usize, height: usize, room: &mut usize) -> Option<Pixmap> {
    *room = room.checked_sub(width.checked_mul(height)?)?;
    Pixmap::new(width as u32, height as u32)
}

fn filled(mut pixmap: Pixmap, samples: &[u8], channels: usize) -> Option<Pixmap> {
    for (pixel, sample) in pixmap.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        let color = match *sample {
            [grey] => ColorU8::from_rgba(grey, grey, grey, u8::MAX),
            [grey, alpha] => ColorU8::from_rgba(grey, grey, grey, alpha),
            [red, green, blue] => ColorU8::from_rgba(red, green, blue, u8::MAX),
            [red, green, blue, alpha] => ColorU8::from_rgba(red, green, blue, alpha),
            _ => return None,
        };
        *pixel = color.premultiply();
    }
    Some(pixmap)
}

fn png(bytes: &[u8], room: &mut usize) -> Option<Pixmap> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().ok()?;
    let pixmap = blank(reader.info().width as usize, reader.info().height as usize, room)?;
    let mut samples = vec![0; reader.output_buffer_size()?];
    let channels = reader.next_frame(&mut samples).ok()?.color_type.samples();
    filled(pixmap, &samples, channels)
}

fn jpeg(bytes: &[u8], room: &mut usize) -> Option<Pixmap> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    let (width, height) = decoder.dimensions()?;
    let pixmap = blank(width, height, room)?;
    let samples = decoder.decode().ok()?;
    filled(pixmap, &samples, decoder.output_colorspace()?.num_components())
}

/// Its first frame.
fn gif(bytes: &[u8], room: &mut usize) -> Option<Pixmap> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).ok()?;
    let width = usize::from(decoder.width());
    let pixmap = blank(width, decoder.height().into(), room)?;
    let (frame, mut samples) = (decoder.read_next_frame().ok()??, vec![0; pixmap.data().len()]);
    for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks_exact(4 * usize::from(frame.width.max(1)))) {
        samples.get_mut(4 * (y * width + usize::from(frame.left))..)?.get_mut(..row.len())?.copy_from_slice(row);
    }
    filled(pixmap, &samples, 4)
}
