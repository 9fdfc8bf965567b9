//! Spawning and reading agents.

use super::*;
use throng::KindId;

/// Spawns one agent. One that walls stop, placed inside a wall, is put on the nearest free ground.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_spawn(
    world: Object<ThrongWorld>,
    kind: u32,
    position: ThrongPoint,
    out: Out<ThrongHandle>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(context.export(world.spawn(KindId(kind), position)?)))
}

/// Spawns an agent at each position, or none at all, and gives their handles in that order.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_spawn_many(
    world: Object<ThrongWorld>,
    kind: u32,
    positions: In<ThrongPoint>,
    position_count: usize,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        let (positions, out) = (positions.twins("positions", position_count)?, Buffer::plain(out, capacity, count)?);
        out.check_room(position_count)?;
        out.fill(exported(world.spawn_many(KindId(kind), positions)?, context))
    })
}

/// Spawns so many agents, or none at all, at random over the free ground of `area`, and gives their handles.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_spawn_in(
    world: Object<ThrongWorld>,
    kind: u32,
    agents: usize,
    area: ThrongShape,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        let (area, out) = (area.import("area", context)?, Buffer::plain(out, capacity, count)?);
        out.check_room(at_most("the number of agents", agents, throng::Settings::default().max_agents)?)?;
        out.fill(exported(world.spawn_in(KindId(kind), agents, area)?, context))
    })
}

/// Removes agents, without a death.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_despawn(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.despawn(agents)))
}

/// Tells whether an agent is alive, awake or asleep. It gives false for a foreign handle, such as one that a rollback
/// has undone.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_contains(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    out: Out<Flag>,
) -> ThrongStatus {
    world.with(|world, context| out.put(context.own(agent).is_some_and(|agent| world.contains(agent)).into()))
}

/// Gives an agent's values.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_agent(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongAgent>,
    item_size: usize,
) -> ThrongStatus {
    world.ask(agent, |world, agent, context| {
        found.record(item_size, Export::export(&world.agent(agent).ok_or_else(stale)?, context))
    })
}

/// Gives an agent's centre.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_position(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongPoint>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(world.position(agent).ok_or_else(stale)?.into()))
}

/// Tells how an agent is getting on with its steering.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_progress(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<Unchecked<ThrongProgress>>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, context| {
        found.put(Export::export(&world.progress(agent).ok_or_else(stale)?, context))
    })
}

/// Tells how hard the crowd pushes an agent where it stands, in world units. A host that moves the agent itself adds
/// some of this to its motion.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_push_on(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongPoint>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(world.push_on(agent).ok_or_else(stale)?.into()))
}

/// Gives the values of a selection's agents, in the order of `throng_world_select`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_read(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    out: Out<ThrongAgent>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.ask_each(agents, |world, agents, context| {
        let values = agents.iter().filter_map(|&agent| Some(Export::export(world.agent(agent).as_ref()?, context)));
        Buffer::new(out, item_size, capacity, count)?.fill_counted(agents.len(), values)
    })
}

/// Gives only their centres, in the same order.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_positions(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    out: Out<ThrongPoint>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.ask_each(agents, |world, agents, _| {
        Buffer::plain(out, capacity, count)?
            .fill(agents.iter().map(|&agent| world.position(agent).unwrap_or_default().into()))
    })
}
