//! What an entity remembers of its agent, so that most passes over the entities need not look in the simulation.

use crate::Throng;
use crate::resource::WorldId;
use bevy::prelude::*;
use throng::Handle;

#[derive(Component, Clone, Debug)]
pub(crate) struct Link {
    pub(crate) handle: Handle,
    /// `None` while the entity waits to become an agent.
    pub(crate) world: Option<WorldId>,
    previous: Vec2,
    position: Vec2,
    /// What the `Transform` was last left at. Anything else there is the game's doing.
    shown: Vec2,
    pub(crate) is_gone: bool,
    /// It has just joined, so a first move places it and is no motion.
    pub(crate) is_new: bool,
    /// Off from a move by the game at the frame rate, which is smooth already, until it next stands still.
    pub(crate) is_interpolated: bool,
    was_warned_of: bool,
}

impl Default for Link {
    fn default() -> Self {
        Self {
            handle: Handle::NONE,
            world: None,
            previous: Vec2::ZERO,
            position: Vec2::ZERO,
            // A NaN that no arithmetic gives, so that any `Transform` counts as moved.
            shown: Vec2::splat(f32::from_bits(u32::MAX)),
            is_gone: false,
            is_new: true,
            is_interpolated: true,
            was_warned_of: false,
        }
    }
}

impl Link {
    /// Compares bits, so that a NaN which stays is seen only once.
    #[inline]
    pub(crate) fn was_moved(&self, transform: &Transform) -> bool {
        transform.translation.x.to_bits() != self.shown.x.to_bits()
            || transform.translation.y.to_bits() != self.shown.y.to_bits()
    }

    pub(crate) fn accept(&mut self, transform: &Transform) {
        self.shown = transform.translation.truncate();
    }

    #[inline]
    pub(crate) fn fetch(&mut self, throng: &Throng) {
        let Some(world) = self.world else { return };
        let last_move = throng.last_move(self.handle).filter(|_| world == throng.id);
        self.is_gone = last_move.is_none();
        if let Some([previous, position]) = last_move {
            (self.previous, self.position) = (previous.into(), position.into());
            self.is_interpolated |= self.previous == self.position;
        }
    }

    /// Puts the entity `alpha` of the way through its last step. One that stands still is not marked as changed.
    #[inline]
    pub(crate) fn show(&mut self, transform: &mut Mut<Transform>, alpha: f32) {
        if self.world.is_none() || self.is_gone {
            return;
        }
        let lag = if self.is_interpolated { 1.0 - alpha } else { 0.0 };
        self.shown = self.position - (self.position - self.previous) * lag;
        if self.was_moved(transform) {
            let translation = &mut transform.translation;
            (translation.x, translation.y) = (self.shown.x, self.shown.y);
        }
    }

    /// Says nothing after the first time, since a fault that is made every frame would flood the log.
    pub(crate) fn warn_once(&mut self, entity: Entity, name: Option<&Name>, what: &str, error: &throng::Error) {
        if !std::mem::replace(&mut self.was_warned_of, true) {
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            log::warn!("entity {entity}{name} {what}: {error}");
        }
    }
}
