//! Orders, and the ways that agents take.

use super::*;
use throng::Error;

/// Gives agents an order, which they begin at once unless it is queued, and gives its id. They find their own way round
/// the walls. When none of them has it any longer, `throng_world_finished_orders` reports it. A target that is dead or
/// gone counts as stale.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_order(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    order: In<ThrongOrder>,
    out: Out<u32>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        let agents = selection(agents, world, &mut scratch.given)?;
        match world.order(agents, &required(order, "order", context)?) {
            Err(Error::Unknown { name: "agent", .. }) => Err(stale()),
            given => Ok(given.map(|id| out.offer(id.0))?),
        }
    })
}

/// Finds the order that an agent is carrying out.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_order_of(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<u32>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(answer(world.order_of(agent), "it has no order")?.0))
}

/// Gives the way that a route would take an agent to a point, as the corners of straight stretches, from where it
/// stands. Where it cannot get there, the way ends as near as it can come.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_find_path(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    to: ThrongPoint,
    out: Out<ThrongPoint>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| {
        let (buffer, agent) = (Buffer::plain(out, capacity, count)?, living(world, agent)?);
        buffer.copy(&world.find_path(agent, to)?)
    })
}

/// Finds how far an agent has left to its goal by its steering, with dear ground counted in.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_distance_left(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<f32>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(answer(world.distance_left(agent), "it is on no way to a goal")?))
}
