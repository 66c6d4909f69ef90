//! The progress bar of a long job.

use indicatif::{ProgressBar, ProgressStyle};

use super::output::printable;

const STEPS: u64 = 1000;

/// A bar on standard error, if that is a terminal. It erases itself.
pub(super) struct Bar(ProgressBar);

impl Bar {
    pub(super) fn new(prefix: String, visible: bool) -> Self {
        if !visible {
            return Self(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template("{prefix} [{bar:24}] {elapsed}  {msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        Self(ProgressBar::new(STEPS).with_style(style).with_prefix(printable(&prefix).into_owned()))
    }

    /// `share` is how much of the job is done, from 0 to 1.
    pub(super) fn show(&self, share: f64, message: impl FnOnce() -> String) {
        if !self.0.is_hidden() {
            self.0.set_position((share * STEPS as f64) as u64);
            self.0.set_message(printable(&message()).into_owned());
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
