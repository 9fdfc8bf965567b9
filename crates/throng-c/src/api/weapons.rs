use super::*;
use throng::KindId;
use throng::combat::{Pointing, Weapon, WeaponId};

/// Which way a weapon points, and so whether it waits for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongPointing {
    /// At each of its targets. It waits until it has one.
    Target = 0,
    /// At where each of its targets will be when a projectile gets there. It waits until it has one.
    Lead = 1,
    /// The way its owner faces, whenever it is ready.
    Facing = 2,
    /// Any way, whenever it is ready.
    Random = 3,
}

choices!(ThrongPointing as Pointing { Target, Lead, Facing, Random });

/// Something that attacks by itself for each agent that carries it. Any of its projectile, area and strike may be
/// null.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongWeapon {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Seconds from one attack to the next; up to 64 may come in a step. If infinite it attacks once, which suits an
    /// area or a projectile that never ends.
    pub cooldown: f32,
    /// How it chooses targets. Its projectiles and areas hit these layers unless they name their own.
    pub aim: In<ThrongAim>,
    /// What it launches.
    pub projectile: In<ThrongProjectile>,
    /// What it casts.
    pub area: In<ThrongArea>,
    /// What it does to each target at once, as a sword or a laser does.
    pub strike: In<ThrongDamage>,
    /// The game's own number, which its attacks and hits carry.
    pub data: u64,
    /// Which way it points.
    pub pointing: Unchecked<ThrongPointing>,
    /// Seconds until it looks again after finding no target.
    pub retry: f32,
    /// How many projectiles and areas it sends for each target, up to 4,096.
    pub shots: u32,
    /// Radians between neighbouring shots, which fan out evenly about the way it points.
    pub spread: f32,
    /// The most, in radians, that each shot strays by chance.
    pub scatter: f32,
}

definition!(ThrongWeapon as Weapon {
    cooldown, aim, projectile, area, strike, data, pointing, retry, shots, spread, scatter
});

/// Fills a `ThrongWeapon` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_weapon_init(out: Out<ThrongWeapon>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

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
