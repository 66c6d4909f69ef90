//! The bird family: five fixed calls, each varied a little, and a free one.

use super::params::{Draws, Params, Wave};

pub(super) fn bird(sound: &mut Params, draws: &mut Draws) {
    let rare_call = [chirp, trill, falling_chirp].into_iter().find(|_| draws.below(0.1));
    if let Some(call) = rare_call {
        sound.wave = draws.tone();
        call(sound, draws);
    } else if draws.unit() > 0.2 {
        sound.wave = draws.tone();
        let column = usize::from(!draws.heads());
        common_call(sound, draws, column);
    } else {
        free_call(sound, draws);
    }
}

/// Sets each parameter, in order, to within 0.1 of its figure.
fn vary<const N: usize>(draws: &mut Draws, figures: [(&mut f64, f64); N]) {
    for (parameter, figure) in figures {
        *parameter = figure + draws.between(-0.1, 0.1);
    }
}

fn chirp(sound: &mut Params, draws: &mut Draws) {
    chirp_outline(sound, draws);
    if draws.below(0.5) {
        sound.slide = draws.between(0.1, 0.25);
    }
    sound.accel = 0.004598608157 + draws.between(-0.05, 0.05);
    chirp_vibrato(sound, draws);
    chirp_timbre(sound, draws, 0.601486018932);
}

fn falling_chirp(sound: &mut Params, draws: &mut Draws) {
    chirp_outline(sound, draws);
    vary(draws, [(&mut sound.accel, 0.004598608157)]);
    chirp_vibrato(sound, draws);
    vary(draws, [(&mut sound.leap, -0.464104592137), (&mut sound.leap_speed, -0.109553612496)]);
    chirp_timbre(sound, draws, 0.701486018932);
}

fn chirp_outline(sound: &mut Params, draws: &mut Draws) {
    let figures = [
        (&mut sound.attack, 0.430440093297),
        (&mut sound.sustain, 0.157393460343),
        (&mut sound.punch, 0.004488201745),
        (&mut sound.decay, 0.074780755282),
        (&mut sound.freq, 0.986526572015),
        (&mut sound.min_freq, 0.0),
        (&mut sound.slide, -0.299501822436),
    ];
    vary(draws, figures);
}

fn chirp_vibrato(sound: &mut Params, draws: &mut Draws) {
    vary(draws, [(&mut sound.vib_depth, -0.220279949793), (&mut sound.vib_speed, 0.808499870316)]);
}

fn chirp_timbre(sound: &mut Params, draws: &mut Draws, repeat: f64) {
    let figures = [
        (&mut sound.duty, -0.903180875435),
        (&mut sound.duty_sweep, -0.812869999981),
        (&mut sound.repeat, repeat),
        (&mut sound.delay, -0.942490231437),
        (&mut sound.delay_sweep, -0.105548222227),
        (&mut sound.low, 0.998976571785),
        (&mut sound.low_sweep, -0.25051720626),
        (&mut sound.resonance, 0.327778715055),
        (&mut sound.high, 0.002354875098),
        (&mut sound.high_sweep, -0.002375673205),
    ];
    vary(draws, figures);
}

fn trill(sound: &mut Params, draws: &mut Draws) {
    sound.min_freq = -0.008842787837;
    sound.slide = -0.1;
    sound.accel = -0.01289124149;
    let figures = [
        (&mut sound.attack, 0.527779594667),
        (&mut sound.sustain, 0.182437335685),
        (&mut sound.punch, -0.020159754547),
        (&mut sound.decay, 0.156135342205),
        (&mut sound.freq, 0.902885560653),
        (&mut sound.vib_depth, -0.179231361384),
        (&mut sound.vib_speed, 0.90826338561),
        (&mut sound.leap, 0.416901533554),
        (&mut sound.leap_speed, 0.00107662332),
        (&mut sound.duty, -0.873536301118),
        (&mut sound.duty_sweep, -0.739798536675),
        (&mut sound.repeat, 0.059178934417),
        (&mut sound.delay, -0.996118422278),
        (&mut sound.delay_sweep, -0.082347693959),
        (&mut sound.low, 0.94124751157),
        (&mut sound.low_sweep, -0.182613589258),
        (&mut sound.resonance, 0.245414381074),
        (&mut sound.high, -0.01831940281),
        (&mut sound.high_sweep, -0.038573836332),
    ];
    vary(draws, figures);
}

fn common_call(sound: &mut Params, draws: &mut Draws, column: usize) {
    let table = [
        (&mut sound.leap, [0.269784929315, -0.356971180268]),
        (&mut sound.leap_speed, [-0.313117225776, 0.358114069056]),
        (&mut sound.freq, [0.809058829931, 1.326089769616]),
        (&mut sound.duty, [-0.621002292096, -0.309849004367]),
        (&mut sound.duty_sweep, [-0.000434418136, -0.001437475913]),
        (&mut sound.attack, [0.004321877247, 0.316035783568]),
        (&mut sound.decay, [0.1, 0.1]),
        (&mut sound.punch, [0.061737781504, 0.243231140169]),
        (&mut sound.sustain, [0.49872525648, 0.4]),
        (&mut sound.accel, [0.317003403142, 0.286647588624]),
        (&mut sound.min_freq, [0.0, 0.0]),
        (&mut sound.slide, [-0.163380391341, -0.109563523687]),
        (&mut sound.high, [0.470900502115, 0.207727180179]),
        (&mut sound.high_sweep, [0.692466729054, 0.156409063738]),
        (&mut sound.low, [0.835139863138, 0.602137277064]),
        (&mut sound.low_sweep, [0.366165571929, 0.2401622714]),
        (&mut sound.resonance, [-0.086857771117, -0.087873838212]),
        (&mut sound.delay, [-0.03608457158, -0.381597686152]),
        (&mut sound.delay_sweep, [-0.014806445086, -0.000248168766]),
        (&mut sound.repeat, [-0.809436847552, 0.078121128094]),
        (&mut sound.vib_speed, [0.449666545717, -0.136488485791]),
        (&mut sound.vib_depth, [0.234137625155, 0.001887415897]),
    ];
    vary(draws, table.map(|(parameter, figures)| (parameter, figures[column])));
}

fn free_call(sound: &mut Params, draws: &mut Draws) {
    sound.wave = match draws.wave() {
        Wave::Sawtooth | Wave::Noise => Wave::Sine,
        wave => wave,
    };
    sound.freq = draws.between(0.85, 1.0);
    sound.slide = draws.between(0.3, 0.45);
    sound.attack = draws.between(0.0, 0.09);
    sound.sustain = draws.between(0.2, 0.5);
    sound.decay = draws.between(0.0, 0.1);
    sound.duty = draws.signed();
    sound.duty_sweep = draws.signed().powi(3);
    sound.repeat = draws.between(0.5, 0.6);
    sound.draw_phaser(draws);
    sound.leap_speed = draws.between(0.4, 1.0);
    sound.leap = draws.between(0.8, 0.9);
    sound.draw_filters(draws);
}
