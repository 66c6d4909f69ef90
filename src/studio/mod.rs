//! What the studio's page asks of its workers. Each has a `Studio`, and is told the project's text as it changes.
//!
//! `requests` lists the questions. Every answer is plain data, with places in UTF-16 units, as the page counts them.

mod analysis;
mod edit;
mod files;
mod ideas;
mod levels;
mod picture;
mod project;
mod questions;
mod requests;
mod sounds;
mod sprites;
mod stage;
mod state;
mod status;
mod testing;
#[cfg(test)]
mod tests;
mod verdicts;

pub(crate) use state::Studio;
