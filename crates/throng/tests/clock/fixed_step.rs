use crate::{FRAME, clock_at};
use proptest::prelude::*;
use throng::clock::{Clock, ClockSettings, Latch};

fn ten_millisecond_steps() -> ClockSettings {
    ClockSettings::default().step_seconds(0.01)
}

#[test]
fn a_long_frame_starts_no_spiral_of_death() {
    let mut clock = clock_at(4.0, ten_millisecond_steps().max_steps_per_frame(8));
    assert_eq!([0.01, 1.0, 0.01].map(|frame| clock.advance(frame).unwrap()), [4, 8, 4]);
    assert_eq!((clock.steps(), clock.dropped_steps()), (16, 392));
}

#[test]
fn catching_up_is_limited_at_normal_speed_too() {
    assert_eq!(Clock::default().advance(1e9), Ok(6));
}

#[test]
fn input_is_neither_lost_nor_doubled() {
    let (mut clock, mut latch, mut seen) = (clock_at(1.0, ten_millisecond_steps()), Latch::default(), Vec::new());
    for (frame, pressed) in [(0.004, true), (0.006, false), (0.03, true)] {
        if pressed {
            latch.press();
        }
        seen.extend((0..clock.advance(frame).unwrap()).map(|_| latch.take()));
    }
    assert_eq!(seen, [true, true, false, false]);
}

#[test]
fn two_presses_between_steps_reach_two_steps_unless_cleared() {
    let mut latch = Latch::default();
    (0..2).for_each(|_| latch.press());
    assert_eq!([(); 3].map(|()| latch.take()), [true, true, false]);
    latch.press();
    latch.clear();
    assert!(!latch.take());
}

#[test]
fn a_minute_has_exactly_its_steps_at_every_speed_and_refresh_rate() {
    for speed in [0.25, 0.5, 1.0, 1.5, 3.0, 16.0] {
        for hertz in [30, 60, 75, 90, 120, 144, 240] {
            let mut clock = clock_at(speed, ClockSettings::default());
            let steps: u32 = (0..60 * hertz).map(|_| clock.advance(1.0 / hertz as f32).unwrap()).sum();
            assert_eq!((steps, clock.fraction()), ((3600.0 * speed) as u32, 0.0), "{speed}× at {hertz} Hz");
        }
    }
}

proptest! {
    #[test]
    fn uneven_frames_lose_no_time(milliseconds in prop::collection::vec(0..=100_u32, 0..200)) {
        let mut clock = clock_at(1.0, ten_millisecond_steps());
        let steps: u32 = milliseconds.iter().map(|&frame| clock.advance(frame as f32 / 1000.0).unwrap()).sum();
        let total: u32 = milliseconds.iter().sum();
        prop_assert_eq!((steps, clock.fraction()), (total / 10, (total % 10) as f32 / 10.0));
    }
}

#[test]
fn a_pause_holds_the_picture_and_a_single_step_runs_once() {
    let mut clock = clock_at(16.0, ClockSettings::default());
    clock.advance(FRAME / 32.0).unwrap();
    clock.set_paused(true);
    assert_eq!((clock.advance(5.0), clock.fraction()), (Ok(0), 0.5));
    clock.single_step();
    assert_eq!([clock.advance(FRAME), clock.advance(FRAME)], [Ok(1), Ok(0)]);
    clock.set_paused(false);
    assert_eq!((clock.advance(FRAME), clock.dropped_steps()), (Ok(16), 0));
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let mut clock = Clock::default();
    clock.advance(1.5 * FRAME).unwrap();
    let before = format!("{clock:?}");
    for bad in [f32::NAN, -0.001, f32::INFINITY] {
        assert!(clock.advance(bad).unwrap_err().to_string().starts_with(&format!("frame time is {bad:?}")));
        assert!(clock.govern(bad, 0).is_err());
        assert!(Clock::new(ClockSettings::default().step_seconds(bad)).is_err());
    }
    assert!([f32::NAN, 0.0, 0.2, 17.0].into_iter().all(|speed| clock.set_speed(speed).is_err()));
    assert_eq!(format!("{clock:?}"), before);
    assert!(Clock::new(ClockSettings::default().max_steps_per_frame(0)).is_err());
}
