//! Vitals and health.

use super::*;
use throng::KindId;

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
