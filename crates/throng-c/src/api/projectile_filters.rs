//! Acting on many projectiles at once.

use super::*;
use throng::combat::{PickupKind, ProjectileFilter, ProjectileKind, WeaponId};
use throng::{KindId, Layers, World};

/// A filter with an unknown kind or weapon would find nothing, so it is refused here.
fn checked(filter: In<ThrongProjectileFilter>, world: &World, context: Context) -> Outcome<ProjectileFilter> {
    let filter: ProjectileFilter = filter.import("filter", context)?;
    if let Some(kind) = filter.kind.filter(|&kind| world.projectiles().definition(kind).is_none()) {
        return Err(Failure::unknown("kind of projectile", kind.0));
    }
    if let Some(weapon) = filter.weapon.filter(|&weapon| world.weapon(weapon).is_none()) {
        return Err(Failure::unknown("weapon", weapon.0));
    }
    Ok(filter)
}

/// Counts the projectiles that a filter means. A null `filter` is all.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_count_projectiles(
    world: Object<ThrongWorld>,
    filter: In<ThrongProjectileFilter>,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| Ok(world.projectiles().count(&checked(filter, world, context)?)))
}

/// Gives the projectiles that a filter means, oldest first. A null `filter` is all.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_select_projectiles(
    world: Object<ThrongWorld>,
    filter: In<ThrongProjectileFilter>,
    out: Out<ThrongFlight>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        let (pool, filter) = (world.projectiles(), checked(filter, world, context)?);
        let flights = pool.select(&filter).map(|flight| Export::export(&flight, context));
        Buffer::new(out, item_size, capacity, count)?.fill_counted(pool.count(&filter), flights)
    })
}

/// Takes projectiles away as a bomb does, with no hit, burst or event. A null `filter` is all.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_clear_projectiles(
    world: Object<ThrongWorld>,
    filter: In<ThrongProjectileFilter>,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| {
        let filter = checked(filter, world, context)?;
        Ok(world.projectiles_mut().clear(&filter))
    })
}

/// Takes projectiles away, and drops a pickup of this kind and `value` where each one was. A null `filter` is all.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_turn_projectiles_into(
    world: Object<ThrongWorld>,
    filter: In<ThrongProjectileFilter>,
    pickup: u32,
    value: u32,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| {
        Ok(world.turn_projectiles_into(&checked(filter, world, context)?, PickupKind(pickup), value)?)
    })
}

/// Sends projectiles back the way they came, with a whole lifetime, to hit `layers` for a new `owner`, which may be 0.
/// Missiles then go for their old owner. Those that orbit, or that this agent owns already, are passed over. A null
/// `filter` is all.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_reflect_projectiles(
    world: Object<ThrongWorld>,
    filter: In<ThrongProjectileFilter>,
    owner: ThrongHandle,
    layers: ThrongLayers,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| {
        let (filter, owner) = (checked(filter, world, context)?, context.import("owner", owner)?);
        Ok(world.projectiles_mut().reflect(&filter, owner, Layers(layers))?)
    })
}

/// Has the time of projectiles pass at this `pace`, from 0 to 1, for so many `seconds`, which may be infinite. They keep
/// to their paths, and live longer. It replaces an earlier slowing. A null `filter` is all.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_slow_projectiles(
    world: Object<ThrongWorld>,
    filter: In<ThrongProjectileFilter>,
    pace: f32,
    seconds: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| {
        let filter = checked(filter, world, context)?;
        Ok(world.projectiles_mut().slow(&filter, pace, seconds)?)
    })
}

/// Gives the kinds that were added for a weapon's projectile, and then for those that its pattern names: the pattern's
/// own, and then those of each part. A weapon that does not exist has none.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_weapon_kinds(
    world: Object<ThrongWorld>,
    weapon: u32,
    out: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| {
        let kinds = || world.weapon_kinds(WeaponId(weapon)).map(|kind| kind.0);
        Buffer::plain(out, capacity, count)?.fill_counted(kinds().count(), kinds())
    })
}

/// Gives the kinds that were added for the projectiles that a kind's bursts name, in the same order. A kind that does
/// not exist has none.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_burst_kinds(
    world: Object<ThrongWorld>,
    kind: u32,
    out: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| {
        let kinds = || world.projectiles().burst_kinds(ProjectileKind(kind)).map(|kind| kind.0);
        Buffer::plain(out, capacity, count)?.fill_counted(kinds().count(), kinds())
    })
}

/// Finds the weapon that was added for the attack of a state, by its place in the behaviour that a kind was given.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_state_weapon(
    world: Object<ThrongWorld>,
    kind: u32,
    state: u32,
    found: Out<u32>,
) -> ThrongStatus {
    world.with(|world, _| found.put(answer(world.state_weapon(KindId(kind), state), "there is no such attack")?.0))
}
