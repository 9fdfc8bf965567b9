//! The profiler's figures.

use super::*;
use throng::profile::{Section, Summary};

/// The steps since the profiler was last reset. Times are in seconds.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSummary {
    /// How many steps have ended.
    pub steps: u64,
    /// Pairs of bodies that the latest step tested.
    pub pair_tests: u64,
    /// Bytes in use, as last set.
    pub memory: u64,
    /// The mean step.
    pub mean: f32,
    /// The median step.
    pub p50: f32,
    /// The 99th-percentile step.
    pub p99: f32,
    /// The longest step.
    pub worst: f32,
    /// The latest step.
    pub last: f32,
}

record!(ThrongSummary from Summary { steps, pair_tests, memory, mean, p50, p99, worst, last });

/// The times of one stage of the step, in seconds.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSection {
    /// How many times it was recorded.
    pub calls: u64,
    /// All its time, shared out over the steps.
    pub per_step: f32,
    /// Its mean call.
    pub mean: f32,
    /// Its latest call.
    pub last: f32,
    /// Its longest call.
    pub worst: f32,
}

record!(ThrongSection from Section<'_> { calls, per_step, mean, last, worst });

/// Gives the profiler's figures for whole steps.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_summary(
    world: Object<ThrongWorld>,
    out: Out<ThrongSummary>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| out.record(item_size, Export::export(&world.profiler().summary(), context)))
}

/// Gives the profiler's figures for one stage, such as "separate".
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_section(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    found: Out<ThrongSection>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        let section = answer(world.profiler().section(name.text("name")?), "no stage of that name has run")?;
        found.record(item_size, Export::export(&section, context))
    })
}

/// Has the profiler forget its times, as after a warm-up.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_reset_profiler(world: Object<ThrongWorld>) -> ThrongStatus {
    world.change(|world| world.profiler_mut().reset())
}
