//! Obstacles, water and slow ground.

use super::*;
use throng::tiles::{Obstacle, ObstacleId};

/// Adds an obstacle, with or without a map, and gives its id. Agents are put out of its way at once. It stays when the
/// map is replaced or removed.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_obstacle(
    world: Object<ThrongWorld>,
    obstacle: In<ThrongObstacle>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.obstacles_mut().add(required(obstacle, "obstacle", context)?)?.0))
}

/// Gives an obstacle another position, and an angle in radians. It jumps there, so move it in small steps to push a
/// crowd.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_move_obstacle(
    world: Object<ThrongWorld>,
    obstacle: u32,
    position: ThrongPoint,
    angle: f32,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.obstacles_mut().move_to(ObstacleId(obstacle), position, angle)?))
}

/// Removes an obstacle. Its id is never reused.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_obstacle(world: Object<ThrongWorld>, obstacle: u32) -> ThrongStatus {
    world.with(|world, _| {
        let was_there = world.obstacles_mut().remove(ObstacleId(obstacle));
        was_there.then_some(()).ok_or_else(|| Failure::unknown("obstacle", obstacle))
    })
}

/// An obstacle as it stands now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongPlacedObstacle {
    /// What `throng_world_add_obstacle` gave.
    pub id: u32,
    /// Where the origin of its shape is.
    pub position: ThrongPoint,
    /// Its turn about that origin, in radians.
    pub angle: f32,
    /// Whether it stops shots and sight too.
    pub stops_shots: Flag,
}

fn placed((ObstacleId(id), obstacle): (ObstacleId, &Obstacle)) -> ThrongPlacedObstacle {
    let Obstacle { position, angle, stops_shots, .. } = *obstacle;
    ThrongPlacedObstacle { id, position: position.into(), angle, stops_shots: stops_shots.into() }
}

/// Finds an obstacle by its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_obstacle(
    world: Object<ThrongWorld>,
    obstacle: u32,
    found: Out<ThrongPlacedObstacle>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, _| {
        let id = ObstacleId(obstacle);
        found.record(item_size, placed((id, answer(world.obstacles().get(id), "there is no such obstacle")?)))
    })
}

/// Gives every obstacle, in the order of adding.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_obstacles(
    world: Object<ThrongWorld>,
    out: Out<ThrongPlacedObstacle>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| {
        let all = world.obstacles();
        Buffer::new(out, item_size, capacity, count)?.fill_counted(all.iter().count(), all.iter().map(placed))
    })
}

/// Finds the earliest added obstacle that holds a point.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_obstacle_at(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    found: Out<u32>,
) -> ThrongStatus {
    world.with(|world, _| found.put(answer(world.obstacles().at(point.checked("point")?), "no obstacle is there")?.0))
}

/// Makes a tile water, which is solid to walkers but lets shots and sight pass, or makes water free ground again.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_water(
    world: Object<ThrongWorld>,
    column: u32,
    row: u32,
    water: Flag,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.obstacles_mut().set_water(column, row, water.into())?))
}

/// Tells whether a tile is water.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_is_water(
    world: Object<ThrongWorld>,
    column: u32,
    row: u32,
    out: Out<Flag>,
) -> ThrongStatus {
    world.ask_map(|map| out.put(map.is_water(column, row).into()))
}

/// Sets the share of its speed that a walker keeps on a tile, from 0.1 to 1, and the tile's cost to match.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_pace(world: Object<ThrongWorld>, column: u32, row: u32, pace: f32) -> ThrongStatus {
    world.with(|world, _| Ok(world.set_pace(column, row, pace)?))
}

/// Gives the share of its speed that a walker keeps on a tile. Off the map it is 1.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_pace(world: Object<ThrongWorld>, column: u32, row: u32, out: Out<f32>) -> ThrongStatus {
    world.ask_map(|map| out.put(map.pace(column, row)))
}
