use super::*;
use throng::combat::{AreaHandle, AreaKind};

/// Adds a kind of area, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_define_area(
    world: Object<ThrongWorld>,
    area: In<ThrongArea>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.areas_mut().define(required(area, "area", context)?)?.0))
}

/// Changes a kind of area. Those in play keep their time, and take the rest.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_redefine_area(
    world: Object<ThrongWorld>,
    kind: u32,
    area: In<ThrongArea>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.areas_mut().redefine(AreaKind(kind), required(area, "area", context)?)?))
}

/// Puts an area in play, to hit from the next step on, and gives its handle. These count up from 1 in each world.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_cast_area(
    world: Object<ThrongWorld>,
    kind: u32,
    shot: In<ThrongShot>,
    out: Out<u64>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.areas_mut().cast(AreaKind(kind), required(shot, "shot", context)?)?.0))
}

/// Moves and turns an area, as a beam follows the mouse.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_place_area(
    world: Object<ThrongWorld>,
    handle: u64,
    position: ThrongPoint,
    direction: ThrongPoint,
) -> ThrongStatus {
    world.with(|world, _| {
        world.areas_mut().place(AreaHandle(handle), position, direction)?.then_some(()).ok_or_else(stale)
    })
}

/// Gives one area in play.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_area(
    world: Object<ThrongWorld>,
    handle: u64,
    found: Out<ThrongZone>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        found.record(item_size, Export::export(&world.areas().get(AreaHandle(handle)).ok_or_else(stale)?, context))
    })
}

/// Gives every area in play, oldest first.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_areas(
    world: Object<ThrongWorld>,
    out: Out<ThrongZone>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        Buffer::new(out, item_size, capacity, count)?
            .fill_counted(world.areas().len(), world.areas().iter().map(|zone| Export::export(&zone, context)))
    })
}

/// Takes an area away.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_area(world: Object<ThrongWorld>, handle: u64) -> ThrongStatus {
    world.with(|world, _| world.areas_mut().remove(AreaHandle(handle)).then_some(()).ok_or_else(stale))
}
