//! A fast PuzzleScript player, solver and toolchain.
#![allow(dead_code, unused_imports)]

mod analyze;
mod api;
mod bits;
mod bytecode;
mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compile;
mod debug;
mod engine;
mod formats;
#[cfg(feature = "cli")]
mod frontend;
mod game;
mod generate;
#[cfg(feature = "cli")]
mod lsp;
mod play;
mod render;
mod solve;
mod sound;
mod source;
mod syntax;
mod tools;
#[cfg(any(target_arch = "wasm32", test))]
mod web;
#[cfg(feature = "cli")]
mod workshop;

pub use api::*;
