//! What can ever happen, worked out without playing. The optimiser, the solver, the lints and the player all ask here.
//!
//! Every answer errs towards "can": order, adjacency and timing are ignored. So whatever is ruled out is impossible.

mod bounds;
mod reach;

pub(crate) use bounds::{Bounds, Obstacle, doubled_layers};
pub(crate) use reach::Reach;
