//! `pzl sound`, and the sound device.
#![cfg(feature = "cli")]

use assert_cmd::Command;

fn sound(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pzl"));
    command.arg("sound").args(args);
    command
}

fn wav_of(seed: &str) -> Vec<u8> {
    sound(&[seed, "-o", "-"]).assert().success().get_output().stdout.clone()
}

#[test]
fn writes_mono_pcm() {
    let wav = wav_of("26");
    let mut reader = hound::WavReader::new(&wav[..]).unwrap();
    let spec = reader.spec();
    assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample, reader.len()), (1, 22_050, 16, 1824));
    assert!(reader.samples::<i16>().any(|sample| sample.unwrap() > 1000));
}

#[test]
fn offers_seeds_of_one_family() {
    let offered = sound(&["--random", "jump", "-n", "7", "--mute"]).assert().success().stderr("");
    let seeds = String::from_utf8_lossy(&offered.get_output().stdout).into_owned();
    assert_eq!(seeds.lines().filter(|seed| seed.parse::<u64>().unwrap() % 10 == 5).count(), 7, "{seeds}");
}

#[test]
fn refuses_a_bad_seed_or_kind() {
    for (args, words) in [(&["12ab"][..], "whole number"), (&["--random", "moo"], "explosion"), (&[], "SEED")] {
        let refused = sound(args).assert().code(2);
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains(words), "{refused}");
    }
}

#[cfg(all(feature = "window", target_os = "linux"))]
mod alsa {
    use std::fs;
    use std::process::Output;

    use super::*;

    /// Runs `pzl sound` with `config` as ALSA's whole configuration. Gives `None` if ALSA is not installed.
    fn with_config(config: &str, args: &[&str]) -> Option<Output> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, config).unwrap();
        let output = sound(args).env("ALSA_CONFIG_PATH", file.path()).output().unwrap();
        if String::from_utf8_lossy(&output.stderr).contains("libasound.so.2 is missing") {
            assert!(std::env::var_os("PZL_REQUIRE_TOOLS").is_none(), "libasound2 is not installed");
            eprintln!("skipped: libasound2 is not installed");
            return None;
        }
        Some(output)
    }

    #[test]
    fn the_device_gets_exactly_the_samples_of_the_file() {
        let capture = tempfile::NamedTempFile::new().unwrap();
        let config =
            format!("pcm.default {{ type file slave.pcm {{ type null }} file {:?} format raw }}", capture.path());
        let Some(output) = with_config(&config, &["9675109"]) else { return };
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let (wav, played) = (wav_of("9675109"), fs::read(&capture).unwrap());
        let (sound, after) = played.split_at(2 * 14072);
        assert!(wav.ends_with(sound));
        assert!(after.iter().all(|&byte| byte == 0));
    }

    #[test]
    fn no_device_is_said_once_without_alsas_own_complaints() {
        let Some(output) = with_config("", &["--random", "bird"]) else { return };
        assert_eq!(String::from_utf8_lossy(&output.stderr), "no sound device; listing the seeds only\n");
        assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 5);
    }
}
