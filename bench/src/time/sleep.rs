//! What sleepers cost a step, and a count.

use crate::kit::{Report, cpu_seconds, grouped, medians, time};
use std::hint::black_box;
use throng::exec::Serial;
use throng::{Filter, Kind, KindId, Offscreen, Presence, Shape, Steering, World};

const AWAKE: usize = 5000;
const SLEEPERS: usize = 1_000_000;
/// Half the edge of the region with its padding, which the awake fill.
const HALF: f32 = 1000.0;
const PADDING: f32 = 64.0;
const STEPS: u32 = 100;
const UNITS_A_STEP: f32 = 4.0;

/// Wanderers that fall asleep, evenly spread. With `sleepers` they fill a wide world, and the region wakes some and
/// leaves others in every step. Without, there is no region, and as many are awake on as much ground.
fn world(sleepers: usize) -> World {
    let mut world = World::default();
    let kind = Kind::default().steering(Steering::Wander(40.0)).speed(20.0);
    let kind = world.add_kind(kind.offscreen(if sleepers > 0 { Offscreen::Sleep } else { Offscreen::Stay }));
    let half = HALF * (1.0 + sleepers as f32 / AWAKE as f32).sqrt();
    if sleepers > 0 {
        look_at(&mut world, 0.0);
    }
    world
        .spawn_in(kind.expect("a valid kind"), AWAKE + sleepers, Shape::rect([-half; 2], [half; 2]))
        .expect("a valid area");
    world
}

fn look_at(world: &mut World, x: f32) {
    let half = HALF - PADDING;
    world.set_active_regions(&[[[x - half, -half], [x + half, half]]], PADDING).expect("a valid region");
}

pub fn run(report: &mut Report) {
    let (mut alone, mut among_sleepers) = (world(0), world(SLEEPERS));
    let mut travel = |_| {
        let x = among_sleepers.steps() as f32 * UNITS_A_STEP;
        look_at(&mut among_sleepers, x);
        among_sleepers.step(&Serial);
    };
    let [without, with] = medians(
        15,
        [&mut || crate::hordes::step_seconds(&mut alone, STEPS), &mut || {
            cpu_seconds(|| (0..STEPS).for_each(&mut travel)) / f64::from(STEPS)
        }],
    );
    let count = |world: &World| {
        let repeat = || (0..100_000).for_each(|_| _ = black_box(black_box(world).count(black_box(KindId(0)))));
        cpu_seconds(repeat) / 100_000.0
    };
    let [few, many] = medians(9, [&mut || count(&alone), &mut || count(&among_sleepers)]);
    let row = |world: &World, step: f64, count: f64| {
        let [awake, asleep] =
            [Presence::Awake, Presence::Asleep].map(|presence| world.count(Filter::default().presence(presence)));
        [grouped(awake), grouped(asleep), time(step), format!("{:.1} ns", count * 1e9)]
    };
    report.table(
        ["awake", "asleep", "mean step", "counting a kind"],
        [row(&alone, without, few), row(&among_sleepers, with, many)],
    );
    report.at_most("A step among sleepers, with the region moving, over one without", with / without, 1.5);
    report.at_most("Counting a million over counting 5,000", many / few, 1.5);
}
