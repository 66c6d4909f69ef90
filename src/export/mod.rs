//! What a game is published as: a page, a program, a picture or a sound file.

pub(crate) mod app;
pub(crate) mod page;
pub(crate) mod picture;
mod published;
#[cfg(any(feature = "cli", test))]
pub(crate) mod studio;
pub(crate) mod wav;

pub(crate) use published::published;
