//! Adds notes up into one stream.

use super::{Note, SAMPLE_RATE, Speaker};

/// The notes that are sounding.
#[derive(Debug, Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    silent_seconds: f32,
}

#[derive(Debug)]
struct Voice {
    note: Note,
    /// In the note's samples.
    position: f64,
}

impl Mixer {
    /// A note that would be one more is dropped.
    pub const MOST_VOICES: usize = 32;

    /// Writes the next stretch of the stream, at `rate` frames a second of `channels` samples each. One channel gets
    /// both sides, and any beyond the second are silent.
    pub fn fill(&mut self, frames: &mut [f32], channels: usize, rate: u32) {
        frames.fill(0.0);
        let (channels, rate) = (channels.max(1), rate.max(1));
        if self.voices.is_empty() {
            self.silent_seconds += (frames.len() / channels) as f32 / rate as f32;
            return;
        }
        self.voices.retain_mut(|voice| voice.add_to(frames, channels, rate));
        frames.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }

    /// How many notes are sounding.
    pub fn voices(&self) -> usize {
        self.voices.len()
    }

    /// Seconds of the stream since the last note ended.
    pub fn silent_seconds(&self) -> f32 {
        self.silent_seconds
    }
}

impl Speaker for Mixer {
    /// A note whose pitch is not positive, or whose gains are not finite, is dropped.
    fn play(&mut self, note: Note) {
        let is_sound = note.pitch > 0.0 && note.gains.iter().all(|gain| gain.is_finite());
        if is_sound && self.voices.len() < Self::MOST_VOICES {
            self.voices.push(Voice { note, position: 0.0 });
            self.silent_seconds = 0.0;
        }
    }
}

impl Voice {
    /// Returns whether it has more to play.
    fn add_to(&mut self, frames: &mut [f32], channels: usize, rate: u32) -> bool {
        let Note { samples, pitch, gains: [left, right] } = self.note;
        let stride = f64::from(pitch) * f64::from(SAMPLE_RATE) / f64::from(rate);
        for frame in frames.chunks_exact_mut(channels) {
            let Some(&[before, after, ..]) = samples.get(self.position as usize..) else { return false };
            let sample = before + (after - before) * self.position.fract() as f32;
            match frame {
                [first, second, ..] => (*first, *second) = (*first + sample * left, *second + sample * right),
                _ => frame[0] += sample * left.midpoint(right),
            }
            self.position += stride;
        }
        true
    }
}
