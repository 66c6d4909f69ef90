//! The last stage, which gives PuzzleScript its muffled tone.

use std::f64::consts::TAU;
use std::iter::repeat_n;

/// Samples to the second.
pub(crate) const RATE: u32 = 22_050;

/// The reference keeps one value for this many of the synthesiser's steps.
const STEPS_TO_A_VALUE: usize = 8;
const SAMPLES_TO_A_VALUE: usize = 4;
/// Long before this, every sample is clipped.
const LOUDEST: f64 = 1000.0;
const CUTOFF_HERTZ: f64 = 1600.0;
const RESONANCE_DECIBELS: f64 = 1.0;

/// The usual `volume` is 10.
pub(super) fn finish(steps: Vec<f64>, volume: f64) -> Vec<i16> {
    let gain = (volume.min(LOUDEST) / 40.0).exp_m1() / STEPS_TO_A_VALUE as f64;
    let mut filters = [LowPass::new(); 3];
    steps
        .chunks(STEPS_TO_A_VALUE)
        .flat_map(|block| repeat_n(gain * block.iter().sum::<f64>(), SAMPLES_TO_A_VALUE))
        .map(|value| filters.iter_mut().fold(value, |value, filter| filter.pass(value)))
        .map(|value| (value.clamp(-1.0, 1.0) * f64::from(i16::MAX)).round() as i16)
        .collect()
}

/// The biquad filter of Web Audio.
#[derive(Clone, Copy)]
struct LowPass {
    cosine: f64,
    alpha: f64,
    /// The latest first.
    inputs: [f64; 2],
    outputs: [f64; 2],
}

impl LowPass {
    fn new() -> Self {
        let (sine, cosine) = (TAU * CUTOFF_HERTZ / f64::from(RATE)).sin_cos();
        let alpha = sine / (2.0 * 10f64.powf(RESONANCE_DECIBELS / 20.0));
        Self { cosine, alpha, inputs: [0.0; 2], outputs: [0.0; 2] }
    }

    fn pass(&mut self, input: f64) -> f64 {
        let Self { cosine, alpha, inputs, outputs } = *self;
        let forward = 0.5 * (1.0 - cosine) * (input + 2.0 * inputs[0] + inputs[1]);
        let output = (forward + 2.0 * cosine * outputs[0] - (1.0 - alpha) * outputs[1]) / (1.0 + alpha);
        self.inputs = [input, inputs[0]];
        self.outputs = [output, outputs[0]];
        output
    }
}
