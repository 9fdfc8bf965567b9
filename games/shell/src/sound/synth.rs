//! Tones into samples.

use std::f32::consts::TAU;
use throng::random::Random;
use throng_devices::SAMPLE_RATE;

/// A tone rises over this long, since a sudden start clicks.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    Triangle,
    /// Only its first three harmonics, which is rounder and cannot alias.
    Square,
    /// It glides to a new random level once a cycle.
    Noise,
}

/// A wave that glides from one pitch to another as it dies away.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub(super) wave: Wave,
    pub(super) hertz: [f32; 2],
    /// Seconds into the sound.
    pub(super) start: f32,
    pub(super) seconds: f32,
    /// Its peak.
    pub(super) gain: f32,
}

impl Tone {
    pub(super) fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }
}

pub(super) fn synthesize(tones: &[Tone]) -> Vec<f32> {
    let (rate, mut samples, mut random) = (SAMPLE_RATE as f32, Vec::new(), Random::new(1));
    for tone in tones {
        let [first, length] = [tone.start, tone.seconds].map(|seconds| (seconds * rate) as usize);
        samples.resize(samples.len().max(first + length), 0.0);
        let glide = (tone.hertz[1] / tone.hertz[0]).powf(1.0 / length as f32);
        let (mut phase, mut hertz, mut levels) = (0.0_f32, tone.hertz[0], [0.0, 1.0]);
        for (age, sample) in samples[first..first + length].iter_mut().enumerate() {
            let harmonic = |number: f32| (TAU * number * phase).sin() / number;
            let wave = match tone.wave {
                Wave::Sine => harmonic(1.0),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => harmonic(1.0) + harmonic(3.0) + harmonic(5.0),
                Wave::Noise => levels[0] + (levels[1] - levels[0]) * phase,
            };
            let envelope = (age as f32 / rate / ATTACK_SECONDS).min(1.0) * (1.0 - age as f32 / length as f32).powi(2);
            *sample += tone.gain * envelope * wave;
            (phase, hertz) = (phase + hertz / rate, hertz * glide);
            if phase >= 1.0 {
                (phase, levels) = (phase - 1.0, [levels[1], 2.0 * random.unit() - 1.0]);
            }
        }
    }
    samples
}
