use super::*;
use throng::KindId;

/// Where an agent is in its behaviour.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongMind {
    /// The target that it minds, or 0.
    pub target: ThrongHandle,
    /// How many steps the world had taken when its state began.
    pub since: u64,
    /// The place of that state in the behaviour, from 0.
    pub state: u32,
    /// That state's `animation`.
    pub animation: u32,
}

/// Gives a behaviour to a kind, and to the kinds below it that have none of their own. The living begin it too.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_behavior(
    world: Object<ThrongWorld>,
    kind: u32,
    behavior: In<ThrongBehavior>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.set_behavior(KindId(kind), required(behavior, "behavior", context)?)?))
}

/// Finds an agent's state and target.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_state(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongMind>,
    item_size: usize,
) -> ThrongStatus {
    world.ask(agent, |world, agent, context| {
        let (state, since) = answer(world.state(agent), "the agent has no behaviour")?;
        let place = world.state_index(agent).unwrap_or(THRONG_NONE);
        let target = context.export(world.target(agent).unwrap_or_default());
        found.record(item_size, ThrongMind { target, since, state: place, animation: state.animation })
    })
}

/// Puts agents in the named state. `count` is how many have such a state.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_state(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    name: In<c_char>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_state(agents, name.text("name")?)?))
}

/// Frees agents from their behaviour, for the game to steer.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_stop_behavior(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.stop_behavior(agents)))
}
