//! Vitals and health.

use super::*;
use throng::KindId;
use throng::combat::{Health, Vitals};

/// How much a kind of agent can stand, and what its death does.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongVitals {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Its health when spawned, and its maximum. Infinite health never runs out.
    pub health: f32,
    /// By damage type, the share of damage turned away after armour: 1 is immunity, under 0 a weakness. Types past the
    /// end have 0.
    pub resistances: In<f32>,
    /// The length of `resistances`.
    pub resistance_count: usize,
    /// Health regained each second.
    pub regeneration: f32,
    /// Taken off each hit, down to 0. Damage over time passes through it.
    pub armor: f32,
    /// Effects that would give one of these statuses do not take.
    pub immunities: ThrongStatuses,
    /// Seconds after a hit that hurts in which no other lands.
    pub invulnerability: f32,
    /// The kind of pickup that is dropped where it dies, or `THRONG_NONE`.
    pub loot: u32,
    /// The value of that pickup.
    pub loot_value: u32,
    /// The chance of that drop, from 0 to 1.
    pub loot_chance: f32,
    /// The kind that is spawned where it dies, with the same steering, or `THRONG_NONE`.
    pub splits_into: u32,
    /// How many of that kind, up to 1,024.
    pub pieces: u32,
    /// Whether the world despawns it on death. If not it lies still, out of the fight, until it is given health.
    pub despawns: Flag,
}

definition!(ThrongVitals as Vitals {
    health, regeneration, armor, immunities, invulnerability, loot, loot_value, loot_chance, splits_into, pieces,
    despawns
} lists { resistances by resistance_count });

/// Fills a `ThrongVitals` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_vitals_init(out: Out<ThrongVitals>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// An agent's health now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongHealth {
    /// What is left. At 0 the agent is dead.
    pub current: f32,
    /// The most it can have.
    pub maximum: f32,
}

record!(ThrongHealth from Health { current, maximum });

/// Gives health to a kind, and to the kinds below it that have none of their own. An agent without vitals is still
/// hit, but never dies.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_vitals(
    world: Object<ThrongWorld>,
    kind: u32,
    vitals: In<ThrongVitals>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.set_vitals(KindId(kind), required(vitals, "vitals", context)?)?))
}

/// Finds an agent's health.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_health(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongHealth>,
    item_size: usize,
) -> ThrongStatus {
    world.ask(agent, |world, agent, context| {
        found.record(item_size, Export::export(&answer(world.health(agent), "the agent has no vitals")?, context))
    })
}

/// Finds how many steps the world had taken just after an agent was last hurt.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_last_hurt(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<u64>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(answer(world.last_hurt(agent), "the agent was never hurt")?))
}

/// Gives living agents health, up to their maximum.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_heal(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    amount: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.heal(agents, amount)?))
}

/// Sets the health and the maximum of agents that have vitals. It revives the dead that were kept.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_health(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    current: f32,
    maximum: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_health(agents, current, maximum)?))
}
