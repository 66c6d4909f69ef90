//! Lays out each screen for the surface in use, and notes what a pointer can reach.

mod banner;
mod board;
mod classic;
mod gallery;
mod level;
mod list;
mod results;
mod screen;
mod text;
mod timeline;
mod ui;

pub(super) use board::{Carried, Overlay, Zoom};
pub(super) use gallery::Gallery;
pub(super) use screen::{blank, compose};
pub(super) use ui::Spot;
pub(crate) use ui::{Align, Theme, Ui};
