//! Changing agents that exist. Each call's `count` is how many it changed.

use super::*;
use throng::{Layers, Overrides};

/// Tells agents where to go.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_steer(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    steering: ThrongSteering,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| Ok(world.steer(agents, steering.import("steering", context)?)?))
}

/// Steers each agent of a list by a velocity of its own.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_velocities(
    world: Object<ThrongWorld>,
    agents: In<ThrongHandle>,
    agent_count: usize,
    velocities: In<ThrongPoint>,
    velocity_count: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit_list((agents, agent_count), count, |world, agents| {
        Ok(world.set_velocities(agents, velocities.twins("velocities", velocity_count)?)?)
    })
}

/// Values that replace an agent's own. Each points at its new value, or is null to leave it. `ThrongKind` explains
/// them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongOverrides {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The new radius.
    pub radius: In<f32>,
    /// The new mass.
    pub mass: In<f32>,
    /// The new speed.
    pub speed: In<f32>,
    /// The new layers to be on.
    pub layers: In<ThrongLayers>,
    /// The new layers to be pushed by.
    pub collides: In<ThrongLayers>,
    /// Whether it now slows behind others.
    pub slows_when_blocked: In<Flag>,
    /// Whether walls now stop it.
    pub stops_at_walls: In<Flag>,
    /// Whether it is now removed at its goal.
    pub despawns_on_arrival: In<Flag>,
}

defaults!(
    ThrongOverrides,
    ThrongOverrides {
        size: size_of::<ThrongOverrides>() as u32,
        radius: In::NULL,
        mass: In::NULL,
        speed: In::NULL,
        layers: In::NULL,
        collides: In::NULL,
        slows_when_blocked: In::NULL,
        stops_at_walls: In::NULL,
        despawns_on_arrival: In::NULL,
    }
);

/// Fills a `ThrongOverrides` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_overrides_init(out: Out<ThrongOverrides>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

impl Import<Overrides> for ThrongOverrides {
    fn import(self, name: &str, _: Context) -> Outcome<Overrides> {
        Ok(Overrides::default()
            .radius(self.radius.optional(name)?)
            .mass(self.mass.optional(name)?)
            .speed(self.speed.optional(name)?)
            .layers(self.layers.optional(name)?.map(Layers))
            .collides(self.collides.optional(name)?.map(Layers))
            .slows_when_blocked(self.slows_when_blocked.optional(name)?.map(bool::from))
            .stops_at_walls(self.stops_at_walls.optional(name)?.map(bool::from))
            .despawns_on_arrival(self.despawns_on_arrival.optional(name)?.map(bool::from)))
    }
}

/// Overrides agents' values.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    overrides: In<ThrongOverrides>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.set(agents, &required(overrides, "overrides", context)?)?)
    })
}

/// Gives agents a number of the game's own, which their events carry.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_user_data(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    data: u64,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_user_data(agents, data)))
}

/// Puts agents on a point, with no motion to draw or to hit on the way.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_teleport(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    to: ThrongPoint,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.teleport(agents, to)?))
}

/// Teleports each agent of a list to a point of its own.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_teleport_many(
    world: Object<ThrongWorld>,
    agents: In<ThrongHandle>,
    agent_count: usize,
    to: In<ThrongPoint>,
    to_count: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit_list((agents, agent_count), count, |world, agents| {
        Ok(world.teleport_many(agents, to.twins("to", to_count)?)?)
    })
}

/// Moves an agent as the host's own physics did. This is motion: it is drawn smoothly, and can be hit on the way.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_move_to(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    to: ThrongPoint,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.move_to(living(world, agent)?, to).map(drop)?))
}

/// Moves each agent of a list to a point of its own, as `throng_world_move_to` does.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_move_many(
    world: Object<ThrongWorld>,
    agents: In<ThrongHandle>,
    agent_count: usize,
    to: In<ThrongPoint>,
    to_count: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit_list((agents, agent_count), count, |world, agents| {
        Ok(world.move_many(agents, to.twins("to", to_count)?)?)
    })
}

/// Turns agents to face one way for good, which aims their cones and beams. With null they face the way they walk.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_face(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    direction: In<ThrongPoint>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| {
        Ok(world.face(agents, direction.optional("direction")?.map(Into::into))?)
    })
}

/// Gives the way an agent faces, of length 1.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_facing(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongPoint>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(world.facing(agent).ok_or_else(stale)?.into()))
}
