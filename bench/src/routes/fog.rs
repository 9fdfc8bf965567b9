//! What fog costs a step.

use crate::hordes::{RADIUS, SPEED, packed, step_seconds};
use crate::kit::{Report, grouped, medians, time};
use throng::exec::Serial;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Kind, Layers, Shape, Steering, Visibility, World};

const SIDE: u32 = 512;
const TILE: f32 = 2.0 * RADIUS;
const VIEWERS: usize = 500;
const RANGE: f32 = 12.0 * TILE;
const HORDE: usize = 100_000;
const STEPS: u32 = 60;

/// A house of 3 to 10 tiles a side in each block of 16, and viewers all over it.
fn town() -> World {
    let is_house = |column: u32, row: u32| {
        let mut random = Random::new(u64::from(row / 16 * SIDE + column / 16));
        [column, row].iter().all(|place| (3..6 + random.below(8)).contains(&(place % 16)))
    };
    let mut world = World::default();
    world.set_walls(Walls::from_fn(SIDE, SIDE, TILE, is_house).expect("a valid map"));
    let kind = world.add_kind(Kind::default().radius(RADIUS).sight(RANGE)).expect("a valid kind");
    world.spawn_in(kind, VIEWERS, Shape::rect([0.0; 2], [SIDE as f32 * TILE; 2])).expect("free ground");
    world
}

/// Sends every viewer off another way, so that none stands at a wall for long.
fn turn_all(world: &mut World) {
    for viewer in world.agents().collect::<Vec<_>>() {
        let way = world.random().direction();
        world.steer(viewer.handle, Steering::Velocity(way.map(|axis| axis * SPEED))).expect("a valid velocity");
    }
}

/// The fog's time is the difference between two towns that are alike but for it.
pub fn run(report: &mut Report) {
    let (mut foggy, mut clear, mut horde) = (town(), town(), packed(HORDE));
    let fog = foggy.add_fog(Layers::ALL).expect("the town has walls");
    foggy.step(&Serial);
    clear.step(&Serial);
    let walk = |world: &mut World| {
        turn_all(world);
        step_seconds(world, STEPS)
    };
    let [with, without, bare] =
        medians(15, [&mut || walk(&mut foggy), &mut || walk(&mut clear), &mut || step_seconds(&mut horde, 20)]);
    let tiles = foggy.fog(fog).expect("it was added").tiles();
    let visible = tiles.iter().filter(|&&tile| tile == Visibility::Visible).count();
    let rows = [
        [format!("Fog for {VIEWERS} walking viewers, who see {} tiles", grouped(visible)), time(with - without)],
        [format!("A bare step of {}", grouped(HORDE)), time(bare)],
    ];
    report.table(["a range of 12 tiles, in a town of 512 by 512", "a step"], rows);
    report.at_most("Fog over the bare step", (with - without) / bare, 0.2);
}
