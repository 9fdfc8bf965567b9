//! Keeps an agent's place on a path.

use super::desired::CROWDED_REACH;
use super::ground::Ground;
use crate::nav::Path;
use crate::store::{Flags, Mover, Steering};
use glam::Vec2;

/// One that comes back to a path goes on from where it left, unless that stretch is farther off than twice the nearest
/// one and so many radii.
const REJOIN_REACH: f32 = 8.0;

/// The point that the agent makes for on `path`.
pub(super) fn next_waypoint(path: &Path, mover: &Mover, position: Vec2, radius: f32) -> usize {
    let next = usize::from(mover.waypoint);
    if next >= path.points().len() {
        return path.join(position);
    }
    if !mover.flags.has(Flags::LEFT_PATH) {
        return next;
    }
    let nearest = path.join(position);
    let [own_gap, least_gap] = [next, nearest].map(|end| path.squared_gap(position, end).sqrt());
    if own_gap <= 2.0 * least_gap + REJOIN_REACH * radius { next } else { nearest }
}

impl Ground {
    fn is_clear(&self, mover: &Mover, from: Vec2, to: Vec2) -> bool {
        !mover.flags.has(Flags::STOPS_AT_WALLS) || self.walls.as_ref().is_none_or(|walls| walls.is_walkable(from, to))
    }

    /// Passes every waypoint that the agent has reached, and returns the one that it then makes for.
    pub(super) fn follow(&self, path: &Path, mover: &mut Mover, position: Vec2, radius: f32, stride: f32) -> usize {
        let (point, mut waypoint) =
            (|at: usize| Vec2::from(path.points()[at]), next_waypoint(path, mover, position, radius));
        let reach = if mover.flags.has(Flags::JOSTLED) { CROWDED_REACH * radius } else { 0.0 } + stride;
        // Once round at most, or a small loop would never be left.
        for _ in 1..path.points().len() {
            let (Some(after), here) = (path.after(waypoint), point(waypoint)) else { break };
            let is_beyond =
                path.before(waypoint).is_some_and(|before| (position - here).dot(here - point(before)) >= 0.0);
            let squared = here.distance_squared(position);
            // To take a short cut it must see where that leads, unless the path itself runs through a wall.
            let may_cut = || self.is_clear(mover, position, point(after)) || !self.is_clear(mover, here, point(after));
            if !(squared <= stride * stride || (is_beyond || squared <= reach * reach) && may_cut()) {
                break;
            }
            waypoint = after;
        }
        mover.waypoint = waypoint as u16;
        mover.flags.set(Flags::LEFT_PATH, false);
        waypoint
    }

    /// Sends an agent that has been pushed back behind a wall to the corner that it had passed.
    pub(super) fn regain_path(&self, mover: &mut Mover, position: Vec2) {
        let Steering::Path(path) = mover.steering else { return };
        let (Some(path), next) = (self.path(path), usize::from(mover.waypoint)) else { return };
        let (Some(&end), Some(before)) = (path.points().get(next), path.before(next)) else { return };
        let (start, end) = (Vec2::from(path.points()[before]), Vec2::from(end));
        if !self.is_clear(mover, position, end) && self.is_clear(mover, start, end) {
            mover.waypoint = before as u16;
        }
    }

    /// What a knockback of `distance` back along its path moves an agent by, if it is on one.
    pub(super) fn throw_back(&self, mover: &mut Mover, position: Vec2, radius: f32, distance: f32) -> Option<Vec2> {
        let Steering::Path(path) = mover.steering else { return None };
        let path = self.path(path)?;
        let (end, waypoint) = path.retrace(position, next_waypoint(path, mover, position, radius), distance);
        mover.waypoint = waypoint as u16;
        Some(end - position)
    }
}
