//! `pzl sound`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use clap::builder::PossibleValue;

use super::{Failure, Outcome, output};
use crate::export::wav;
use crate::frontend::audio::Speaker;
use crate::sound::{self, Family};

const EXAMPLES: &str = "\
Examples:
  pzl sound 36772507                  play a seed
  pzl sound 36772507 -o push.wav      write it to a file
  pzl sound --random jump             hear five jumps, and see their seeds
  pzl sound --random hit -n 20 --mute list twenty seeds";

/// The silence between two sounds on offer.
const PAUSE: Duration = Duration::from_millis(600);

/// Play the sound of a seed, write it as WAV, or find new seeds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "pzl sound <SEED> [-o FILE]\n       pzl sound --random <FAMILY> [-n N] [--mute]")]
pub(super) struct Args {
    /// A seed, as in a game's SOUNDS section
    #[arg(value_parser = parse_digits, required_unless_present = "random")]
    seed: Option<String>,
    /// Write a WAV file (mono, 22,050 Hz, 16 bits) instead of playing; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Offer new seeds of one family: print each, and play it
    #[arg(long, value_name = "FAMILY", ignore_case = true, conflicts_with_all = ["seed", "output"])]
    random: Option<Family>,
    /// How many seeds to offer
    #[arg(short = 'n', long, value_name = "N", default_value_t = 5, conflicts_with = "seed")]
    count: u16,
    /// Print the seeds without playing them
    #[arg(long, conflicts_with = "seed")]
    mute: bool,
}

impl clap::ValueEnum for Family {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

fn parse_digits(seed: &str) -> Result<String, &'static str> {
    let (digits, volume) = seed.split_once(':').unwrap_or((seed, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = is_digits(digits) && is_digits(&volume.replace('.', ""));
    is_number
        .then(|| seed.to_owned())
        .ok_or("a sound's seed is a whole number, such as 36772507, and may have a volume: 36772507:5")
}

pub(super) fn run(args: Args) -> Outcome {
    let seed = args.seed.unwrap_or_default();
    match (args.random, args.output) {
        (Some(family), _) => offer(family, args.count, args.mute),
        (None, Some(path)) => write(&seed, &path),
        (None, None) => play(&seed),
    }
}

fn write(seed: &str, path: &Path) -> Outcome {
    let bytes = wav::encode(&sound::samples(seed), sound::RATE).map_err(Failure::job)?;
    output::write_file(path, &bytes, &[])
}

fn play(seed: &str) -> Outcome {
    let speaker = Speaker::open()
        .map_err(|reason| Failure::job(format!("{reason}. `-o FILE.wav` writes the sound to a file")))?;
    speaker.play(seed, 1.0);
    speaker.finish();
    Ok(())
}

fn offer(family: Family, count: u16, mute: bool) -> Outcome {
    let open =
        || Speaker::open().inspect_err(|reason| output::note(format_args!("{reason}; listing the seeds only"))).ok();
    let speaker = if mute { None } else { open() };
    let mut random = fastrand::Rng::with_seed(RandomState::new().hash_one(()));
    for _ in 0..count {
        let seed = family.random_seed(&mut random).to_string();
        output::print(format_args!("{seed}\n"))?;
        if let Some(speaker) = &speaker {
            speaker.play(&seed, 1.0);
            thread::sleep(Duration::from_secs(sound::samples(&seed).len() as u64) / sound::RATE + PAUSE);
        }
    }
    if let Some(speaker) = speaker {
        speaker.finish();
    }
    Ok(())
}
