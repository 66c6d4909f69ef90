//! What the page and the module say to each other. `web/page/engine.mjs` has the same types.

use serde::{Deserialize, Serialize};

use super::input::{Canvas, Input};
use super::touch::Touch;
use super::trace::{Case, Step};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Request {
    /// Files in the browser's storage, each with its text, or with none if it has gone.
    Stored(Vec<(String, Option<String>)>),
    /// `date` is in milliseconds since 1970.
    Start {
        script: String,
        #[serde(flatten)]
        canvas: Canvas,
        date: u64,
    },
    Input(Input),
    Touch(Touch),
    Advance,
    Draw,
    /// The sound of a seed.
    Samples(String),
    Trace(Case),
}

/// `at` is an address in the module's memory, good until the next request.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Reply {
    /// `wake` is the time on the clock at which to send `Advance`.
    Settled {
        actions: Vec<Action>,
        redraw: bool,
        wake: Option<f64>,
    },
    /// Red, green, blue and alpha bytes.
    Frame {
        width: usize,
        height: usize,
        at: usize,
    },
    /// Signed, of 16 bits.
    Samples {
        rate: u32,
        length: usize,
        at: usize,
    },
    Trace(Vec<Step>),
    Error(String),
}

/// What only the page can do.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Action {
    Store { name: String, text: String },
    Rename { from: String, to: String },
    Sound { seed: String, volume: f32 },
    Fullscreen { on: bool },
    Screenshot,
    Warn { text: String },
}
