use crate::{FRAME, clock_at};
use proptest::prelude::*;
use throng::clock::{Clock, ClockSettings, Limit, SpeedChange};
use throng::random::Random;

/// Plays for `seconds` on a 60 Hz machine whose frames grow when the steps overrun. `cost` is given the speed.
fn play(clock: &mut Clock, seconds: f32, agents: usize, mut cost: impl FnMut(f32) -> f32) -> Vec<SpeedChange> {
    let (mut changes, mut played, mut frame) = (Vec::new(), 0.0, FRAME);
    while played < seconds {
        let (steps, step_cost) = (clock.advance(frame).unwrap(), cost(clock.speed()));
        changes.extend(clock.govern(step_cost, agents).unwrap());
        frame = FRAME.max(steps as f32 * step_cost);
        played += frame;
    }
    changes
}

fn speeds(changes: &[SpeedChange]) -> Vec<f32> {
    changes.iter().map(|change| change.to).collect()
}

#[test]
fn it_lowers_the_speed_says_why_and_raises_it_again() {
    let mut clock = clock_at(16.0, ClockSettings::default());
    assert_eq!(play(&mut clock, 5.0, 0, |_| 0.0005), []);
    let changes = play(&mut clock, 2.0, 0, |_| 0.003);
    assert_eq!(changes.last().unwrap().to_string(), "slowed to 4×: steps take too long");
    assert_eq!((clock.speed(), clock.wanted_speed(), clock.limit()), (4.0, 16.0, Some(Limit::StepCost)));
    assert_eq!(clock.advance(FRAME), Ok(4));

    assert_eq!(speeds(&play(&mut clock, 5.0, 0, |_| 0.0005)), [8.0, 16.0]);
    assert_eq!(clock.limit(), None);
}

proptest! {
    #[test]
    fn it_settles_under_a_steady_noisy_load(cost in 0.0002..0.03_f32, seed: u64) {
        let (mut clock, mut random) = (clock_at(16.0, ClockSettings::default()), Random::new(seed));
        let changes = play(&mut clock, 60.0, 0, |_| cost * random.between(0.9, 1.1));
        prop_assert!(changes.len() <= 2 && changes.iter().all(|change| change.to < change.from), "{changes:?}");
        let load = cost * clock.speed() / (0.8 * FRAME);
        prop_assert!(load < 1.1 || clock.speed() == 1.0, "too fast, at a load of {load}");
        prop_assert!(load > 0.45 || clock.speed() == 16.0, "too slow, at a load of {load}");
    }
}

#[test]
fn it_does_not_hunt_where_steps_cost_more_at_the_higher_speed() {
    let mut clock = clock_at(16.0, ClockSettings::default());
    let changes = play(&mut clock, 300.0, 0, |speed| if speed > 8.0 { 0.001 } else { 0.0006 });
    assert_eq!(speeds(&changes), [8.0, 16.0, 8.0]);
    assert_eq!(speeds(&play(&mut clock, 3.0, 0, |_| 0.0004)), [16.0]);
}

#[test]
fn one_hitch_changes_nothing() {
    let (mut clock, mut frames) = (clock_at(16.0, ClockSettings::default()), 0..);
    assert_eq!(play(&mut clock, 10.0, 0, |_| if frames.next() == Some(100) { 0.2 } else { 0.0007 }), []);
}

#[test]
fn it_goes_by_agent_count_with_a_margin_on_the_way_back() {
    let mut clock = clock_at(16.0, ClockSettings::default().agents_at_top_speed(1000));
    let speeds = [1000, 1001, 990, 4000, 1_000_000, 790].map(|agents| {
        play(&mut clock, 10.0, agents, |_| 0.0);
        (clock.speed(), clock.limit())
    });
    let held = |speed| (speed, Some(Limit::Agents));
    assert_eq!(speeds, [(16.0, None), held(8.0), held(8.0), held(4.0), held(1.0), (16.0, None)]);
}

#[test]
fn a_new_wish_starts_at_what_is_known_to_fit() {
    let mut clock = Clock::default();
    play(&mut clock, 1.0, 0, |_| 0.004);
    let speeds = [16.0, 3.0, 0.25].map(|wanted| {
        clock.set_speed(wanted).unwrap();
        clock.speed()
    });
    assert_eq!(speeds, [2.0, 3.0, 0.25]);
}

#[test]
fn the_cost_of_a_frame_without_steps_is_ignored() {
    let mut clock = Clock::default();
    assert_eq!(clock.advance(0.001), Ok(0));
    assert_eq!(clock.govern(f32::NAN, 0), Ok(None));
}
