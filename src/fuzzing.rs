//! Drives every fuzz test: a fixed number of seeded rounds, or as many as fit in `PZL_FUZZ_SECONDS`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use fastrand::Rng;

/// The seed of each round, from `PZL_FUZZ_SEED` on: at least `rounds` of them, and more while `PZL_FUZZ_SECONDS` last.
pub(crate) fn seeds(rounds: u64) -> impl Iterator<Item = u64> {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect("a whole number"));
    let (first, seconds) = (setting("PZL_FUZZ_SEED").unwrap_or(1), setting("PZL_FUZZ_SECONDS").unwrap_or(0));
    let start = Instant::now();
    (0..).take_while(move |&done| done < rounds || start.elapsed().as_secs() < seconds).map(move |done| first + done)
}

/// Runs `round` for each of the `seeds`. A failure says how to repeat it.
pub(crate) fn fuzz(rounds: u64, mut round: impl FnMut(&mut Rng)) {
    for seed in seeds(rounds) {
        let outcome = catch_unwind(AssertUnwindSafe(|| round(&mut Rng::with_seed(seed))));
        assert!(outcome.is_ok(), "PZL_FUZZ_SEED={seed} repeats this failure");
    }
}
