//! Where the agent in a row is, and how far it has just moved.

use crate::store::Agents;
use glam::Vec2;

#[inline(always)]
pub(super) fn position(agents: &Agents, row: usize) -> Vec2 {
    Vec2::new(agents.rows.x[row], agents.rows.y[row])
}

#[inline]
pub(super) fn motion(agents: &Agents, row: usize) -> Vec2 {
    position(agents, row) - Vec2::from(agents.rows.previous[row])
}
