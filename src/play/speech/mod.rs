//! Play by lines of text, for a screen reader. Nothing waits: every chain and message is over before the next line.

mod describe;
mod narrator;
mod orders;

pub(crate) use narrator::Narrator;
