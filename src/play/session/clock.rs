//! A level's clock, which a restart sets back to zero and an undo of that restart does not leave there.

use std::time::Duration;

/// An interval from a script, which may be any number at all.
pub(crate) fn seconds(interval: f64) -> Duration {
    const DAY: f64 = 86_400.0;
    Duration::try_from_secs_f64(interval.min(DAY)).unwrap_or_default()
}

#[derive(Clone, Default)]
pub(crate) struct LevelClock {
    pub(crate) elapsed: Duration,
    /// Each time that it was zeroed: after how many moves of the log, and the milliseconds that it showed.
    pub(crate) resets: Vec<(usize, u64)>,
}

impl LevelClock {
    pub(crate) fn reset(&mut self, moves: usize) {
        self.resets.push((moves, std::mem::take(&mut self.elapsed).as_millis() as u64));
    }

    /// Goes back to a position that was last played after so many moves, and to the time that it had used.
    pub(crate) fn return_to(&mut self, moves: usize) {
        let next_reset = self.resets.iter().find(|&&(at, _)| at > moves);
        self.elapsed = self.elapsed.max(Duration::from_millis(next_reset.map_or(0, |&(_, millis)| millis)));
    }
}
