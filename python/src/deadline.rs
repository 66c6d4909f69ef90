//! Ends long work when its time is up, or at Ctrl-C.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// To look for signals takes the interpreter's lock, which another thread may have.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);

pub(crate) struct Deadline {
    began: Instant,
    seconds: f64,
    /// When signals were last looked for, or what one has raised.
    signals: Mutex<PyResult<Instant>>,
}

impl Deadline {
    pub(crate) fn new(seconds: Option<f64>) -> PyResult<Self> {
        let (began, seconds) = (Instant::now(), seconds.unwrap_or(f64::INFINITY));
        match seconds >= 0.0 {
            true => Ok(Self { began, seconds, signals: Mutex::new(Ok(began)) }),
            false => Err(PyValueError::new_err(format!("timeout must be 0 or more seconds, or None, not {seconds}"))),
        }
    }

    pub(crate) fn has_passed(&self) -> bool {
        let Ok(mut signals) = self.signals.lock() else { return true };
        if signals.as_ref().is_ok_and(|last| last.elapsed() > BETWEEN_SIGNALS) {
            *signals = Python::attach(|py| py.check_signals()).map(|()| Instant::now());
        }
        signals.is_err() || self.began.elapsed().as_secs_f64() >= self.seconds
    }

    /// Raises what a signal has.
    pub(crate) fn finish(self) -> PyResult<()> {
        self.signals.into_inner().map_or(Ok(()), |signals| signals.map(drop))
    }
}
