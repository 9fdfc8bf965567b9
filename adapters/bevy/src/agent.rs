//! How an entity becomes an agent, and how the two part.

use crate::Throng;
use crate::link::Link;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use throng::{Error, Handle, KindId};

/// Makes its entity an agent, at once. [`Throng::handle`] then names it in every call of the simulation.
///
/// The x and y of its `Transform` are the agent's position, so it should have no parent, or one that stays at the
/// origin. Changing them moves the agent. The z, rotation and scale are the game's own.
///
/// Removing or replacing the component, or despawning the entity, despawns the agent. When the agent goes first, as by
/// dying, the component is removed after that step and the entity is despawned at the end of the frame, unless it has
/// [`KeepEntity`].
///
/// If the simulation refuses it, as for a NaN position or an unknown kind, the entity is skipped with one warning. It
/// tries again whenever its position changes.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = on_insert, on_discard = on_discard)]
#[require(Transform, Link)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Agent(Origin);

/// Holds plain numbers, which can be reflected.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Kind(u32),
    Handle(u64),
}

impl Agent {
    /// A new agent of this kind, where the `Transform` is.
    pub fn new(kind: KindId) -> Self {
        Self(Origin::Kind(kind.0))
    }

    /// An agent that exists and has no entity: one of a horde or of a loaded game, or one whose handle was wanted
    /// before its entity was spawned. The `Transform` is moved to it.
    pub fn adopt(agent: Handle) -> Self {
        Self(Origin::Handle(agent.to_bits()))
    }

    fn find_or_spawn(self, throng: &mut Throng, position: Vec2) -> Result<Handle, Error> {
        match self.0 {
            Origin::Kind(kind) => throng.spawn(KindId(kind), position),
            Origin::Handle(bits) => {
                let agent = Handle::from_bits(bits);
                let taken = |owner| Err(Error::Invalid(format!("{agent:?} belongs to entity {owner}")));
                throng.entity(agent).map_or(Ok(agent), taken)
            }
        }
    }
}

/// Lets an entity outlive its agent, as for a death animation. It only loses its [`Agent`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct KeepEntity;

fn on_insert(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut link) = world.get_mut::<Link>(context.entity) {
        *link = Link::default();
    }
    join(&mut world, context.entity);
}

fn on_discard(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut throng) = world.get_resource_mut::<Throng>() {
        throng.despawn_agent_of(context.entity);
    }
}

/// Gives a waiting entity its agent. Returns `None` if the entity or the resource is not ready for that.
pub(crate) fn join(world: &mut DeferredWorld, entity: Entity) -> Option<()> {
    let (agent, placed) = (*world.get::<Agent>(entity)?, *world.get::<Transform>(entity)?);
    let mut link = world.get::<Link>(entity).filter(|link| link.world.is_none())?.clone();
    let mut throng = world.get_resource_mut::<Throng>()?;
    link.accept(&placed);
    match agent.find_or_spawn(&mut throng, placed.translation.truncate()) {
        Ok(handle) => {
            (link.handle, link.world) = (handle, Some(throng.id));
            link.fetch(&throng);
            let former = if link.is_gone { None } else { throng.link(entity, handle) };
            if let Some(mut former) = former.and_then(|former| world.get_mut::<Link>(former)) {
                (former.handle, former.is_gone) = (Handle::NONE, true);
            }
            link.show(&mut world.get_mut::<Transform>(entity)?, 1.0);
        }
        Err(error) => link.warn_once(entity, world.get::<Name>(entity), "is skipped, and is no agent", &error),
    }
    *world.get_mut::<Link>(entity)? = link;
    Some(())
}

/// Entities whose agents went in this frame. They last until its end, so that readers of messages can look at them.
#[derive(Resource, Default)]
pub(crate) struct Leaving(pub(crate) Vec<Entity>);

type Unwanted = (Without<Agent>, Without<KeepEntity>);

pub(crate) fn despawn_leavers(mut commands: Commands, mut leaving: ResMut<Leaving>, unwanted: Query<(), Unwanted>) {
    for entity in leaving.0.drain(..).filter(|&entity| unwanted.contains(entity)) {
        commands.entity(entity).try_despawn();
    }
}
