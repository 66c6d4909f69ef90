//! What a scene is, and how it becomes pixels or the characters of a terminal.

mod board;
#[cfg(feature = "text-cells")]
mod cells;
mod font;
mod geometry;
mod icon;
mod image;
mod look;
mod picture;
mod renderer;
mod scene;
#[cfg(test)]
mod tests;

#[cfg(feature = "text-cells")]
pub(crate) use cells::TextCell;
pub(crate) use font::Font;
pub(crate) use geometry::{Placement, Rect};
pub(crate) use image::Image;
pub(crate) use look::Colors;
pub(crate) use picture::{Floating, Picture, player_cells};
pub(crate) use renderer::{Renderer, level, picture, size};
pub(crate) use scene::{GLYPH, Icon, Item, Scene};
