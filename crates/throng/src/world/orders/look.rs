//! What a look at an order finds of each member.

use glam::Vec2;

/// What one look finds of a member.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    pub(super) position: Vec2,
    pub(super) radius: f32,
    /// World units to the end of the shared way. Infinite where that is not known, and 0 once it has come to rest there.
    pub(super) left: f32,
    pub(super) minds_walls: bool,
    /// It is off its orders, or stands to shoot.
    pub(super) is_fighting: bool,
    /// It has a later order, so this one is a waypoint.
    pub(super) is_passing: bool,
}
