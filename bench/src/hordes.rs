//! Worlds that several benchmarks step.

use crate::kit::cpu_seconds;
use throng::exec::Serial;
use throng::{Kind, Shape, Steering, World};

pub const RADIUS: f32 = 8.0;
pub const SPEED: f32 = 60.0;

/// `count` agents that chase the origin, scattered round it so as to cover `cover` of the ground.
pub fn scattered(count: usize, cover: f32) -> World {
    let mut world = World::default();
    let kind = Kind::default().radius(RADIUS).speed(SPEED).steering(Steering::seek([0.0, 0.0]));
    let kind = world.add_kind(kind).expect("a valid kind");
    let area = Shape::circle([0.0, 0.0], RADIUS * (count as f32 / cover).sqrt());
    world.spawn_in(kind, count, area).expect("a valid area");
    world
}

/// `count` agents packed round their goal, and given time to settle into contact.
pub fn packed(count: usize) -> World {
    let mut world = scattered(count, 1.0);
    (0..100).for_each(|_| world.step(&Serial));
    world
}

/// The mean CPU time of `steps` steps on one thread.
pub fn step_seconds(world: &mut World, steps: u32) -> f64 {
    cpu_seconds(|| (0..steps).for_each(|_| world.step(&Serial))) / f64::from(steps)
}
