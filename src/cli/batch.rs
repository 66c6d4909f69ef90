//! What the long-running commands share: many games, threads, budgets, a progress bar and Ctrl-C.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::load::{self, Loaded};
use super::{Failure, Outcome, output};

/// The `--threads` and `--memory` options.
#[derive(clap::Args)]
pub(super) struct Machine {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most memory for states: megabytes, or a size such as 512K, 800M or 4G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    pub(super) memory: usize,
}

impl Machine {
    pub(super) fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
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

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only sets `interrupted`, so that the command can say what it knows. A second ends the process.
pub(super) fn catch_interrupts() {
    const KILLED_BY_INTERRUPT: i32 = 130;
    // Without the handler Ctrl-C still ends the process, which is all that is lost.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(KILLED_BY_INTERRUPT);
        }
    });
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Runs `job` on each game in turn, until Ctrl-C. A game that fails is reported, with `json` also as a line on standard
/// output, and the rest go on. Fails at the end if any did.
pub(super) fn for_each_game(paths: &[PathBuf], json: bool, mut job: impl FnMut(&Loaded) -> Outcome) -> Outcome {
    catch_interrupts();
    let mut outcome = Ok(());
    for path in paths.iter().take_while(|_| !interrupted()) {
        let Err(failure) = load::game(path).and_then(|loaded| job(&loaded)) else { continue };
        if failure.status() == 0 || failure.status() == 2 && paths.len() == 1 {
            return Err(failure);
        }
        if json {
            #[derive(Serialize)]
            struct Failed<'m> {
                error: &'m str,
            }
            print_line(path, &Failed { error: failure.message().unwrap_or("the game cannot be played") })?;
        }
        let name = path.display().to_string();
        match failure.message() {
            Some(message) if message.contains(&name) => output::note(format_args!("error: {message}")),
            Some(message) => output::note(format_args!("error: {name}: {message}")),
            None => {}
        }
        outcome = Err(Failure::reported());
    }
    if interrupted() { Err(Failure::job("interrupted")) } else { outcome }
}

/// Prints one line of JSON: the game's path, then `fields`.
pub(super) fn print_line(game: &Path, fields: &impl Serialize) -> Outcome {
    #[derive(Serialize)]
    struct Line<'l, T> {
        game: &'l str,
        #[serde(flatten)]
        fields: &'l T,
    }
    let line = serde_json::to_string(&Line { game: &game.to_string_lossy(), fields }).map_err(Failure::job)?;
    output::print(format_args!("{line}\n"))
}

/// Why a job did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stopped {
    OutOfTime,
    Interrupted,
}

/// Calls `slice` with a number of turns until it gives a result, `timeout` has passed or Ctrl-C is pressed.
/// Slices start short, so that threads keep in step on a quick search, and grow to a fiftieth of a second.
pub(super) fn in_slices<T>(timeout: Duration, mut slice: impl FnMut(u64) -> Option<T>) -> Result<T, Stopped> {
    const SHORTEST: Duration = Duration::from_millis(1);
    const LONGEST: Duration = Duration::from_millis(20);
    let start = Instant::now();
    let mut turns = 4;
    loop {
        let before = start.elapsed();
        if let Some(result) = slice(turns) {
            return Ok(result);
        }
        let after = start.elapsed();
        if interrupted() {
            return Err(Stopped::Interrupted);
        }
        let Some(left) = timeout.checked_sub(after) else { return Err(Stopped::OutOfTime) };
        let wanted = (after / 64).min(left).clamp(SHORTEST, LONGEST);
        turns = (turns as f64 * wanted.div_duration_f64(after - before).clamp(0.5, 2.0)).ceil() as u64;
    }
}

/// A bar on standard error, if that is a terminal and `visible`. Its position is in thousandths. It erases itself.
pub(super) fn progress_bar(prefix: String, visible: bool) -> ProgressBar {
    if !visible {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {elapsed}  {msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(1000).with_style(style).with_prefix(prefix)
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
