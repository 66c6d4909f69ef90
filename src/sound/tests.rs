use super::params::Wave;
use super::*;

#[test]
fn seeds_give_the_references_parameters_and_lengths() {
    for (seed, wave, figures, length) in [
        ("36772507", Wave::Noise, "0.296244 0.069212 0.013274", 328),
        ("26", Wave::Square, "0.371904 0.181123 0.060511", 1824),
        ("4206966613708", Wave::Square, "0.359186 0.130680 0.815896", 34160),
        ("9675109", Wave::Square, "1.402344 0.355722 0.042522", 14072),
    ] {
        let (params, _) = read_seed(seed);
        assert_eq!(params.wave, wave, "seed {seed}");
        assert_eq!(format!("{:.6} {:.6} {:.6}", params.freq, params.sustain, params.decay), figures);
        assert_eq!(samples(seed).len(), length, "seed {seed}");
    }
}

#[test]
fn every_family_can_be_heard() {
    for family in Family::ALL {
        let sound = samples(&family.seed(4321).to_string());
        assert!(sound.iter().any(|sample| sample.abs() > 100), "{} is silent", family.name());
    }
}

#[test]
fn a_volume_scales_a_sound() {
    let peak = |seed| f64::from(samples(seed).into_iter().max().unwrap());
    assert!((peak("36772507:5") / peak("36772507") - 0.125f64.exp_m1() / 0.25f64.exp_m1()).abs() < 0.001);
    assert!(["36772507:0", "36772507:10.0.1", "36772507:."].iter().all(|seed| samples(seed) == samples("36772507")));
}
