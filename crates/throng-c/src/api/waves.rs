//! Timelines of waves, which a world spawns by itself.

use super::*;
use throng::TimelineId;

/// Says what the players see, one screen for each and up to 16, so that waves spawn out of their sight. It is part of
/// the simulation: for a replay or for lockstep, give sizes that do not depend on a window.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_screens(
    world: Object<ThrongWorld>,
    screens: In<ThrongScreen>,
    screen_count: usize,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.set_screens(&screens.import_list("screens", screen_count, context)?)?))
}

/// Starts a timeline, whose time counts from now, and gives its id. Each step then spawns what is due. If a wave is
/// placed by a screen, as it is by default, `throng_world_set_screens` must come first.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_timeline(
    world: Object<ThrongWorld>,
    timeline: In<ThrongTimeline>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.add_timeline(required(timeline, "timeline", context)?)?.0))
}

/// Changes a timeline as it plays. Its clock goes on, and each wave has the progress of the one that had its place in
/// the list.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_replace_timeline(
    world: Object<ThrongWorld>,
    id: u32,
    timeline: In<ThrongTimeline>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.replace_timeline(TimelineId(id), required(timeline, "timeline", context)?)?))
}

/// Stops a timeline. Its agents stay, and its id is never reused.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_timeline(world: Object<ThrongWorld>, timeline: u32) -> ThrongStatus {
    world.with(|world, _| {
        world.remove_timeline(TimelineId(timeline)).then_some(()).ok_or_else(|| Failure::unknown("timeline", timeline))
    })
}

/// Gives the id of every timeline, in the order of adding.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_timelines(
    world: Object<ThrongWorld>,
    out: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| {
        let ids = world.timelines().map(|(id, _)| id.0);
        Buffer::plain(out, capacity, count)?.fill_counted(world.timelines().count(), ids)
    })
}

/// Has the first wave that has yet to come in this round begin in the next step, whatever it waits for, and gives
/// whether there was one.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_call_wave(world: Object<ThrongWorld>, timeline: u32, out: Out<Flag>) -> ThrongStatus {
    world.make(out, |world, _| Ok(world.call_wave(TimelineId(timeline))?.into()))
}

/// Puts a timeline's clock forward. What is owed, and what would have come meanwhile, is never spawned or told of.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_skip_timeline(world: Object<ThrongWorld>, timeline: u32, seconds: f32) -> ThrongStatus {
    world.with(|world, _| Ok(world.skip_timeline(TimelineId(timeline), seconds)?))
}

/// Gives how far the wave at a place in a timeline's list has got. Places count from 0.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_wave_status(
    world: Object<ThrongWorld>,
    timeline: u32,
    wave: u32,
    found: Out<ThrongWaveStatus>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        let status = answer(world.wave_status(TimelineId(timeline), wave), "there is no such timeline or wave")?;
        found.record(item_size, Export::export(&status, context))
    })
}
