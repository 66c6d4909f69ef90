//! Saves, settings and replays.

mod backup;
mod replay;
mod save;
mod save_v1;
mod settings;
mod steps;
#[cfg(test)]
mod tests;
#[cfg(feature = "toml")]
mod toml_settings;
mod versioned;

pub(crate) use backup::Backup;
pub(crate) use replay::Replay;
pub(crate) use save::{Attempt, Best, Carried, Drawing, Entered, Link, Par, Place, Record, Save, Snapshot};
pub(crate) use save_v1::parse_save;
pub(crate) use settings::{Json, Settings, Syntax};
pub(crate) use steps::{Step, Steps};
#[cfg(feature = "toml")]
pub(crate) use toml_settings::Toml;
pub(crate) use versioned::Unreadable;
