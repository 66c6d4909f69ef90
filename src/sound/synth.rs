//! The synthesiser, of the sfxr family. Time runs in steps, 44,100 to the second.

use std::f64::consts::TAU;

use super::params::{Draws, Params, Wave};

/// Passes through the signal path in each step.
const SUBSTEPS: usize = 8;
const LONGEST_LAG: usize = 1023;

/// The mean output of each step.
pub(super) fn synthesise(params: &Params, draws: Draws) -> Vec<f64> {
    let mut controls = Controls::new(params);
    let mut path = SignalPath::new(params, draws);
    let step = |(time, volume): (usize, f64)| {
        let setting = controls.advance(time);
        volume * (0..SUBSTEPS).map(|_| path.substep(&setting)).sum::<f64>() / SUBSTEPS as f64
    };
    envelope(params).enumerate().map(step).collect()
}

/// The volume of each step. Nothing else ends a sound.
fn envelope(params: &Params) -> impl Iterator<Item = f64> {
    let stage = |length: f64| {
        let steps = (length * length * 100_000.0) as u32;
        (1..=steps).map(move |step| f64::from(step) / f64::from(steps))
    };
    stage(params.attack)
        .chain(stage(params.sustain).map(|done| 1.0 + 2.0 * params.punch * (1.0 - done)))
        .chain(stage(params.decay).map(|done| 1.0 - done))
}

fn steps_until(speed: f64) -> usize {
    (20_000.0 * (1.0 - speed).powi(2) + 32.0) as usize
}

fn period_of(freq: f64) -> f64 {
    100.0 / (freq * freq + 0.001)
}

fn signed_square(x: f64) -> f64 {
    x * x.abs()
}

/// The controls that a repeat puts back.
struct Pitch {
    glide: f64,
    period: f64,
    pulse_width: f64,
    leap_armed: bool,
}

impl Pitch {
    fn new(params: &Params) -> Self {
        Self {
            glide: 1.0 - 0.01 * params.slide.powi(3),
            period: period_of(params.freq),
            pulse_width: 0.5 - 0.5 * params.duty,
            leap_armed: true,
        }
    }
}

struct Controls<'a> {
    params: &'a Params,
    pitch: Pitch,
    lag: f64,
    leak: f64,
}

/// What the controls say for one step. Times are in substeps.
struct Setting {
    period: usize,
    pulse_width: f64,
    lag: usize,
    leak: f64,
}

impl<'a> Controls<'a> {
    fn new(params: &'a Params) -> Self {
        let (lag, leak) = (1020.0 * signed_square(params.delay), 0.1 * params.high.powi(2));
        Self { params, pitch: Pitch::new(params), lag, leak }
    }

    fn advance(&mut self, time: usize) -> Setting {
        let Self { params, pitch, .. } = self;
        if params.repeat != 0.0 && (time + 1).is_multiple_of(steps_until(params.repeat)) {
            *pitch = Pitch::new(params);
        }
        if pitch.leap_armed && time >= steps_until(params.leap_speed) {
            pitch.leap_armed = false;
            pitch.period *= 1.0 + if params.leap < 0.0 { 10.0 } else { -0.9 } * params.leap.powi(2);
        }
        pitch.glide -= 0.000001 * params.accel.powi(3);
        pitch.period = (pitch.period * pitch.glide).min(period_of(params.min_freq));
        pitch.pulse_width = (pitch.pulse_width - 0.00005 * params.duty_sweep).clamp(0.0, 0.5);
        self.lag += signed_square(params.delay_sweep);
        self.leak = (self.leak * (1.0 + 0.0003 * params.high_sweep)).clamp(0.00001, 0.1);

        let mut period = pitch.period;
        if params.vib_depth > 0.0 {
            period *= 1.0 + 0.5 * params.vib_depth * (0.01 * params.vib_speed.powi(2) * (time + 1) as f64).sin();
        }
        Setting {
            period: (period as usize).max(8),
            pulse_width: pitch.pulse_width,
            lag: (self.lag.floor().abs() as usize).min(LONGEST_LAG),
            leak: self.leak,
        }
    }
}

/// Oscillator, low-pass, high-pass and phaser, in series.
struct SignalPath<'a> {
    params: &'a Params,
    oscillator: Oscillator,
    cutoff: f64,
    damping: f64,
    velocity: f64,
    low_passed: f64,
    high_passed: f64,
    /// A ring of the latest high-passed values.
    past: [f64; LONGEST_LAG + 1],
    now: usize,
}

impl<'a> SignalPath<'a> {
    fn new(params: &'a Params, draws: Draws) -> Self {
        let cutoff = 0.1 * params.low.powi(3);
        Self {
            params,
            oscillator: Oscillator::new(params.wave, draws),
            cutoff,
            damping: (5.0 * (0.01 + cutoff) / (1.0 + 20.0 * params.resonance.powi(2))).min(0.8),
            velocity: 0.0,
            low_passed: 0.0,
            high_passed: 0.0,
            past: [0.0; _],
            now: 0,
        }
    }

    fn substep(&mut self, setting: &Setting) -> f64 {
        let raw = self.oscillator.advance(setting);
        let before = self.low_passed;
        if self.params.low == 1.0 {
            self.low_passed = raw;
        } else {
            self.cutoff = (self.cutoff * (1.0 + 0.0001 * self.params.low_sweep)).clamp(0.0, 0.1);
            self.velocity = (self.velocity + self.cutoff * (raw - before)) * (1.0 - self.damping);
            self.low_passed += self.velocity;
        }
        self.high_passed = (self.high_passed + (self.low_passed - before)) * (1.0 - setting.leak);
        let ring = self.past.len();
        self.now = (self.now + 1) % ring;
        self.past[self.now] = self.high_passed;
        self.high_passed + self.past[(self.now + ring - setting.lag) % ring]
    }
}

struct Oscillator {
    wave: Wave,
    position: usize,
    noise: [f64; 32],
    draws: Draws,
}

impl Oscillator {
    fn new(wave: Wave, mut draws: Draws) -> Self {
        Self { wave, position: 0, noise: std::array::from_fn(|_| draws.noise()), draws }
    }

    fn advance(&mut self, setting: &Setting) -> f64 {
        self.position += 1;
        if self.position >= setting.period {
            self.position %= setting.period;
            if self.wave == Wave::Noise {
                self.noise.fill_with(|| self.draws.noise());
            }
        }
        let phase = self.position as f64 / setting.period as f64;
        match self.wave {
            Wave::Square if phase < setting.pulse_width => 0.5,
            Wave::Square => -0.5,
            Wave::Sawtooth => 1.0 - 2.0 * phase,
            Wave::Sine => (TAU * phase).sin(),
            Wave::Noise => self.noise[self.noise.len() * self.position / setting.period],
            Wave::Triangle => (1.0 - 2.0 * phase).abs() - 1.0,
            Wave::Breaker => (1.0 - 2.0 * phase * phase).abs() - 1.0,
        }
    }
}
