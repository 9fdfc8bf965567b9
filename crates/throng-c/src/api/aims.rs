//! Choosing targets.

use super::*;
use throng::combat::{Aim, Choice, Priority};

/// Which of the agents in range is the best target. Ties go to the earliest spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongPriority {
    /// The one whose rim is nearest.
    Nearest = 0,
    /// The one whose rim is farthest.
    Farthest = 1,
    /// The one with the least distance left to go. Those going nowhere come last.
    First = 2,
    /// The one with the most distance left to go. Those going nowhere come last.
    Last = 3,
    /// The one with the most health. Those without health come last.
    Strongest = 4,
    /// The one with the least health. Those without health come last.
    Weakest = 5,
    /// The one with the most other targets about it, counted on a grid; see `ThrongAim.cluster_radius`.
    Densest = 6,
    /// Any, with equal chances.
    Random = 7,
}

choices!(ThrongPriority as Priority { Nearest, Farthest, First, Last, Strongest, Weakest, Densest, Random });

/// How targets are chosen.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongAim {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The range, as if its owner stood at the origin and faced +x. The default has no end.
    pub shape: ThrongShape,
    /// The layers of its targets.
    pub layers: ThrongLayers,
    /// Which is the best.
    pub priority: Unchecked<ThrongPriority>,
    /// How many it takes, best first.
    pub count: u32,
    /// If not empty, only agents with one of these statuses.
    pub with: ThrongStatuses,
    /// Only agents with none of these statuses.
    pub without: ThrongStatuses,
    /// About how far round an agent `THRONG_PRIORITY_DENSEST` counts, in world units.
    pub cluster_radius: f32,
    /// Whether it keeps its last best target for as long as that passes every test.
    pub sticky: Flag,
    /// Only agents that no wall hides.
    pub line_of_sight: Flag,
    /// Passes over agents that the shots already meant for them will kill.
    pub skips_doomed: Flag,
}

definition!(ThrongAim as Aim {
    layers, priority, count, with, without, cluster_radius, sticky, line_of_sight, skips_doomed
} others |_| { shape: ThrongShape::UNSET } finish |given, made, context| {
    given.shape.replace(&mut made.shape, "ThrongAim.shape", context)
});

/// Fills a `ThrongAim` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_aim_init(out: Out<ThrongAim>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// A tower, or anything else of the game's own that wants targets now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSeeker {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// How many times it will deal `damage` to each target. The default is 1.
    pub times: u32,
    /// How it chooses.
    pub aim: In<ThrongAim>,
    /// What it will do to each target, for later seekers that skip the doomed; or null.
    pub damage: In<ThrongDamage>,
    /// Its own agent, which it never chooses.
    pub owner: ThrongHandle,
    /// Its last target, for a sticky aim.
    pub current: ThrongHandle,
    /// Where it stands.
    pub position: ThrongPoint,
    /// The way it faces, of any length. The default is +x.
    pub facing: ThrongPoint,
}

defaults!(
    ThrongSeeker,
    ThrongSeeker {
        size: size_of::<ThrongSeeker>() as u32,
        times: 1,
        aim: In::NULL,
        damage: In::NULL,
        owner: 0,
        current: 0,
        position: ThrongPoint::ORIGIN,
        facing: [1.0, 0.0].into(),
    }
);

/// Fills a `ThrongSeeker` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_seeker_init(out: Out<ThrongSeeker>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// A target that a seeker chose.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongChoice {
    /// Its target.
    pub target: ThrongHandle,
    /// The seeker's place in the call, from 0.
    pub seeker: u32,
}

record!(ThrongChoice from Choice { target, seeker });

/// Chooses targets for the game's own towers or spells: by seeker, each one's best first. It changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_choose_targets(
    world: Object<ThrongWorld>,
    seekers: In<ThrongSeeker>,
    seeker_count: usize,
    out: Out<ThrongChoice>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        let Scratch { seekers: room, choices, .. } = scratch;
        room.lend(seekers, seeker_count, context, |seekers| Ok(world.choose_targets(seekers, choices)?))?;
        Buffer::new(out, item_size, capacity, count)?.fill(exported(choices, context))
    })
}

/// Has the weapons that agents now carry choose by another priority, as a player picks for one tower.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_priority(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    priority: Unchecked<ThrongPriority>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.set_priority(agents, Import::<Priority>::import(priority, "priority", context)?))
    })
}

/// Has the weapons that agents carry choose by their own priority again.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_clear_priority(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_priority(agents, None)))
}
