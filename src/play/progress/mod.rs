//! What outlasts a run: saves, replays and settings. Only this part of the player touches the storage.
//!
//! A save belongs to one title, author and location, and no other game ever writes it. A game that has moved takes a
//! copy. Whatever does not fit today's script stays in the save, for the day when it fits again.

mod edits;
mod identity;
mod merge;
pub(crate) mod preferences;
mod replays;
mod saves;
mod storage;
mod tracker;

pub(crate) use edits::successors;
pub(crate) use saves::{recent, totals};
pub(crate) use storage::{FileInfo, Memory, Storage};
pub(crate) use tracker::{Progress, best_replays};
