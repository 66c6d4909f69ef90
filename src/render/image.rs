//! A buffer of pixels, and the rectangles that all drawing comes down to.

use super::Rect;
use crate::game::Rgb;

/// Pixels in reading order, each `0x00RRGGBB`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<u32>,
}

pub(super) fn pack([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

pub(super) fn unpack(pixel: u32) -> Rgb {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// `over` laid on `under`.
pub(super) fn mix(under: u32, over: u32, opacity: u8) -> u32 {
    let weight = u32::from(opacity) + u32::from(opacity >> 7);
    let channels = |mask: u32| (((under & mask) * (256 - weight) + (over & mask) * weight) >> 8) & mask;
    channels(0xff00ff) | channels(0x00ff00)
}

/// From 0 to 255.
pub(super) fn brightness(pixel: u32) -> u32 {
    let [red, green, blue] = unpack(pixel).map(u32::from);
    (77 * red + 150 * green + 29 * blue) >> 8
}

/// Black or white, whichever shows better on `pixel`.
pub(super) fn opposite(pixel: u32) -> u32 {
    if brightness(pixel) < 110 { 0xffffff } else { 0 }
}

pub(super) fn average(pixels: impl Iterator<Item = u32>) -> Option<u32> {
    let (mut sums, mut count) = ([0u64; 3], 0);
    for pixel in pixels {
        sums.iter_mut().zip(unpack(pixel)).for_each(|(sum, channel)| *sum += u64::from(channel));
        count += 1;
    }
    (count > 0).then(|| pack(sums.map(|sum| (sum / count) as u8)))
}

impl Image {
    pub(super) fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// What the pixels then hold is not defined.
    pub(super) fn resize(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width * height, 0);
    }

    /// The rows of as much of `area` as is inside the image.
    pub(super) fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let area = Some(area.within(self.area())).filter(|area| !area.is_empty()).unwrap_or_default();
        let rows = self.pixels[area.y as usize * self.width..].chunks_exact_mut(self.width.max(1));
        rows.take(area.height as usize).map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    pub(super) fn fill(&mut self, area: Rect, color: u32) {
        self.rows(area).for_each(|row| row.fill(color));
    }

    pub(super) fn blend(&mut self, area: Rect, color: u32, opacity: u8) {
        if opacity == u8::MAX {
            return self.fill(area, color);
        }
        self.rows(area).for_each(|row| row.iter_mut().for_each(|pixel| *pixel = mix(*pixel, color, opacity)));
    }

    pub(super) fn fill_around(&mut self, hole: Rect, color: u32) {
        let mut rest = self.area();
        let above = rest.cut_top(hole.y);
        let mut beside = rest.cut_top(hole.bottom() - rest.y);
        let left = beside.cut_left(hole.x);
        beside.cut_left(hole.right() - beside.x);
        for area in [above, left, beside, rest] {
            self.fill(area, color);
        }
    }

    pub(super) fn frame(&mut self, mut area: Rect, color: u32, thickness: i32) {
        for cut in [Rect::cut_top, Rect::cut_bottom, Rect::cut_left, Rect::cut_right] {
            self.fill(cut(&mut area, thickness), color);
        }
    }

    /// A box whose corners are rounded by one step.
    pub(super) fn panel(&mut self, area: Rect, color: u32, border: u32, thickness: i32) {
        for (area, color) in [(area, border), (area.inset(thickness, thickness), color)] {
            self.fill(area.inset(thickness, 0), color);
            self.fill(area.inset(0, thickness), color);
        }
    }

    /// Each pixel is the average of the part of this image that it stands for.
    pub(super) fn resampled(&self, (width, height): (usize, usize)) -> Self {
        let span = |at: usize, size: usize, whole: usize| at * whole / size..((at + 1) * whole).div_ceil(size);
        let pixel = |at: usize| {
            let row = |y: usize| &self.pixels[y * self.width..][span(at % width, width, self.width)];
            average(span(at / width, height, self.height).flat_map(row).copied()).unwrap_or_default()
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    /// In the middle of an image of this size, which is no smaller.
    pub(crate) fn padded(self, (width, height): (usize, usize), color: Rgb) -> Self {
        if (width, height) == (self.width, self.height) {
            return self;
        }
        let mut padded = Self { width, height, pixels: vec![pack(color); width * height] };
        let area = padded.area().centered(self.width as i32, self.height as i32);
        padded.rows(area).zip(self.pixels.chunks(self.width.max(1))).for_each(|(row, own)| row.copy_from_slice(own));
        padded
    }
}
