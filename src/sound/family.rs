//! The ten families of sound. Draws that set nothing are kept, since the reference makes them.

use super::bird::bird;
use super::params::{Draws, Params, Wave};

/// What a seed's last digit chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Pickup,
    Laser,
    Explosion,
    PowerUp,
    Hit,
    Jump,
    Blip,
    Push,
    Random,
    Bird,
}

impl Family {
    /// By last digit.
    pub(crate) const ALL: [Self; 10] = [
        Self::Pickup,
        Self::Laser,
        Self::Explosion,
        Self::PowerUp,
        Self::Hit,
        Self::Jump,
        Self::Blip,
        Self::Push,
        Self::Random,
        Self::Bird,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["pickup", "laser", "explosion", "powerup", "hit", "jump", "blip", "push", "random", "bird"][self as usize]
    }

    pub(crate) fn random_seed(self, random: &mut fastrand::Rng) -> u64 {
        self.seed(random.u32(100_000..1_000_000))
    }

    /// The seed of one of the family's sounds.
    pub(crate) fn seed(self, variation: u32) -> u64 {
        u64::from(variation) * 100 + self as u64
    }

    pub(super) fn draw(self, draws: &mut Draws) -> Params {
        let recipe = [pickup, laser, explosion, power_up, hit, jump, blip, push, random, bird][self as usize];
        let mut params = Params { low: 1.0, ..Params::default() };
        recipe(&mut params, draws);
        params
    }
}

const THIRD: f64 = 1.0 / 3.0;

fn pickup(sound: &mut Params, draws: &mut Draws) {
    sound.wave = draws.tone();
    sound.freq = draws.between(0.4, 0.9);
    sound.sustain = draws.between(0.0, 0.1);
    sound.decay = draws.between(0.1, 0.5);
    sound.punch = draws.between(0.3, 0.6);
    if draws.heads() {
        sound.leap_speed = draws.between(0.5, 0.7);
        let (first, second) = (draws.whole(7) | 1, draws.whole(7) | 1);
        sound.leap = (first + 1) as f64 / (first + second + 3) as f64;
    }
}

fn laser(sound: &mut Params, draws: &mut Draws) {
    if !draws.below(2.0 * THIRD) && draws.heads() {
        draws.unit();
    }
    sound.wave = draws.tone();
    sound.freq = draws.between(0.5, 1.0);
    sound.min_freq = (sound.freq - draws.between(0.2, 0.8)).max(0.2);
    sound.slide = draws.between(-0.15, -0.35);
    if draws.below(THIRD) {
        sound.freq = draws.between(0.3, 0.9);
        sound.min_freq = draws.between(0.0, 0.1);
        sound.slide = draws.between(-0.35, -0.65);
    }
    (sound.duty, sound.duty_sweep) = if draws.heads() {
        (draws.between(0.0, 0.5), draws.between(0.0, 0.2))
    } else {
        (draws.between(0.4, 0.9), draws.between(0.0, -0.7))
    };
    sound.sustain = draws.between(0.1, 0.3);
    sound.decay = draws.between(0.0, 0.4);
    if draws.heads() {
        sound.punch = draws.between(0.0, 0.3);
    }
    if draws.below(THIRD) {
        sound.delay = draws.between(0.0, 0.2);
        sound.delay_sweep = draws.between(0.0, -0.2);
    }
    sound.maybe_high_pass(draws);
}

fn explosion(sound: &mut Params, draws: &mut Draws) {
    (sound.freq, sound.slide) = if draws.heads() {
        (draws.between(0.1, 0.5).powi(2), draws.between(-0.1, 0.3))
    } else {
        (draws.between(0.2, 0.9).powi(2), draws.between(-0.2, -0.4))
    };
    if draws.below(0.2) {
        sound.slide = 0.0;
    }
    if draws.below(THIRD) {
        sound.repeat = draws.between(0.3, 0.8);
    }
    sound.sustain = draws.between(0.1, 0.4);
    sound.decay = draws.between(0.0, 0.5);
    if draws.below(0.5) {
        sound.draw_phaser(draws);
    }
    sound.punch = draws.between(0.2, 0.8);
    sound.maybe_vibrato(draws);
    if draws.below(THIRD) {
        sound.draw_leap(draws);
    }
}

fn power_up(sound: &mut Params, draws: &mut Draws) {
    if draws.below(0.5) {
        sound.duty = draws.between(0.0, 0.6);
    }
    sound.wave = draws.tone();
    let repeats = draws.heads();
    sound.freq = draws.between(0.2, 0.5);
    if repeats {
        sound.slide = draws.between(0.1, 0.5);
        sound.repeat = draws.between(0.4, 0.8);
    } else {
        sound.slide = draws.between(0.05, 0.25);
        sound.maybe_vibrato(draws);
    }
    sound.sustain = draws.between(0.0, 0.4);
    sound.decay = draws.between(0.1, 0.5);
}

fn hit(sound: &mut Params, draws: &mut Draws) {
    if draws.below(THIRD) {
        sound.duty = draws.between(0.0, 0.6);
    }
    sound.wave = draws.wave();
    sound.freq = draws.between(0.2, 0.8);
    sound.slide = draws.between(-0.3, -0.7);
    sound.sustain = draws.between(0.0, 0.1);
    sound.decay = draws.between(0.1, 0.3);
    sound.maybe_high_pass(draws);
}

fn jump(sound: &mut Params, draws: &mut Draws) {
    sound.wave = draws.tone();
    sound.duty = draws.between(0.0, 0.6);
    sound.freq = draws.between(0.3, 0.6);
    sound.slide = draws.between(0.1, 0.3);
    sound.sustain = draws.between(0.1, 0.4);
    sound.decay = draws.between(0.1, 0.3);
    sound.maybe_high_pass(draws);
    if draws.heads() {
        sound.low = draws.between(1.0, 0.4);
    }
}

fn blip(sound: &mut Params, draws: &mut Draws) {
    draws.unit();
    sound.wave = match draws.wave() {
        Wave::Noise => [Wave::Square, Wave::Sawtooth][draws.whole(2)],
        wave => wave,
    };
    if sound.wave == Wave::Square {
        sound.duty = draws.between(0.0, 0.6);
    }
    sound.freq = draws.between(0.2, 0.6);
    sound.sustain = draws.between(0.1, 0.2);
    sound.decay = draws.between(0.0, 0.2);
    sound.high = 0.1;
}

fn push(sound: &mut Params, draws: &mut Draws) {
    sound.wave = match draws.wave() {
        Wave::Square | Wave::Sine => Wave::Noise,
        wave => wave,
    };
    sound.freq = draws.between(0.1, 0.5);
    sound.slide = draws.between(0.05, 0.25);
    sound.attack = draws.between(0.01, 0.1);
    sound.sustain = draws.between(0.01, 0.1);
    sound.decay = draws.between(0.01, 0.1);
    sound.repeat = draws.between(0.3, 0.8);
    sound.draw_phaser(draws);
    sound.draw_leap(draws);
}

fn random(sound: &mut Params, draws: &mut Draws) {
    sound.wave = draws.wave();
    sound.freq = draws.signed().powi(2);
    if draws.heads() {
        sound.freq = draws.signed().powi(3) + 0.5;
    }
    sound.slide = draws.signed().powi(5);
    if (sound.freq > 0.7 && sound.slide > 0.2) || (sound.freq < 0.2 && sound.slide < -0.05) {
        sound.slide = -sound.slide;
    }
    sound.accel = draws.signed().powi(3);
    sound.duty = draws.signed();
    sound.duty_sweep = draws.signed().powi(3);
    sound.vib_depth = draws.signed().powi(3);
    sound.vib_speed = draws.signed();
    sound.attack = draws.signed().powi(3);
    sound.sustain = draws.signed().powi(2);
    sound.decay = draws.signed();
    sound.punch = draws.between(0.0, 0.8).powi(2);
    if sound.attack + sound.sustain + sound.decay < 0.2 {
        sound.sustain += draws.between(0.2, 0.5);
        sound.decay += draws.between(0.2, 0.5);
    }
    sound.draw_filters(draws);
    sound.delay = draws.signed().powi(3);
    sound.delay_sweep = draws.signed().powi(3);
    sound.repeat = draws.signed();
    sound.leap_speed = draws.signed();
    sound.leap = draws.signed();
}
