use crate::{FRAME, clock_at};
use throng::clock::{ClockSettings, EffectsBudget};

/// The places, among `asked` effects a frame, of those that the last of 120 frames shows.
fn shown(mut budget: EffectsBudget, speed: f32, step_cost: f32, asked: u32) -> Vec<u32> {
    let (mut clock, mut places) = (clock_at(speed, ClockSettings::default()), Vec::new());
    for _ in 0..120 {
        clock.advance(FRAME).unwrap();
        clock.govern(step_cost, 0).unwrap();
        budget.begin_frame(&clock);
        places = (0..asked).filter(|_| budget.allow()).collect();
    }
    places
}

#[test]
fn effects_thin_as_speed_and_load_rise() {
    let count = |speed, step_cost| shown(EffectsBudget::default(), speed, step_cost, 48).len();
    assert_eq!([count(0.25, 0.0), count(1.0, 0.0), count(4.0, 0.0), count(16.0, 0.0)], [48, 48, 12, 3]);
    assert_eq!([count(1.0, 0.006), count(1.0, 0.01), count(1.0, 0.1)], [48, 30, 12]);
}

#[test]
fn a_flood_is_cut_to_the_budget_evenly() {
    let places = shown(EffectsBudget::new(600.0).unwrap(), 1.0, 0.0, 10_000);
    assert!((9..=11).contains(&places.len()), "{places:?}");
    assert!(places.windows(2).all(|pair| pair[1] - pair[0] > 850), "{places:?}");
}

#[test]
fn one_burst_gets_no_more_than_was_saved_up() {
    let mut budget = EffectsBudget::new(400.0).unwrap();
    assert_eq!([30, u32::MAX, 5].map(|count| budget.allow_many(count)), [30, 70, 0]);
    assert!(shown(EffectsBudget::new(0.0).unwrap(), 1.0, 0.0, 10).is_empty());
    assert!(EffectsBudget::new(f32::NAN).is_err());
}
