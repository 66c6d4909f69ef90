//! JSON files that open with their format and version.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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
pub(super) trait Versioned: Serialize + DeserializeOwned {
    const FORMAT: &str;
    const VERSION: u64;
}

/// The version of a file, unless it is of another format or too new.
pub(super) fn version<T: Versioned>(bytes: &[u8]) -> Result<u64, Unreadable> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Header {
        format: Option<String>,
        version: u64,
    }
    let header: Header = json(bytes)?;
    if header.format.is_some_and(|format| format != T::FORMAT) {
        return Err(Unreadable::Damaged(format!("its `format` is not `{}`", T::FORMAT)));
    }
    if header.version > T::VERSION { Err(Unreadable::Newer) } else { Ok(header.version) }
}

pub(super) fn json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(bytes).map_err(|error| Unreadable::Damaged(error.to_string()))
}

pub(super) fn read<T: Versioned>(bytes: &[u8]) -> Result<T, Unreadable> {
    version::<T>(bytes).and_then(|_| json(bytes))
}

pub(super) fn write<T: Versioned>(body: &T) -> Vec<u8> {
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
