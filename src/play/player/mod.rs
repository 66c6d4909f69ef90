//! Drives the other parts, and is all that a front end or a wrapping layer sees of them.

mod inspect;
mod machine;
mod notices;

pub(crate) use machine::Player;
