//! The owner of the agents. Its methods are split over these files by topic; `step` has the outline.

mod advance;
mod agent_columns;
mod columns;
mod combat;
mod desired;
mod discs;
mod drawing;
mod editing;
mod event_lists;
pub(crate) mod events;
mod fellows;
mod field;
mod fields;
mod fog;
mod follow_path;
mod follow_route;
mod ground;
mod indexing;
mod kinds;
mod motion;
mod move_flags;
mod neighbours;
mod noise;
mod obstacles;
pub(crate) mod orders;
mod pass;
mod pass_changes;
mod progress;
mod queries;
mod reading;
mod registry;
mod rest;
mod routing;
mod row_marks;
mod saved;
mod saves;
mod scatter;
mod selecting;
mod separate;
mod settings;
mod sift;
mod sleep;
mod slicing;
mod slow_ground;
mod snapshot;
mod spawning;
mod state;
mod steer;
mod steer_batch;
mod step;
mod substep;
mod track;
#[cfg(test)]
mod uniform_tests;
mod updating;
pub(crate) mod waves;
mod work;

pub use agent_columns::AgentColumns;
pub use drawing::{Looks, Style};
pub use fog::{Fog, FogId, Visibility};
pub use noise::Noise;
pub use obstacles::{Obstacles, ObstaclesMut};
pub use reading::Agent;
pub use settings::Settings;
pub use slicing::AgentTurn;
pub use snapshot::Snapshot;

use crate::Error;
use crate::error::check_count;
use crate::exec::Simd;
use crate::macros::reserve_total;
use crate::profile::Profiler;
use crate::random::Random;
use crate::store::Offscreen;
use agent_columns::Gathered;
use indexing::Indexes;
use state::State;
use work::Work;

/// A crowd, the ground it walks on, and the step that moves it.
///
/// Edits between steps apply at once, and every question sees them. The same calls give the same bits on every
/// platform, at any thread count.
///
/// ```
/// use throng::exec::Serial;
/// use throng::{Kind, Shape, Steering, World};
///
/// let mut world = World::default();
/// let zombie = world.add_kind(Kind::default().radius(8.0).speed(60.0).steering(Steering::seek([0.0, 0.0])))?;
/// world.spawn_in(zombie, 500, Shape::ring([0.0, 0.0], 300.0, 400.0))?;
/// for _ in 0..400 {
///     world.step(&Serial);
/// }
/// assert_eq!(world.count(Shape::circle([0.0, 0.0], 300.0)), 500);
/// # Ok::<(), throng::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct World {
    state: State,
    indexes: Indexes,
    work: Work,
    gathered: Gathered,
    profiler: Profiler,
    simd: Simd,
}

heap_bytes!(World { state, indexes, work, gathered, profiler, simd });

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// A setting is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.check_ranges()?;
        let mut world = Self::default();
        world.state.combat = combat::Combat::new(settings.seed);
        (world.state.random, world.state.settings) = (Random::new(settings.seed), settings);
        Ok(world)
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// A generator for the game's own rules, which is saved, hashed and rolled back with the world.
    pub fn random(&mut self) -> &mut Random {
        &mut self.state.random
    }

    /// The vector instructions that steps use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Chooses the vector instructions. It changes the speed and nothing else.
    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// The times and counts of the steps so far.
    pub fn profiler(&self) -> &Profiler {
        &self.profiler
    }

    /// The profiler, to record the game's own sections or to give it a timer.
    pub fn profiler_mut(&mut self) -> &mut Profiler {
        &mut self.profiler
    }

    /// Makes room for `agents` awake agents in all, so that spawning up to that many allocates nothing.
    /// Call it after adding the game's columns and slices.
    ///
    /// # Errors
    /// `agents` is 2^24 or more.
    pub fn reserve(&mut self, agents: usize) -> Result<(), Error> {
        check_count("the number of agents", agents)?;
        let rows = agents + indexing::spare_rows(agents) + rest::spare_resting_rows(agents);
        self.state.agents.reserve(agents, rows);
        self.state.slices.reserve(agents)?;
        self.indexes.awake.reserve(rows);
        self.state.combat.reserve(agents);
        if self.kinds().iter().any(|kind| matches!(kind.offscreen, Offscreen::Sleep | Offscreen::Slow(_))) {
            self.indexes.asleep.reserve(agents);
        }
        reserve_total(&mut self.state.tracks, agents);
        self.state.events.reserve(self.most_checks(rows));
        self.work.reserve(rows);
        self.reserve_waves(agents);
        Ok(())
    }
}
