//! A world under a clock ends the same, whatever the speed and the frames.

use crate::{FRAME, clock_at};
use throng::clock::{ClockSettings, EffectsBudget};
use throng::exec::Serial;
use throng::random::Random;
use throng::{Kind, Shape, Steering, World};

const STEPS: u64 = 240;

fn horde() -> World {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default().steering(Steering::seek([0.0, 0.0]))).unwrap();
    world.spawn_in(kind, 200, Shape::circle([0.0, 0.0], 200.0)).unwrap();
    world
}

/// The hash after `STEPS` steps, the frames that they took and the speed at the end.
fn play(speed: f32, step_cost: f32, mut frame_time: impl FnMut() -> f32) -> (u64, u32, f32) {
    let (mut world, mut clock, mut frames) = (horde(), clock_at(speed, ClockSettings::default()), 0);
    let mut effects = EffectsBudget::default();
    while world.steps() < STEPS {
        let steps = u64::from(clock.advance(frame_time()).unwrap()).min(STEPS - world.steps());
        (0..steps).for_each(|_| world.step(&Serial));
        effects.begin_frame(&clock);
        clock.govern(step_cost, world.len()).unwrap();
        frames += 1;
    }
    (world.hash(), frames, clock.speed())
}

#[test]
fn one_hash_at_every_speed_under_uneven_frames_and_under_the_governor() {
    let mut unclocked = horde();
    (0..STEPS).for_each(|_| unclocked.step(&Serial));
    let hash = unclocked.hash();
    assert_ne!(hash, horde().hash());

    for (speed, frames) in [(0.25, 960), (1.0, 240), (16.0, 15)] {
        assert_eq!(play(speed, 0.0, || FRAME), (hash, frames, speed));
    }
    let mut random = Random::new(9);
    assert_eq!(play(2.0, 0.0, || random.between(0.0, 0.03) * [1.0, 1.0, 30.0][random.below(3) as usize]).0, hash);
    let (governed_hash, _, governed_speed) = play(8.0, 0.005, || FRAME);
    assert_eq!((governed_hash, governed_speed), (hash, 2.0));
}
