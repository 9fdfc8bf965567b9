use super::*;
use throng::combat::{Loot, Magnet, Pickup, PickupKind};

/// A kind of pickup.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongPickup {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The layers that a `ThrongMagnet` must match. They have nothing to do with those of agents.
    pub layers: ThrongLayers,
    /// In world units.
    pub radius: f32,
    /// The game's own number for how it looks; see `throng_draw_list_set_sprite`.
    pub sprite: u32,
    /// Whether a magnet draws it in. If not, it must be touched.
    pub magnetic: Flag,
    /// Whether one dropped over the cap adds its value to the nearest of its kind. If not, it is refused.
    pub merges: Flag,
}

definition!(ThrongPickup as Pickup { layers, radius, sprite, magnetic, merges });

/// Fills a `ThrongPickup` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_pickup_init(out: Out<ThrongPickup>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// What lets an agent collect pickups.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongMagnet {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// How far from the agent's centre it draws them in. At 0 it takes only what the agent touches.
    pub range: f32,
    /// The layers of the pickups that it takes.
    pub layers: ThrongLayers,
    /// How fast they set off, in world units a second.
    pub speed: f32,
    /// The speed that they gain each second.
    pub acceleration: f32,
}

definition!(ThrongMagnet as Magnet { range, layers, speed, acceleration });

/// Fills a `ThrongMagnet` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_magnet_init(out: Out<ThrongMagnet>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// A pickup in play.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongLoot {
    /// What it is worth, with all that were merged into it.
    pub value: u64,
    /// Its definition.
    pub kind: u32,
    /// That definition's sprite.
    pub sprite: u32,
    /// Where it is.
    pub position: ThrongPoint,
    /// Where it was a step ago, to interpolate from.
    pub previous_position: ThrongPoint,
}

record!(ThrongLoot from Loot { value, kind, sprite, position, previous_position });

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
