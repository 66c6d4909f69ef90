//! What a scene is, and how it becomes pixels or the characters of a terminal.

mod bitmap;
mod board;
mod budget;
#[cfg(feature = "text-cells")]
mod cells;
mod font;
#[cfg(test)]
mod fork_tests;
mod geometry;
mod icon;
mod image;
mod look;
mod marks;
mod picture;
mod renderer;
mod scene;
mod stamps;
#[cfg(test)]
mod tests;
mod vector;

#[cfg(feature = "text-cells")]
pub(crate) use cells::TextCell;
#[cfg(not(feature = "unifont"))]
pub(crate) use font::DRAW_GLYPH;
pub(crate) use font::{Font, GLYPH};
pub(crate) use geometry::{Placement, Rect};
pub(crate) use image::Image;
pub(crate) use look::Colors;
pub(crate) use picture::{Picture, Stamp, player_cells};
pub(crate) use renderer::{Renderer, level, picture, size};
pub(crate) use scene::{Icon, Item, Scene};
pub(crate) use vector::{Outlines, has_font, missing_resources, outlines_for};
