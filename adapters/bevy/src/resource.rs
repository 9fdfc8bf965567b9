use crate::ComputeExecutor;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::num::NonZeroU32;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use throng::{Handle, Settings};

/// The simulation. It dereferences to [`throng::World`], and knows which agents have entities.
///
/// The plugin makes one whose step is the timestep of `Time<Fixed>`. For other [`Settings`], a new level or a loaded
/// game, insert `Throng::from(world)`: the entities of the old one then go as if their agents had been despawned.
#[derive(Resource, Debug)]
pub struct Throng {
    pub(crate) world: throng::World,
    pub(crate) id: WorldId,
    entities: HashMap<Handle, Entity>,
    handles: EntityHashMap<Handle>,
    /// Whether agents may have moved or gone since their entities last looked.
    pub(crate) is_edited: bool,
    /// Whether the plugin made it and the game has not touched it since.
    pub(crate) is_placeholder: bool,
    /// The fixed clock's reading at the last step.
    stepped_at: Option<Duration>,
}

/// Tells one resource from the next, since their handles have the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WorldId(NonZeroU32);

impl Throng {
    /// The entity of an agent, if it has one. One that is gone keeps it until [`Write`](crate::ThrongSystems::Write).
    pub fn entity(&self, agent: Handle) -> Option<Entity> {
        self.entities.get(&agent).copied()
    }

    /// The agent of an entity, from the moment that its [`Agent`](crate::Agent) is inserted.
    pub fn handle(&self, entity: Entity) -> Option<Handle> {
        self.handles.get(&entity).copied()
    }

    /// How many agents have entities.
    pub fn entity_count(&self) -> usize {
        self.handles.len()
    }

    /// Returns the entity that had this handle before, as one can after a snapshot is restored.
    pub(crate) fn link(&mut self, entity: Entity, agent: Handle) -> Option<Entity> {
        self.handles.insert(entity, agent);
        self.entities.insert(agent, entity).inspect(|former| _ = self.handles.remove(former))
    }

    pub(crate) fn despawn_agent_of(&mut self, entity: Entity) {
        if let Some(agent) = self.handles.remove(&entity) {
            self.entities.remove(&agent);
            self.world.despawn(agent);
        }
    }

    pub(crate) fn step_at(&mut self, time: &Time<Fixed>) {
        self.step(&ComputeExecutor);
        self.stepped_at = Some(time.elapsed());
    }

    /// How far through the last step to show things. A world that sat out the last fixed tick stands at its end.
    pub(crate) fn alpha(&self, time: &Time<Fixed>) -> f32 {
        if self.stepped_at == Some(time.elapsed()) { time.overstep_fraction().min(1.0) } else { 1.0 }
    }
}

impl From<throng::World> for Throng {
    fn from(world: throng::World) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self {
            world,
            id: WorldId(NonZeroU32::MIN.saturating_add(NEXT_ID.fetch_add(1, Relaxed))),
            entities: default(),
            handles: default(),
            is_edited: true,
            is_placeholder: false,
            stepped_at: None,
        }
    }
}

impl FromWorld for Throng {
    /// A timestep that no world can have leaves the default step, and the first step warns of the difference.
    fn from_world(world: &mut World) -> Self {
        let timestep = world.get_resource_or_init::<Time<Fixed>>().timestep();
        let simulation = throng::World::new(Settings::default().step_seconds(timestep.as_secs_f32()));
        Self { is_placeholder: true, ..Self::from(simulation.unwrap_or_default()) }
    }
}

impl Deref for Throng {
    type Target = throng::World;

    #[inline]
    fn deref(&self) -> &throng::World {
        &self.world
    }
}

impl DerefMut for Throng {
    #[inline]
    fn deref_mut(&mut self) -> &mut throng::World {
        (self.is_edited, self.is_placeholder) = (true, false);
        &mut self.world
    }
}
