//! A level's clock, which a restart sets back to zero and an undo of that restart does not leave there.

use std::time::Duration;

use crate::engine::Engine;

/// An interval from a script, which may be any number at all.
pub(crate) fn seconds(interval: f64) -> Duration {
    const DAY: f64 = 86_400.0;
    Duration::try_from_secs_f64(interval.min(DAY)).unwrap_or_default()
}

/// The time between ticks as it now stands, if there are any. Where rules can stop them, 0 does.
pub(crate) fn tick_interval(engine: &Engine) -> Option<Duration> {
    let can_stop = engine.game().prelude.changes_settings;
    engine.settings().realtime_interval.filter(|&interval| interval > 0.0 || !can_stop).map(seconds)
}

#[derive(Clone, Default)]
pub(crate) struct LevelClock {
    pub(crate) elapsed: Duration,
    /// What restarts at a checkpoint have taken off it. That is time which the board has cost all the same.
    pub(crate) carried: Duration,
    /// Each time that it was zeroed: after how many moves of the log, and its total in milliseconds.
    pub(crate) resets: Vec<(usize, u64)>,
}

impl LevelClock {
    pub(crate) fn total(&self) -> Duration {
        self.elapsed.saturating_add(self.carried)
    }

    pub(crate) fn reset(&mut self, moves: usize, is_at_checkpoint: bool) {
        self.resets.push((moves, self.total().as_millis() as u64));
        (self.elapsed, self.carried) = (Duration::ZERO, if is_at_checkpoint { self.total() } else { Duration::ZERO });
    }

    /// Goes back to a position that was last played after so many moves, and to the time that it had used.
    pub(crate) fn return_to(&mut self, moves: usize) {
        let used = self.resets.iter().find(|&&(at, _)| at > moves).map_or(0, |&(_, millis)| millis);
        self.elapsed = self.elapsed.saturating_add(Duration::from_millis(used).saturating_sub(self.total()));
    }
}
