//! The few pictures that the player's own screens use.

use super::image::Image;
use super::{Icon, Rect};
use crate::game::Direction;

const SIZE: i32 = 9;

/// Nine rows of nine dots.
fn rows(icon: Icon) -> [u16; 9] {
    match icon {
        Icon::Star | Icon::NoStar => [0o020, 0o070, 0o070, 0o777, 0o376, 0o174, 0o174, 0o356, 0o306],
        Icon::Check => [0o000, 0o001, 0o003, 0o006, 0o414, 0o630, 0o360, 0o140, 0o000],
        Icon::Lock => [0o070, 0o104, 0o104, 0o376, 0o376, 0o356, 0o356, 0o376, 0o376],
        Icon::Menu => [0o000, 0o777, 0o000, 0o000, 0o777, 0o000, 0o000, 0o777, 0o000],
        Icon::Play => [0o200, 0o340, 0o370, 0o376, 0o377, 0o376, 0o370, 0o340, 0o200],
        Icon::Pause => [0o356; 9],
        Icon::Arrow(_) => [0o000, 0o020, 0o070, 0o174, 0o376, 0o070, 0o070, 0o070, 0o000],
        Icon::Dot => [0o000, 0o000, 0o070, 0o174, 0o174, 0o174, 0o070, 0o000, 0o000],
    }
}

pub(super) fn paint(image: &mut Image, area: Rect, color: u32, icon: Icon) {
    let dot = (area.width.min(area.height) / SIZE).max(1);
    let corner = area.centered(SIZE * dot, SIZE * dot);
    for (row, bits) in (0..).zip(rows(icon)) {
        for column in (0..SIZE).filter(|column| bits >> (SIZE - 1 - column) & 1 != 0) {
            let (x, y) = match icon {
                Icon::Arrow(Direction::Down) => (column, SIZE - 1 - row),
                Icon::Arrow(Direction::Left) => (row, column),
                Icon::Arrow(Direction::Right) => (SIZE - 1 - row, column),
                _ => (column, row),
            };
            image.fill(Rect::new(corner.x + x * dot, corner.y + y * dot, dot, dot), color);
        }
    }
}

/// What stands for the icon in a terminal.
#[cfg(feature = "text-cells")]
pub(super) fn glyph(icon: Icon) -> char {
    match icon {
        Icon::Star => '★',
        Icon::NoStar => '☆',
        Icon::Check => '✓',
        Icon::Lock => '×',
        Icon::Menu => '≡',
        Icon::Play => '►',
        Icon::Pause => '‖',
        Icon::Arrow(direction) => ['↑', '↓', '←', '→'][direction as usize],
        Icon::Dot => '●',
    }
}
