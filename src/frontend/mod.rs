//! Turns device events into `play` events, and shows the result. A front end adds no behaviour.

pub(crate) mod audio;
pub(crate) mod file;
#[cfg(feature = "window")]
mod gamepad;
mod host;
mod mailbox;
mod screenshot;
mod session;
pub(crate) mod signals;
pub(crate) mod storage;
pub(crate) mod terminal;
pub(crate) mod text;
#[cfg(feature = "window")]
pub(crate) mod window;

pub(crate) use host::{Host, Launch};
pub(crate) use mailbox::Mailbox;
