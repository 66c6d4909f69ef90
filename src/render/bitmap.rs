//! A picture with transparent parts, laid on an image at any size and angle.

use tiny_skia::{Pixmap, Point, PremultipliedColorU8, Transform};

use super::Rect;
use super::budget::Budget;
use super::image::Image;

/// The pixels that `area` touches once `placing` has moved it, as far as they are in `clip`.
pub(super) fn bounds((width, height): (f32, f32), placing: Transform, clip: Rect) -> Rect {
    let mut corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)].map(|(x, y)| Point::from_xy(x, y));
    placing.map_points(&mut corners);
    let span = |along: [f32; 4], from: i32, to: i32| {
        let (least, most) = (along.into_iter().fold(f32::MAX, f32::min), along.into_iter().fold(f32::MIN, f32::max));
        ((least.floor() as i32).clamp(from, to), (most.ceil() as i32).clamp(from, to))
    };
    let (left, right) = span(corners.map(|corner| corner.x), clip.x, clip.right());
    let (top, bottom) = span(corners.map(|corner| corner.y), clip.y, clip.bottom());
    Rect::new(left, top, right - left, bottom - top)
}

/// `placing` leads from the bitmap's pixels to the image's.
pub(super) fn lay(image: &mut Image, bitmap: &Pixmap, placing: Transform, clip: Rect, opacity: u8, budget: &Budget) {
    let (width, height) = (bitmap.width() as usize, bitmap.height() as usize);
    let area = bounds((width as f32, height as f32), placing, clip.within(image.area()));
    let Some(back) = placing.invert().filter(|_| !area.is_empty() && budget.spend(2 * area.pixels())) else { return };
    let is_copy = (placing.is_identity() || placing.is_translate()) && back.tx.fract() == 0.0 && back.ty.fract() == 0.0;
    for (y, row) in (area.y..).zip(image.rows(area)) {
        if is_copy {
            let start = (y + back.ty as i32) as usize * width + (area.x + back.tx as i32) as usize;
            row.iter_mut().zip(&bitmap.pixels()[start..]).for_each(|(under, &dot)| cover(under, dot, opacity));
            continue;
        }
        let mut at = Point::from_xy(area.x as f32 + 0.5, y as f32 + 0.5);
        back.map_point(&mut at);
        for (step, under) in row.iter_mut().enumerate() {
            let (x, y) = (at.x + back.sx * step as f32, at.y + back.ky * step as f32);
            if x >= 0.0 && y >= 0.0 && (x as usize) < width && (y as usize) < height {
                cover(under, bitmap.pixels()[y as usize * width + x as usize], opacity);
            }
        }
    }
}

#[inline(always)]
fn cover(under: &mut u32, dot: PremultipliedColorU8, opacity: u8) {
    let scaled = |pixel: u32, share: u32| {
        let weight = share + (share >> 7);
        let channels = |mask: u32| (((pixel & mask) * weight) >> 8) & mask;
        channels(0xff00ff) | channels(0x00ff00)
    };
    let over = u32::from_be_bytes([0, dot.red(), dot.green(), dot.blue()]);
    match (u32::from(dot.alpha()), u32::from(opacity)) {
        (0, _) => {}
        (255, 255) => *under = over,
        (alpha, 255) => *under = scaled(*under, 255 - alpha) + over,
        (alpha, opacity) => *under = scaled(*under, 255 - scaled(alpha, opacity)) + scaled(over, opacity),
    }
}
