//! From a seed to samples: the seed yields parameters, they drive a synthesiser, and a filter softens the result.

mod bird;
mod family;
mod muffle;
mod params;
mod synth;

pub(crate) use family::Family;
use params::{Draws, Params};

/// Samples to the second.
pub(crate) const RATE: u32 = 22_050;

/// The sound of a seed, which is a run of digits.
pub(crate) fn samples(seed: &str) -> Vec<i16> {
    let (params, draws) = read_seed(seed);
    muffle::finish(synth::synthesise(&params, draws))
}

/// The seed's parameters, and the generator that drew them, which goes on to make the noise.
fn read_seed(seed: &str) -> (Params, Draws) {
    // The reference holds a seed as a float, so a long one loses its last digits.
    let number: f64 = seed.parse().unwrap_or_default();
    let wrapped = ((number / 100.0).trunc() % 4_294_967_296.0) as u32 as i32;
    let mut draws = Draws::new(&wrapped.to_string());
    (Family::ALL[(number % 10.0) as usize].draw(&mut draws), draws)
}

#[cfg(test)]
mod tests {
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
    fn the_tens_digit_and_leading_zeros_change_nothing() {
        assert_eq!(samples("36772507"), samples("0036772597"));
        assert_ne!(samples("36772507"), samples("36772607"));
    }

    #[test]
    fn every_family_can_be_heard() {
        for family in Family::ALL {
            let sound = samples(&family.seed(4321).to_string());
            assert!(sound.iter().any(|sample| sample.abs() > 100), "{} is silent", family.name());
        }
    }

    #[test]
    fn a_seed_beyond_the_largest_float_sounds_like_zero() {
        assert_eq!(samples(&"9".repeat(400)), samples("0"));
    }
}
