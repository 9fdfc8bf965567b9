//! A world's life, its step and its counts.

use super::queries::Pairs;
use super::*;
use crate::seekers::Seekers;
use crate::threads::Threads;
use std::sync::Arc;
use throng::combat::Choice;
use throng::exec::Simd;
use throng::{Handle, World, index::Hit};

/// A crowd, the ground it walks on, and the step that moves it.
pub struct ThrongWorld {
    pub(crate) world: World,
    pub(crate) threads: Arc<Threads>,
    pub(crate) scratch: Scratch,
}

/// Lists on their way in or out, kept so that a warm call allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) given: Vec<Handle>,
    pub(crate) found: Vec<Handle>,
    pub(crate) hits: Vec<Hit<Handle>>,
    pub(crate) pairs: Pairs,
    pub(crate) seekers: Seekers,
    pub(crate) choices: Vec<Choice>,
}

impl Opaque for ThrongWorld {
    const NAME: &str = "world";
}

impl ThrongWorld {
    pub(crate) fn new(world: World) -> Outcome<Self> {
        #[cfg(target_family = "wasm")]
        let world = crate::wasm::timed(world);
        Ok(Self { world, threads: Threads::new(1)?.into(), scratch: Scratch::default() })
    }
}

impl Object<ThrongWorld> {
    #[inline]
    pub(crate) fn with_scratch(self, work: impl FnOnce(&mut World, Context, &mut Scratch) -> Outcome) -> ThrongStatus {
        self.call(|it| {
            let context = Context::of(&it.world);
            work(&mut it.world, context, &mut it.scratch)
        })
    }

    #[inline]
    pub(crate) fn with(self, work: impl FnOnce(&mut World, Context) -> Outcome) -> ThrongStatus {
        self.with_scratch(|world, context, _| work(world, context))
    }

    /// An edit that cannot be refused.
    pub(crate) fn change(self, change: impl FnOnce(&mut World)) -> ThrongStatus {
        self.with(|world, _| {
            change(world);
            Ok(())
        })
    }

    /// An edit with a result, which the caller may not want.
    pub(crate) fn make<T>(self, out: Out<T>, work: impl FnOnce(&mut World, Context) -> Outcome<T>) -> ThrongStatus {
        self.with(|world, context| work(world, context).map(|made| out.offer(made)))
    }

    /// A question about one agent.
    pub(crate) fn ask(self, agent: ThrongHandle, ask: impl FnOnce(&World, Handle, Context) -> Outcome) -> ThrongStatus {
        self.with(|world, context| ask(world, living(world, agent)?, context))
    }
}

/// Makes an empty world that steps on one thread. `settings` and `message` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_new(
    settings: In<ThrongSettings>,
    out: Out<Object<ThrongWorld>>,
    message: Out<ThrongMessage>,
) -> ThrongStatus {
    create(out, message, || ThrongWorld::new(World::new(settings.import("settings", Context::default())?)?))
}

/// Frees a world. Null is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_free(world: Object<ThrongWorld>) -> ThrongStatus {
    world.free()
}

/// Moves the world on by one step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_step(world: Object<ThrongWorld>) -> ThrongStatus {
    world.call(|it| {
        it.world.step(&it.threads);
        Ok(())
    })
}

/// Has steps work on so many threads, the caller's included; 0 is one for each core. It changes no result.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_threads(world: Object<ThrongWorld>, threads: u32) -> ThrongStatus {
    world.call(|it| Ok(Threads::new(threads as usize).map(|pool| it.threads = pool.into())?))
}

/// Says whether steps use the widest vector instructions that the CPU has, as at first. It changes no result.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_simd(world: Object<ThrongWorld>, widest: Flag) -> ThrongStatus {
    world.change(|world| world.set_simd(if widest.into() { Simd::auto() } else { Simd::off() }))
}

/// Makes room for so many agents, so that spawning them allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_reserve(world: Object<ThrongWorld>, agents: usize) -> ThrongStatus {
    world.with(|world, _| Ok(world.reserve(agents)?))
}

/// A world's counts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongWorldInfo {
    /// As in its settings.
    pub seed: u64,
    /// Steps taken.
    pub steps: u64,
    /// Agents alive, sleepers included.
    pub agents: u64,
    /// Projectiles in flight.
    pub projectiles: u64,
    /// Areas in play.
    pub areas: u64,
    /// Pickups in play.
    pub pickups: u64,
    /// Spawns that the cap on agents has refused.
    pub refused_spawns: u64,
    /// Launches that their cap has refused.
    pub refused_projectiles: u64,
    /// Casts that their cap has refused.
    pub refused_areas: u64,
    /// Drops that their cap has refused.
    pub refused_pickups: u64,
    /// Events of the last step that passed `max_events`, and so are not told.
    pub dropped_events: u64,
    /// As in its settings.
    pub step_seconds: f32,
    /// Real seconds that the latest step took, for `throng_clock_govern`.
    pub last_step: f32,
    /// How many times a pattern has lost shots to the cap on one step's work.
    pub patterns_cut_short: u64,
}

/// Gives the world's counts.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_info(
    world: Object<ThrongWorld>,
    out: Out<ThrongWorldInfo>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, _| {
        let info = ThrongWorldInfo {
            seed: world.settings().seed,
            steps: world.steps(),
            agents: world.len() as u64,
            projectiles: world.projectiles().len() as u64,
            areas: world.areas().len() as u64,
            pickups: world.pickups().len() as u64,
            refused_spawns: world.refused_spawns(),
            refused_projectiles: world.projectiles().refused(),
            refused_areas: world.areas().refused(),
            refused_pickups: world.pickups().refused(),
            dropped_events: world.events().dropped(),
            step_seconds: world.settings().step_seconds,
            last_step: world.profiler().last_step(),
            patterns_cut_short: world.projectiles().patterns_cut_short(),
        };
        out.record(item_size, info)
    })
}
