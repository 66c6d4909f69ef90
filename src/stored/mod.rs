//! Saves, settings and replays.

mod replay;
mod save;
mod settings;
mod steps;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use replay::Replay;
pub(crate) use save::{Attempt, Best, Checkpoint, Par, Place, Record, Save};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub(crate) use settings::Settings;
pub(crate) use steps::{Step, Steps};

/// Why a stored file cannot be used. It reads as the end of a sentence about the file.
#[derive(Debug, PartialEq)]
pub(crate) enum Unreadable {
    Damaged(String),
    Newer,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(cause) => write!(out, "is damaged ({cause})"),
            Self::Newer => write!(out, "comes from a newer pzl"),
        }
    }
}

/// A JSON file that opens with its format's name and version.
trait Versioned: Serialize + DeserializeOwned {
    const FORMAT: &str;
    const VERSION: u64;
}

fn read<T: Versioned>(bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Header {
        format: Option<String>,
        version: u64,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
    let header: Header = serde_json::from_slice(bytes).map_err(damaged)?;
    if header.format.is_some_and(|format| format != T::FORMAT) {
        return Err(Unreadable::Damaged(format!("its `format` is not `{}`", T::FORMAT)));
    }
    if header.version > T::VERSION {
        return Err(Unreadable::Newer);
    }
    serde_json::from_slice(bytes).map_err(damaged)
}

fn write<T: Versioned>(body: &T) -> Vec<u8> {
    #[derive(Serialize)]
    struct File<'a, T> {
        format: &'a str,
        version: u64,
        #[serde(flatten)]
        body: &'a T,
    }
    let file = File { format: T::FORMAT, version: T::VERSION, body };
    let mut bytes = serde_json::to_vec_pretty(&file).expect("every key is a string");
    bytes.push(b'\n');
    bytes
}
