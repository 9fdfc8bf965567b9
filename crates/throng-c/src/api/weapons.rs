use super::*;
use throng::KindId;
use throng::combat::WeaponId;

/// A weapon that an agent carries.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongCarried {
    /// The target that it last chose, or 0.
    pub target: ThrongHandle,
    /// Its id.
    pub weapon: u32,
}

/// Adds a weapon, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_weapon(
    world: Object<ThrongWorld>,
    weapon: In<ThrongWeapon>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.add_weapon(required(weapon, "weapon", context)?)?.0))
}

/// Changes a weapon for all who carry it, as an upgrade does.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_replace_weapon(
    world: Object<ThrongWorld>,
    id: u32,
    weapon: In<ThrongWeapon>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.replace_weapon(WeaponId(id), required(weapon, "weapon", context)?)?))
}

// SAFETY: `WeaponId` is a transparent `u32`.
unsafe impl Twin<WeaponId> for u32 {}

/// Says which weapons every agent of a kind carries, the living too.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_weapons(
    world: Object<ThrongWorld>,
    kind: u32,
    weapons: In<u32>,
    weapon_count: usize,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.set_weapons(KindId(kind), weapons.twins("weapons", weapon_count)?)?))
}

/// Gives agents a weapon, ready to attack in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_arm(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    weapon: u32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.arm(agents, WeaponId(weapon))?))
}

/// Takes a weapon from agents, with its aura or endless orbit.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_disarm(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    weapon: u32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.disarm(agents, WeaponId(weapon))?))
}

/// Gives the weapons that an agent carries.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_weapons_of(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    out: Out<ThrongCarried>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, context| {
        let carried = world.weapons_of(agent).map(|(weapon, target)| ThrongCarried {
            target: context.export(target.unwrap_or_default()),
            weapon: weapon.0,
        });
        Buffer::new(out, item_size, capacity, count)?.fill_counted(world.weapons_of(agent).count(), carried)
    })
}
