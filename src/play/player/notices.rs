//! Words that show over any screen for a moment, one lot at a time.

use std::collections::VecDeque;
use std::time::Duration;

const MOST_WAITING: usize = 4;
const TO_NOTICE: Duration = Duration::from_millis(1200);
const TO_READ_A_LETTER: Duration = Duration::from_millis(45);
const MOST_LETTERS: usize = 200;

#[derive(Default)]
pub(super) struct Notices {
    /// Each with whether it must have its time on show, however many others come.
    queue: VecDeque<(String, bool)>,
    shown_at: Duration,
}

impl Notices {
    pub(super) fn post(&mut self, words: String, is_lasting: bool, now: Duration) {
        self.queue.retain(|(waiting, is_lasting)| *is_lasting && *waiting != words);
        self.queue.truncate(MOST_WAITING);
        if self.queue.is_empty() {
            self.shown_at = now;
        }
        self.queue.push_back((words, is_lasting));
    }

    pub(super) fn shown(&self) -> Option<&str> {
        self.queue.front().map(|(words, _)| words.as_str())
    }

    pub(super) fn due(&self) -> Option<Duration> {
        Some(self.shown_at + TO_NOTICE + TO_READ_A_LETTER * self.shown()?.len().min(MOST_LETTERS) as u32)
    }

    /// Returns whether one has gone.
    pub(super) fn expire(&mut self, now: Duration) -> bool {
        let is_due = self.due().is_some_and(|due| due <= now);
        if is_due {
            self.queue.pop_front();
            self.shown_at = now;
        }
        is_due
    }
}
