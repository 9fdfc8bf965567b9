//! Active regions and time slices.

use super::*;
use throng::{Filter, SliceId};

/// An upright box.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongRegion {
    /// Its lowest corner.
    pub min: ThrongPoint,
    /// Its highest corner.
    pub max: ThrongPoint,
}

// SAFETY: it is two points in `repr(C)`.
unsafe impl Twin<[[f32; 2]; 2]> for ThrongRegion {}

/// Sets up to 256 boxes in which agents stay awake. One that is further than `padding` outside them all does what its
/// kind's `offscreen` says. With none, everywhere is active. They change the result, so never take them from a window.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_active_regions(
    world: Object<ThrongWorld>,
    regions: In<ThrongRegion>,
    region_count: usize,
    padding: f32,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.set_active_regions(regions.twins("regions", region_count)?, padding)?))
}

/// With false, everywhere is active from the next step on, whatever regions are set.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_sleeping_allowed(world: Object<ThrongWorld>, allowed: Flag) -> ThrongStatus {
    world.change(|world| world.set_sleeping_allowed(allowed.into()))
}

/// Wakes agents, and lets them ignore the regions for `seconds`. `INFINITY` pins them awake, and 0 ends that.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_keep_awake(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    seconds: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.keep_awake(agents, seconds)?))
}

/// Adds a system that gives each agent that passes `filter` one turn in every `period` steps, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_slice(
    world: Object<ThrongWorld>,
    filter: In<ThrongFilter>,
    period: u32,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| {
        Ok(world.add_slice(Import::<Filter>::import(filter, "filter", context)?, period)?.0)
    })
}

/// Gives the agents whose turn came in the last step. A system that does not exist has none.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_turns(
    world: Object<ThrongWorld>,
    slice: u32,
    out: Out<ThrongAgentTurn>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        Buffer::new(out, item_size, capacity, count)?.fill(exported(world.turns(SliceId(slice)), context))
    })
}
