//! One attempt at a level: its engine, its history, and the log that rebuilds both. It touches no storage or screen.

mod attempt;
pub(crate) mod checkpoint;
mod clock;
mod ghost;
pub(crate) mod level_key;
mod line;
mod motion;
mod playback;
mod rating;
pub(crate) mod snapshot;
mod tree;
mod watch;

pub(crate) use attempt::{Beginning, LONGEST_IMPLIED_CHAIN, News, Session, Turn};
pub(crate) use clock::{LevelClock, seconds};
pub(crate) use ghost::Ghost;
pub(crate) use line::winning_line;
pub(crate) use motion::{FRAME, Motion, Movements};
pub(crate) use playback::{Misfit, Playback, check_replay, misfit};
pub(crate) use rating::{MOST_STARS, Rating, Tally, is_rated_by_author};
pub(crate) use watch::{Change, Watch};
