use super::*;
use throng::KindId;
use throng::combat::{Aim, Behavior, Movement, State, Transition};

/// How an agent moves while in a state. With no target, those that need one move as ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongMovement {
    /// By the steering that its kind or the game last gave it, such as a flow field.
    Ordered = 0,
    /// Not at all. It keeps its place on its route.
    Stand = 1,
    /// Straight for its target.
    Chase = 2,
    /// Straight away from its target.
    Flee = 3,
    /// To the state's `distance` from its target, rim to rim.
    KeepDistance = 4,
    /// In a straight line through where its target stood when the state began.
    Charge = 5,
    /// By the state's `steering`.
    Steer = 6,
}

choices!(ThrongMovement { Ordered, Stand, Chase, Flee, KeepDistance, Charge, Steer });

/// A way out of a state, taken when all of its conditions hold.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongTransition {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The agent has been in the state for this many seconds.
    pub after: f32,
    /// The name of the next state. A state may name itself, to begin again.
    pub to: In<c_char>,
    /// It has a target, and the gap from rim to rim is at most this. Infinite is no condition.
    pub within: f32,
    /// It has no target, or the gap is more than this. 0 is no condition.
    pub beyond: f32,
    /// Its share of health is under this. Infinite is no condition.
    pub health_below: f32,
    /// Its share of health is at least this.
    pub health_above: f32,
}

definition!(ThrongTransition as Transition { after, to, within, beyond, health_below, health_above });

/// Fills a `ThrongTransition` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_transition_init(out: Out<ThrongTransition>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// One row of a behaviour.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongState {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// How the agent moves.
    pub movement: Unchecked<ThrongMovement>,
    /// What transitions call it.
    pub name: In<c_char>,
    /// What it attacks the behaviour's target with. Of the weapon's own aim, only the shape and the line of sight
    /// count. The cooldown runs on through other states.
    pub attack: In<ThrongWeapon>,
    /// Its ways out. The first that holds is taken.
    pub transitions: In<ThrongTransition>,
    /// The length of `transitions`.
    pub transition_count: usize,
    /// For `THRONG_MOVEMENT_STEER`.
    pub steering: ThrongSteering,
    /// For `THRONG_MOVEMENT_KEEP_DISTANCE`.
    pub distance: f32,
    /// Multiplies the agent's speed, up to 1,000 times.
    pub speed: f32,
    /// The game's own number for how it looks.
    pub animation: u32,
    /// Seconds in the state before its first attack.
    pub windup: f32,
    /// The share by which the times of its transitions are longer or shorter by chance, so that a herd does not move
    /// as one.
    pub jitter: f32,
}

definition!(ThrongState as State { name, attack, speed, animation, windup, jitter }
lists { transitions by transition_count } others |_| {
    movement: ThrongMovement::Ordered.into(),
    steering: Export::export(&throng::Steering::Idle, Context::default()),
    distance: 0.0
} finish |given, made, context| {
    made.movement = match given.movement.import("ThrongState.movement", context)? {
        ThrongMovement::Ordered => Movement::Ordered,
        ThrongMovement::Stand => Movement::Stand,
        ThrongMovement::Chase => Movement::Chase,
        ThrongMovement::Flee => Movement::Flee,
        ThrongMovement::KeepDistance => Movement::KeepDistance(given.distance),
        ThrongMovement::Charge => Movement::Charge,
        ThrongMovement::Steer => Movement::Steer(given.steering.import("ThrongState.steering", context)?),
    };
    Ok(())
});

/// Fills a `ThrongState` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_state_init(out: Out<ThrongState>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// What a kind of agent does by itself: a few states, of which it starts in the first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongBehavior {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Seconds between its looks at its target and its health. Timers and attacks do not wait for one.
    pub reaction: f32,
    /// How it chooses the one target that its states move by, measure to and attack. With null it has none.
    pub aim: In<ThrongAim>,
    /// From 1 to 256 states.
    pub states: In<ThrongState>,
    /// The length of `states`.
    pub state_count: usize,
}

definition!(ThrongBehavior as Behavior { reaction }
lists { states by state_count } others |_| { aim: In::NULL } finish |given, made, context| {
    if let Some(aim) = Import::<Option<Aim>>::import(given.aim, "ThrongBehavior.aim", context)? {
        made.aim = aim;
    }
    Ok(())
});

/// Fills a `ThrongBehavior` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_behavior_init(out: Out<ThrongBehavior>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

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
