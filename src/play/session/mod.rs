//! One attempt at a level: its engine, its history, and the log that rebuilds both. It touches no storage or screen.

mod animator;
mod attempt;

mod clock;
#[cfg(feature = "authoring")]
mod film;
mod ghost;

mod line;
mod motion;
mod movements;
mod playback;
mod rating;
pub(crate) mod snapshot;
mod tree;
mod watch;

pub(crate) use animator::{Animator, FRAME};
pub(crate) use attempt::{Beginning, LONGEST_IMPLIED_CHAIN, News, Session, Turn};
pub(crate) use clock::{LevelClock, seconds, tick_interval};
#[cfg(feature = "authoring")]
pub(crate) use film::Footage;
pub(crate) use ghost::Ghost;
pub(crate) use line::winning_line;
pub(crate) use motion::Style;
pub(crate) use movements::Movements;
pub(crate) use playback::{Misfit, Playback, check_replay, misfit};
pub(crate) use rating::{MOST_STARS, Rating, Tally, is_rated_by_author};
pub(crate) use watch::{Change, Watch};
