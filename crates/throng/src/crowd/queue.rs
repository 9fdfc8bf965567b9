//! The rule for passing in its commonest case: a crowd with one goal, in the open.

use super::passing::MARGIN;
use glam::Vec2;

/// One with the same goal, who is either at it or going there, and does not insist.
#[derive(Clone, Copy)]
pub(crate) struct Fellow {
    pub(crate) position: Vec2,
    pub(crate) heading: Vec2,
    pub(crate) radius: f32,
    pub(crate) is_at_goal: bool,
}

/// Among fellows in the open nobody needs way, so all that `maneuver` finds is its `is_at_goal` and its `queue`. This
/// gives those two with no branch. `quarry` is where the goal is, if that is an agent.
#[inline(always)]
pub(crate) fn queue_up(own: Fellow, quarry: Option<Vec2>, others: impl Iterator<Item = Fellow>) -> (bool, u64) {
    let (quarry, mut is_at_goal, mut queue) = (quarry.unwrap_or(Vec2::NAN), false, 0);
    for (place, other) in others.enumerate() {
        let offset = other.position - own.position;
        let (distance, smaller) = (offset.length(), if other.radius < own.radius { other.radius } else { own.radius });
        let is_near = (distance - own.radius - other.radius < MARGIN * smaller) & (distance > 1e-15);
        let toward = offset / distance;
        let (ahead, facing) = (own.heading.dot(toward), -other.heading.dot(toward));
        let leads = (facing > ahead) | (facing == ahead) & ((toward.x > 0.0) | (toward.x == 0.0) & (toward.y > 0.0));
        let is_goal = quarry.distance_squared(other.position) <= other.radius * other.radius;
        is_at_goal |= is_near & (ahead > 0.0) & (is_goal | other.is_at_goal & !leads);
        queue |= u64::from(is_near & leads & !is_goal & !other.is_at_goal) << place;
    }
    (is_at_goal, queue)
}
