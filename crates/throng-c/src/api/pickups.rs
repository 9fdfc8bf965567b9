use super::*;
use throng::combat::{Magnet, PickupKind};

/// Adds a kind of pickup, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_define_pickup(
    world: Object<ThrongWorld>,
    pickup: In<ThrongPickup>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.pickups_mut().define(required(pickup, "pickup", context)?)?.0))
}

/// Changes a kind of pickup, and those of it that are in play.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_redefine_pickup(
    world: Object<ThrongWorld>,
    kind: u32,
    pickup: In<ThrongPickup>,
) -> ThrongStatus {
    world.with(|world, context| {
        Ok(world.pickups_mut().redefine(PickupKind(kind), required(pickup, "pickup", context)?)?)
    })
}

/// Drops a pickup. Over the cap its value goes to the nearest of its kind.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_drop_at(
    world: Object<ThrongWorld>,
    kind: u32,
    position: ThrongPoint,
    value: u32,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.pickups_mut().drop_at(PickupKind(kind), position, value)?))
}

/// Lets agents collect pickups, or with null stops them.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_magnet(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    magnet: In<ThrongMagnet>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.set_magnet(agents, Import::<Option<Magnet>>::import(magnet, "magnet", context)?)?)
    })
}

/// Sends every magnetic pickup that an agent's magnet takes flying to it, however far away.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_attract_all(world: Object<ThrongWorld>, agent: ThrongHandle) -> ThrongStatus {
    world.with(|world, _| living(world, agent).map(|agent| world.pickups_mut().attract_all(agent)))
}

/// Gives every pickup, lying or flying.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_pickups(
    world: Object<ThrongWorld>,
    out: Out<ThrongLoot>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        Buffer::new(out, item_size, capacity, count)?
            .fill_counted(world.pickups().len(), world.pickups().iter().map(|loot| Export::export(&loot, context)))
    })
}

/// Takes every pickup away.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_clear_pickups(world: Object<ThrongWorld>) -> ThrongStatus {
    world.change(|world| world.pickups_mut().clear())
}
