//! Timelines of waves.

mod places;
mod refusals;
mod state;
mod timing;

use crate::scenes::world_with;
use throng::exec::Serial;
use throng::{Kind, KindId, Layers, Screen, SpawnGroup, Timeline, TimelineId, Wave, WaveSpawn, WaveStage, World};

/// Agents that stay where they are put.
fn still() -> Kind {
    Kind::default().radius(4.0).collides(Layers::NONE)
}

/// A world with one such kind, and a screen of 200 by 100 round the origin.
fn watched() -> (World, KindId) {
    let (mut world, kind) = world_with(still());
    world.set_screens(&[Screen::at([0.0; 2], [200.0, 100.0])]).unwrap();
    (world, kind)
}

fn wave_of(kind: KindId, count: u32) -> Wave {
    Wave::default().group(SpawnGroup::of(kind, count))
}

fn add(world: &mut World, waves: impl Into<Vec<Wave>>) -> TimelineId {
    world.add_timeline(Timeline::default().waves(waves)).unwrap()
}

/// All that so many steps spawn.
fn spawns(world: &mut World, steps: usize) -> Vec<WaveSpawn> {
    let mut step = |_| {
        world.step(&Serial);
        world.events().wave_spawns().to_vec()
    };
    (0..steps).flat_map(&mut step).collect()
}

/// For each change in so many steps: how many steps came before it, the wave's number and its stage.
fn changes(world: &mut World, steps: usize) -> Vec<(u64, u32, WaveStage)> {
    let mut step = |_| {
        world.step(&Serial);
        Vec::from_iter(world.events().wave_changes().iter().map(|it| (world.steps() - 1, it.number, it.stage)))
    };
    (0..steps).flat_map(&mut step).collect()
}
