//! From scenes to pixels.
#![allow(unused)]

use std::sync::Arc;

use crate::engine::Engine;
use crate::game::{Game, Level, Rgb};
use crate::play::Scene;

/// Pixels in reading order, each `0x00RRGGBB`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<u32>,
}

/// Draws scenes, and keeps what speeds up the next one.
#[derive(Default)]
pub(crate) struct Renderer {
    image: Image,
}

impl Renderer {
    /// The whole surface.
    pub(crate) fn draw(&mut self, scene: &Scene) -> &Image {
        todo!()
    }

    /// A scene made for `Surface::Cells`, as rows of characters.
    #[cfg(feature = "cli")]
    pub(crate) fn cells(&mut self, scene: &Scene) -> Vec<Vec<TextCell>> {
        todo!()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextCell {
    /// Never a control character, and one column wide unless the next cell is `None`, which it then covers.
    pub(crate) glyph: Option<char>,
    pub(crate) color: Rgb,
    pub(crate) background: Rgb,
}

/// A whole level as drawn, at `scale` pixels to a dot.
pub(crate) fn level(game: &Arc<Game>, level: &Level, scale: usize) -> Image {
    todo!()
}

/// What the player sees: the viewport alone, at `scale` pixels to a dot.
pub(crate) fn viewport(engine: &Engine, scale: usize) -> Image {
    todo!()
}
