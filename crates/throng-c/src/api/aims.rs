//! Choosing targets.

use super::*;
use throng::combat::Priority;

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
