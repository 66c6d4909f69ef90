//! What a game is published as: a page, a program, a picture or a sound file.

pub(crate) mod app;
pub(crate) mod page;
pub(crate) mod picture;
mod published;
pub(crate) mod wav;

pub(crate) use published::published;
