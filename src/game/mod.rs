//! The compiled game: immutable, and shared between threads.

mod animation;
mod art;
mod canvas;
mod color;
mod command;
mod compiled;
mod counter;
mod dialect;
pub(crate) mod facts;
mod fingerprint;
mod flow;
mod id;
mod level;
mod object;
mod prelude;
mod presentation;
mod rule;
mod settings;
mod sketch;
mod sound;
#[cfg(test)]
mod tests;
mod win;

pub(crate) use animation::*;
pub(crate) use art::*;
pub(crate) use canvas::*;
pub(crate) use color::*;
pub(crate) use command::*;
pub(crate) use compiled::*;
pub(crate) use counter::*;
pub(crate) use dialect::Dialect;
pub(crate) use fingerprint::digest;
pub(crate) use flow::Flow;
pub(crate) use level::*;
pub(crate) use object::*;
pub use prelude::Mouse;
pub(crate) use prelude::{Prelude, SectionLock};
pub(crate) use presentation::*;
pub(crate) use rule::*;
pub(crate) use settings::*;
pub(crate) use sketch::sketch;
pub(crate) use sound::*;
pub(crate) use win::*;
