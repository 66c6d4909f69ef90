//! The options that bound a search: time, states, threads and memory.

use std::num::NonZero;
use std::time::Duration;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

#[derive(clap::Args)]
pub(super) struct Machine {
    #[command(flatten)]
    pub(super) threads: Threads,
    /// The most memory for states: megabytes, or a size such as 512K, 800M or 4G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    pub(super) memory: usize,
}

/// What `--timeout` and `--states` allow. A budget in states is meant to be repeatable, so it lifts the default time.
pub(super) fn time_limit(timeout: Option<Duration>, states: Option<u64>, default: Duration) -> Duration {
    timeout.unwrap_or(if states.is_some() { Duration::MAX } else { default })
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let power = match text[digits.len()..].to_ascii_lowercase().as_str() {
        "k" | "kb" | "kib" => 10,
        "" | "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err("the unit must be K, M, G or T"),
    };
    let number = digits.trim().parse::<f64>().ok().filter(|number| *number > 0.0);
    number.map(|number| (number * 2f64.powi(power)) as usize).ok_or("expected a size above 0, such as 800M or 4G")
}

/// For a `--timeout` option. `inf` is no limit.
pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0).ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_megabytes_unless_they_say() {
        let sizes = ["3", "512k", "1.5G", "2 MiB"].map(parse_size);
        assert_eq!(sizes, [Ok(3 << 20), Ok(512 << 10), Ok(3 << 29), Ok(2 << 20)]);
        assert!(["", "0", "-1", "G", "4 gallons", "nan"].map(parse_size).iter().all(Result::is_err));
    }
}
