//! From a seed to samples: the seed yields parameters, they drive a synthesiser, and a filter softens the result.

mod bird;
mod family;
mod muffle;
mod params;
mod synth;
#[cfg(test)]
mod tests;

pub(crate) use family::Family;
pub(crate) use muffle::RATE;
use params::{Draws, Params};

/// The sound of a seed, which is a run of digits, and perhaps `:` and a volume.
pub(crate) fn samples(seed: &str) -> Vec<i16> {
    let (digits, volume) = seed.split_once(':').unwrap_or((seed, ""));
    // A second point ends the number.
    let volume = volume.match_indices('.').nth(1).map_or(volume, |(end, _)| &volume[..end]);
    let (params, draws) = read_seed(digits);
    muffle::finish(
        synth::synthesise(&params, draws),
        volume.parse().ok().filter(|&volume| volume > 0.0).unwrap_or(10.0),
    )
}

/// Of `candidates`, the seeds whose sounds are nearest to that of `seed`, from the nearest.
#[cfg(feature = "authoring")]
pub(crate) fn nearest(seed: &str, candidates: impl Iterator<Item = u64>, count: usize) -> Vec<u64> {
    let original = read_seed(seed.split(':').next().unwrap_or(seed)).0;
    let mut all: Vec<_> =
        candidates.map(|other| (original.distance(&read_seed(&other.to_string()).0), other)).collect();
    all.sort_by(|one, other| one.0.total_cmp(&other.0));
    all.dedup_by_key(|(distance, _)| *distance);
    all.into_iter().filter(|&(distance, _)| distance > 0.0).map(|(_, seed)| seed).take(count).collect()
}

/// The seed's parameters, and the generator that drew them, which goes on to make the noise.
fn read_seed(seed: &str) -> (Params, Draws) {
    // The reference holds a seed as a float, so a long one loses its last digits.
    let number: f64 = seed.parse().unwrap_or_default();
    let wrapped = ((number / 100.0).trunc() % 4_294_967_296.0) as u32 as i32;
    let mut draws = Draws::new(&wrapped.to_string());
    (Family::ALL[(number % 10.0) as usize].draw(&mut draws), draws)
}
