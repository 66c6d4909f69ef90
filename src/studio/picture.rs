//! Small pictures for the page's buttons.

use std::rc::Rc;

use crate::export::picture::data_url;
use crate::game::Rgba;
use crate::render::{Colors, Item, Picture, Placement, Rect, Renderer, Scene};

/// In pixels.
pub(super) const LEVEL: (i32, i32) = (320, 200);
pub(super) const CELL: (i32, i32) = (40, 40);

pub(super) fn css([red, green, blue, alpha]: Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}

/// A `data:` address of a picture that fits `room`, or else has a pixel to a cell.
pub(super) fn thumbnail(renderer: &mut Renderer, picture: Picture, room: (i32, i32)) -> String {
    let (largest, dots) =
        (picture.largest_cell(Rect::new(0, 0, room.0, room.1)), picture.game.presentation.cell.0 as i32);
    let cell = picture.cell(if largest > dots { largest / dots * dots } else { largest.max(1) });
    let (width, height) = (cell.0 * picture.size.0 as i32, cell.1 * picture.size.1 as i32);
    let placement = Placement { clip: Rect::new(0, 0, width, height), corner: (0, 0), cell, lettered: false };
    let background = picture.paper;
    let items = vec![Item::Board { picture: Rc::new(picture), placement, colors: Colors::Normal }];
    data_url(renderer.draw(&Scene { width, height, background, items })).unwrap_or_default()
}
