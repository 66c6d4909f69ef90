//! A fast PuzzleScript engine, with a solver.
//!
//! Compile a script to a [`Game`], start a level to get a [`Play`], and step it with [`Input`]s. With
//! `default-features = false` the crate has no window, sound device or command line, touches no file or clock, and
//! builds for WebAssembly.
//!
//! ```
//! use pzl::{Answer, Game, Input, Solver};
//!
//! let game = Game::compile(include_str!("../games/lantern-lake.pzl"))?;
//! let mut play = game.start(1, "any seed")?;
//! play.step(Input::Up)?;
//!
//! let mut solver = Solver::shortest(&play, 64 << 20);
//! let Some(Answer::Solved { moves, .. }) = solver.advance(1_000_000) else { panic!("no solution yet") };
//! for input in moves {
//!     play.step(input)?;
//! }
//! assert!(play.won());
//! # Ok::<(), pzl::Error>(())
//! ```
#![warn(missing_docs)]
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
// A smaller build leaves parts of the player unused. The full one judges what is dead.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

#[cfg(feature = "authoring")]
mod analyze;
mod api;
#[cfg(feature = "authoring")]
mod batch;
mod bits;
mod bytecode;
#[cfg(any(feature = "authoring", test))]
mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod cli;
mod compile;
#[cfg(any(feature = "authoring", test))]
mod debug;
mod engine;
#[cfg(feature = "authoring")]
mod export;
#[cfg(feature = "files")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod files;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod frontend;
#[cfg(test)]
mod fuzzing;
mod game;
#[cfg(feature = "authoring")]
mod generate;
#[cfg(feature = "authoring")]
mod ide;
mod journey;
mod keyboard;
#[cfg(feature = "authoring")]
mod levels;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod lsp;
mod play;
mod random;
mod render;
mod solve;
mod sound;
mod source;
mod stored;
#[cfg(feature = "authoring")]
#[cfg_attr(not(feature = "studio"), allow(dead_code, unused_imports, reason = "only the studio's module calls it"))]
mod studio;
mod syntax;
#[cfg(any(feature = "authoring", test))]
mod tools;
#[cfg(feature = "page")]
mod web;
#[cfg(feature = "authoring")]
mod workshop;

pub use api::*;
