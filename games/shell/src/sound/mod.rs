//! Plays the games' cues, and the interface's clicks.

mod recipes;
mod synth;
pub(crate) mod volume;

use crate::controls::{DOWN, Keyboard, LEFT, PAUSE, RIGHT, UP};
use eframe::egui::{Context, Key, Sense};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use throng::random::Random;
use throng_devices::{Note, Speaker};
use throng_games::files::Preferences;
use throng_games::{Controls, Cue, Event, Sound};

/// How much louder than one a crowd of the same sound can be.
const CROWD_GAIN: f32 = 1.3;
/// How much the far side loses of a sound at the screen's edge.
const STEREO: f32 = 0.6;

/// Each sound starts only so often by the real clock, so neither a horde nor a high speed adds voices.
pub(crate) struct Sounds {
    pub(crate) speaker: Option<Box<dyn Speaker>>,
    /// This frame's.
    cues: Vec<Cue>,
    /// When each may start again, on egui's clock.
    due: BTreeMap<Sound, f64>,
    random: Random,
}

impl Default for Sounds {
    fn default() -> Self {
        Self { speaker: None, cues: Vec::new(), due: BTreeMap::new(), random: Random::new(0) }
    }
}

impl Sounds {
    pub(crate) fn add(&mut self, cues: impl IntoIterator<Item = impl Into<Cue>>) {
        self.cues.extend(cues.into_iter().map(Into::into));
    }

    /// Clicks for the keys that move through a menu or choose from it.
    pub(crate) fn add_menu_keys(&mut self, keyboard: &Keyboard) {
        let moves = [LEFT, RIGHT, UP, DOWN, PAUSE].iter().any(|keys| keyboard.pressed(keys));
        self.add((moves || keyboard.pressed(&[Key::Enter]) || keyboard.numbered().is_some()).then_some(Sound::Button));
    }

    /// Clicks for a game's buttons that were pressed by a key.
    pub(crate) fn add_buttons(&mut self, controls: &Controls) {
        self.add(controls.events.iter().find(|event| matches!(event, Event::Button(_))).map(|_| Sound::Button));
    }

    /// Plays the frame's cues, at a [volume](Preferences::volume).
    pub(crate) fn end_frame(&mut self, context: &Context, volume: u8) {
        // Only the shell's buttons sense clicks and nothing else.
        let clicked =
            context.interaction_snapshot(|snapshot| snapshot.clicked).and_then(|id| context.read_response(id));
        self.add(clicked.filter(|response| response.sense == Sense::CLICK).map(|_| Sound::Button));

        let (now, cues) = (context.input(|input| input.time), self.cues.drain(..));
        let Some(speaker) = self.speaker.as_mut().filter(|_| volume > 0) else { return };
        // The square makes the steps sound about even.
        let volume = (f32::from(volume) / f32::from(Preferences::FULL_VOLUME)).powi(2);
        for Cue { sound, count, nearness, pan } in cues {
            if self.due.get(&sound).is_some_and(|&due| now < due) {
                continue;
            }
            let recipe = recipes::recipe(sound);
            self.due.insert(sound, now + recipe.gap);
            let gain = volume * nearness * (count as f32).powf(0.08).min(CROWD_GAIN);
            speaker.play(Note {
                samples: samples_of(sound, &recipe.tones),
                pitch: 1.0 + recipe.jitter * (2.0 * self.random.unit() - 1.0),
                gains: [pan, -pan].map(|away| gain * (1.0 - STEREO * away.max(0.0))),
            });
        }
    }
}

/// Each is made when it is first heard, and kept until the program ends.
fn samples_of(sound: Sound, tones: &[synth::Tone]) -> &'static [f32] {
    static MADE: Mutex<BTreeMap<Sound, &[f32]>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(sound).or_insert_with(|| synth::synthesize(tones).leak())
}

#[cfg(test)]
mod tests {
    use super::*;
    use eframe::egui::RawInput;
    use std::cell::RefCell;
    use std::rc::Rc;
    use throng_devices::{Mixer, SAMPLE_RATE};
    use throng_games::Sound::*;

    const FIGHTING: [Sound; 7] = [Shot, Swing, Blast, Hit, Hurt, Death, Pickup];
    const OTHERS: [Sound; 10] = [Chop, Build, Sell, LevelUp, Order, Refusal, Warning, Win, Loss, Button];

    struct Lent(Rc<RefCell<Mixer>>);

    impl Speaker for Lent {
        fn play(&mut self, note: Note) {
            self.0.borrow_mut().play(note);
        }
    }

    /// The peak, the root of the mean square and the most voices of two seconds in which every frame has these cues.
    fn listen(cued: &[Sound], count: usize, frames_a_second: u32) -> (f32, f32, usize) {
        let (context, mixer) = (Context::default(), Rc::new(RefCell::default()));
        let mut sounds = Sounds { speaker: Some(Box::new(Lent(Rc::clone(&mixer)))), ..Sounds::default() };
        let (mut stream, mut voices) = (vec![0.0; 2 * SAMPLE_RATE as usize], 0);
        for (stretch, frame) in stream.chunks_mut((SAMPLE_RATE / frames_a_second) as usize).zip(0..) {
            sounds.add(cued.iter().map(|&sound| Cue { count, ..sound.into() }));
            let input = RawInput { time: Some(f64::from(frame) / f64::from(frames_a_second)), ..RawInput::default() };
            context.run_ui(input, |ui| sounds.end_frame(ui.ctx(), Preferences::FULL_VOLUME)).textures_delta.clear();
            voices = voices.max(mixer.borrow().voices());
            mixer.borrow_mut().fill(stretch, 1, SAMPLE_RATE);
        }
        let peak = stream.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        (peak, (stream.iter().map(|sample| sample * sample).sum::<f32>() / stream.len() as f32).sqrt(), voices)
    }

    #[test]
    fn a_massacre_at_any_frame_rate_neither_clips_nor_roars() {
        for frames_a_second in [30, 240] {
            let (peak, loudness, voices) = listen(&FIGHTING, 16_000, frames_a_second);
            assert!(peak < 0.9 && (0.03..0.15).contains(&loudness) && voices <= 12, "{peak} {loudness} {voices}");
        }
        assert!(listen(&[&FIGHTING[..], &OTHERS].concat(), 16_000, 240).2 < Mixer::MOST_VOICES);
    }

    #[test]
    fn each_sound_can_be_heard_and_starts_and_ends_without_a_click() {
        for sound in FIGHTING.into_iter().chain(OTHERS) {
            let samples = synth::synthesize(&recipes::recipe(sound).tones);
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.04..0.5).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-4, "{sound:?}");
        }
    }
}
