//! Many episodes played in step, as the environments of a learning agent.

mod distance;
mod episode;
mod observation;
mod task;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use episode::{Episode, Outcomes, Rules, Saved};
pub(crate) use observation::Shape;
pub(crate) use task::{Task, actions};
pub(crate) use threads::Threads;
