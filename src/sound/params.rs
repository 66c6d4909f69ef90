//! The synthesiser's settings, and the draws that choose them.

use crate::random::Rc4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Wave {
    #[default]
    Square,
    Sawtooth,
    Sine,
    Noise,
    Triangle,
    Breaker,
}

/// The knobs of sfxr. None is ever clamped to a range.
#[derive(Clone, Debug, Default)]
pub(super) struct Params {
    pub(super) wave: Wave,
    pub(super) duty: f64,
    pub(super) duty_sweep: f64,

    pub(super) attack: f64,
    pub(super) sustain: f64,
    pub(super) punch: f64,
    pub(super) decay: f64,

    pub(super) freq: f64,
    pub(super) min_freq: f64,
    pub(super) slide: f64,
    pub(super) accel: f64,
    pub(super) vib_depth: f64,
    pub(super) vib_speed: f64,
    pub(super) leap: f64,
    pub(super) leap_speed: f64,
    pub(super) repeat: f64,

    pub(super) delay: f64,
    pub(super) delay_sweep: f64,

    /// The low-pass cutoff. At exactly 1 the filter is off.
    pub(super) low: f64,
    pub(super) low_sweep: f64,
    pub(super) resonance: f64,
    pub(super) high: f64,
    pub(super) high_sweep: f64,
}

impl Params {
    /// How unlike two sounds are. The wave and the pitch count for the most.
    #[cfg(feature = "authoring")]
    pub(super) fn distance(&self, other: &Self) -> f64 {
        let knobs = |it: &Self| {
            [
                3.0 * it.freq,
                2.0 * it.slide,
                2.0 * it.sustain,
                2.0 * it.decay,
                it.attack,
                it.punch,
                it.duty,
                it.duty_sweep,
                it.min_freq,
                it.accel,
                it.vib_depth,
                it.vib_speed,
                it.leap,
                it.leap_speed,
                it.repeat,
                it.delay,
                it.delay_sweep,
                it.low,
                it.low_sweep,
                it.resonance,
                it.high,
                it.high_sweep,
            ]
        };
        let apart: f64 = knobs(self).iter().zip(knobs(other)).map(|(one, other)| (one - other).powi(2)).sum();
        apart + f64::from(u8::from(self.wave != other.wave))
    }
}

/// A sound's own generator. Each method takes one draw, so the order of calls decides the sound.
pub(super) struct Draws(Rc4);

impl Draws {
    pub(super) fn new(seed: &str) -> Self {
        Self(Rc4::new(seed))
    }

    /// From 0 to 1.
    pub(super) fn unit(&mut self) -> f64 {
        self.0.fraction()
    }

    /// `to` may be below `from`.
    pub(super) fn between(&mut self, from: f64, to: f64) -> f64 {
        from + (to - from) * self.unit()
    }

    /// From −1 to 1.
    pub(super) fn signed(&mut self) -> f64 {
        self.between(-1.0, 1.0)
    }

    pub(super) fn below(&mut self, bound: f64) -> bool {
        self.unit() < bound
    }

    pub(super) fn heads(&mut self) -> bool {
        !self.below(0.5)
    }

    pub(super) fn whole(&mut self, count: usize) -> usize {
        ((self.unit() * count as f64) as usize).min(count - 1)
    }

    pub(super) fn wave(&mut self) -> Wave {
        [Wave::Square, Wave::Sawtooth, Wave::Sine, Wave::Noise, Wave::Triangle, Wave::Breaker][self.whole(6)]
    }

    /// Any wave but noise.
    pub(super) fn tone(&mut self) -> Wave {
        match self.wave() {
            Wave::Noise => Wave::Square,
            wave => wave,
        }
    }

    /// One value of the noise wave. It takes a byte, not a whole draw.
    pub(super) fn noise(&mut self) -> f64 {
        (f64::from(self.0.byte()) + 0.5) / 128.0 - 1.0
    }
}

impl Params {
    pub(super) fn draw_filters(&mut self, draws: &mut Draws) {
        self.resonance = draws.signed();
        self.low = 1.0 - draws.unit().powi(3);
        self.low_sweep = draws.signed().powi(3);
        self.high = draws.unit().powi(5);
        self.high_sweep = draws.signed().powi(5);
        if self.low < 0.1 && self.low_sweep < -0.05 {
            self.low_sweep = -self.low_sweep;
        }
    }

    pub(super) fn draw_phaser(&mut self, draws: &mut Draws) {
        self.delay = draws.between(-0.3, 0.6);
        self.delay_sweep = draws.between(0.0, -0.3);
    }

    pub(super) fn draw_leap(&mut self, draws: &mut Draws) {
        self.leap_speed = draws.between(0.6, 0.9);
        self.leap = draws.between(0.8, -0.8);
    }

    pub(super) fn maybe_vibrato(&mut self, draws: &mut Draws) {
        if draws.heads() {
            self.vib_depth = draws.between(0.0, 0.7);
            self.vib_speed = draws.between(0.0, 0.6);
        }
    }

    pub(super) fn maybe_high_pass(&mut self, draws: &mut Draws) {
        if draws.heads() {
            self.high = draws.between(0.0, 0.3);
        }
    }
}
