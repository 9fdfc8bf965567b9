//! Hits, and the shots that deal them.

use super::*;
use throng::combat::{Damage, Shot};

/// What one hit does to its victim.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongDamage {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Health taken, before criticals, armour and resistance.
    pub amount: f32,
    /// What it leaves on the victim.
    pub effects: In<ThrongEffect>,
    /// The length of `effects`.
    pub effect_count: usize,
    /// The chance of a critical hit, from 0 to 1.
    pub critical_chance: f32,
    /// What a critical hit multiplies the amount by.
    pub critical_multiplier: f32,
    /// The game's own number for fire, frost and so on: a place in `ThrongVitals.resistances`.
    pub damage_type: u8,
    /// Whether it passes through armour.
    pub ignores_armor: Flag,
}

definition!(ThrongDamage as Damage { amount, critical_chance, critical_multiplier, damage_type, ignores_armor }
lists { effects by effect_count });

/// Fills a `ThrongDamage` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_damage_init(out: Out<ThrongDamage>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Where a projectile is launched or an area is cast, and by whom.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongShot {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Multiplies its damage.
    pub power: f32,
    /// Where it starts.
    pub from: ThrongPoint,
    /// The way it points, of any length. Zero points along +x.
    pub direction: ThrongPoint,
    /// Who is credited with its hits, and is never hit by it. Orbits, returns and anchors follow this agent.
    pub owner: ThrongHandle,
    /// Whom it is meant for.
    pub target: ThrongHandle,
    /// The game's own number, which its hits carry.
    pub data: u64,
}

definition!(ThrongShot as Shot { power, from, direction, owner, target, data });

/// Fills a `ThrongShot` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shot_init(out: Out<ThrongShot>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Hits agents, sleepers too. Those who die are gone at once; the hits and deaths are told with the next step's
/// events.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_damage(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    damage: In<ThrongDamage>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.damage(agents, required::<_, Damage>(damage, "damage", context)?)?)
    })
}

/// Hits agents as a shot's owner, whom it spares, and knocks them back from where the shot is.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_damage_from(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    damage: In<ThrongDamage>,
    shot: In<ThrongShot>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.damage_from(agents, &required(damage, "damage", context)?, required(shot, "shot", context)?)?)
    })
}
