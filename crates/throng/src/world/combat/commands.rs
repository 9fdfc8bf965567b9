//! What orders ask of combat.

use super::World;
use crate::store::Handle;

impl World {
    /// Whether an agent is there and not dead. A sleeper is.
    pub(in crate::world) fn is_living(&self, agent: Handle) -> bool {
        self.contains(agent) && !self.state.combat.healths.is_dead(agent)
    }

    /// Whether one of an agent's weapons last found a target that is `wanted`, and that is still living.
    pub(in crate::world) fn is_shooting(&self, agent: Handle, wanted: impl Fn(Handle) -> bool) -> bool {
        self.state.combat.armory.mounts_of(agent).any(|mount| wanted(mount.target) && self.is_living(mount.target))
    }

    /// Has its behaviour think in the next step.
    pub(in crate::world) fn rethink(&mut self, agent: Handle) {
        self.state.combat.behaviors.wake(agent);
    }
}
