//! Every sound, as a few tones.

use super::synth::Tone;
use super::synth::Wave::{Noise, Sine, Square, Triangle};
use throng_games::Sound;

pub(super) struct Recipe {
    pub(super) tones: Vec<Tone>,
    /// The least seconds from one start to the next, which is what bounds the voices.
    pub(super) gap: f64,
    /// By how much its pitch may differ either way, so that one which repeats does not drone.
    pub(super) jitter: f32,
}

// Notes, in hertz.
const C4: f32 = 261.6;
const E_FLAT_4: f32 = 311.1;
const G4: f32 = 392.0;
const C5: f32 = 523.3;
const E5: f32 = 659.3;
const G5: f32 = 784.0;
const C6: f32 = 1046.5;

pub(super) fn recipe(sound: Sound) -> Recipe {
    let tone = |wave, hertz, seconds, gain| Tone { wave, hertz, start: 0.0, seconds, gain };
    // Each note starts `beat` seconds after the one before, and the last rings on.
    let tune = |wave, notes: &[f32], beat: f32, ring: f32, gain| -> Vec<Tone> {
        let length = |place| if place + 1 == notes.len() { ring } else { 1.5 * beat };
        let note = |(place, &hertz)| tone(wave, [hertz; 2], length(place), gain).at(place as f32 * beat);
        notes.iter().enumerate().map(note).collect()
    };
    let knock =
        |hertz: f32, gain| [tone(Sine, [hertz, hertz / 2.0], 0.08, gain), tone(Noise, [3000.0, 900.0], 0.04, gain)];
    let (gap, jitter, tones) = match sound {
        Sound::Shot => (0.11, 0.1, vec![tone(Triangle, [950.0, 280.0], 0.09, 0.1)]),
        Sound::Swing => (0.22, 0.1, vec![tone(Noise, [700.0, 3500.0], 0.14, 0.08)]),
        Sound::Blast => (0.3, 0.12, vec![tone(Noise, [1400.0, 90.0], 0.4, 0.2), tone(Sine, [110.0, 40.0], 0.3, 0.16)]),
        Sound::Hit => (0.09, 0.15, vec![tone(Noise, [2600.0, 700.0], 0.045, 0.08)]),
        Sound::Hurt => (0.35, 0.04, vec![tone(Square, [220.0, 90.0], 0.2, 0.2), tone(Noise, [900.0, 300.0], 0.1, 0.1)]),
        Sound::Death => {
            (0.12, 0.18, vec![tone(Sine, [360.0, 80.0], 0.12, 0.13), tone(Noise, [1200.0, 200.0], 0.08, 0.05)])
        }
        Sound::Pickup => (0.08, 0.06, tune(Sine, &[1319.0, 1760.0], 0.035, 0.09, 0.08)),
        Sound::Chop => (0.1, 0.08, knock(420.0, 0.22).into()),
        Sound::Build => (0.18, 0.04, [knock(240.0, 0.2), knock(320.0, 0.2).map(|tone| tone.at(0.1))].concat()),
        Sound::Sell => (0.2, 0.0, tune(Triangle, &[1568.0, 1175.0, 1568.0], 0.05, 0.2, 0.16)),
        Sound::LevelUp => (0.4, 0.0, tune(Triangle, &[C5, E5, G5, C6], 0.07, 0.35, 0.25)),
        Sound::Order => (0.15, 0.0, tune(Square, &[G4, C5], 0.06, 0.12, 0.14)),
        Sound::Refusal => (0.3, 0.0, tune(Square, &[165.0, 131.0], 0.09, 0.16, 0.18)),
        Sound::Warning => (2.0, 0.0, tune(Square, &[196.0, 147.0, 196.0, 147.0], 0.22, 0.6, 0.22)),
        Sound::Win => (2.0, 0.0, tune(Square, &[G4, C5, E5, G5, E5, G5, C6], 0.13, 0.9, 0.22)),
        Sound::Loss => (2.0, 0.0, tune(Triangle, &[G4, E_FLAT_4, C4, G4 / 2.0], 0.28, 1.0, 0.32)),
        Sound::Button => (0.07, 0.0, vec![tone(Triangle, [740.0, 880.0], 0.05, 0.16)]),
    };
    Recipe { tones, gap, jitter }
}
