//! The mixer's samples, and gamepads that are reported by hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use throng_devices::{Gamepads, Mixer, Note, Pad, PadButton, SAMPLE_RATE, Speaker};

const RAMP: Note = Note { samples: &[0.0, 0.5, 1.0], pitch: 1.0, gains: [1.0, 0.5] };

fn mixed<const N: usize>(notes: &[Note], channels: usize, rate: u32) -> [f32; N] {
    let (mut mixer, mut frames) = (Mixer::default(), [9.0; N]);
    notes.iter().for_each(|&note| mixer.play(note));
    frames.chunks_mut(channels).for_each(|frame| mixer.fill(frame, channels, rate));
    assert_eq!(mixer.voices(), 0);
    frames
}

#[test]
fn notes_add_up_at_any_rate_and_on_any_channels() {
    assert_eq!(mixed(&[RAMP], 2, SAMPLE_RATE), [0.0, 0.0, 0.5, 0.25, 0.0, 0.0]);
    assert_eq!(mixed(&[RAMP], 3, SAMPLE_RATE), [0.0, 0.0, 0.0, 0.5, 0.25, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(mixed(&[RAMP], 1, 2 * SAMPLE_RATE), [0.0, 0.1875, 0.375, 0.5625, 0.0]);
    assert_eq!(mixed(&[RAMP, Note { pitch: 0.5, ..RAMP }], 1, SAMPLE_RATE), [0.0, 0.5625, 0.375, 0.5625, 0.0]);
}

#[test]
fn a_flood_of_notes_is_bounded_and_senseless_ones_are_dropped() {
    assert_eq!(mixed(&[RAMP; 1000], 1, SAMPLE_RATE), [0.0, 1.0, 0.0]);
    let faint = Note { gains: [1.0 / 64.0; 2], ..RAMP };
    assert_eq!(mixed(&[faint; 1000], 1, SAMPLE_RATE), [0.0, Mixer::MOST_VOICES as f32 / 128.0, 0.0]);
    let senseless = [Note { pitch: 0.0, ..RAMP }, Note { gains: [f32::NAN; 2], ..RAMP }, Note { samples: &[], ..RAMP }];
    assert_eq!(mixed(&senseless, 1, SAMPLE_RATE), [0.0; 2]);
}

#[test]
fn a_tap_between_readings_is_seen_and_a_resting_stick_wakes_nobody() {
    let wakes = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&wakes);
    let gamepads = Gamepads::new(move || _ = counted.fetch_add(1, Ordering::Relaxed));
    for drift in [0.0, 0.1, -0.15, f32::NAN] {
        gamepads.report(0, Some(Pad { buttons: 0, sticks: [[drift; 2]; 2] }));
    }
    assert_eq!((wakes.load(Ordering::Relaxed), gamepads.read()), (1, Pad::default()));

    let tilted = Pad { buttons: 0, sticks: [[0.0, -1.0], [0.0; 2]] };
    gamepads.report(1, Some(tilted.with(PadButton::Start, true)));
    gamepads.report(1, Some(tilted));
    assert_eq!([gamepads.read(), gamepads.read()], [tilted.with(PadButton::Start, true), tilted]);
    gamepads.report(1, None);
    assert_eq!((gamepads.count(), gamepads.read()), (1, Pad::default()));
}
