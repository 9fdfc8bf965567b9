//! Combat's part in a world.

use super::World;
use crate::store::Handle;

impl World {
    /// Before steering. May write movers' steering and pace.
    pub(super) fn behave(&mut self) {}

    /// After separation. May fill `work.shove` by row, and must not add, remove or move rows.
    pub(super) fn knock_back(&mut self) {}

    /// After the move, with a fresh index and `steps` already counting this step.
    pub(super) fn fight(&mut self) {}

    /// A new agent has a slot and a kind, and is in a row or asleep.
    pub(super) fn enlist(&mut self, _agent: Handle) {}

    /// An agent is about to be removed, for whatever reason.
    pub(super) fn discharge(&mut self, _agent: Handle) {}
}
