//! Steering by a route: which one an agent follows, and what it tells the agent.

use super::desired::{CROWDED_REACH, Desired, Surroundings, approach};
use super::follow_path::next_waypoint;
use super::ground::Ground;
use crate::Layers;
use crate::combat::Command;
use crate::nav::routes::{Destination, Lead, OFF_CENTER, Reading, RouteKey};
use crate::store::{Flags, Mover, Steering, Target};
use crate::tiles::Walls;
use glam::Vec2;

/// Within so many tiles, one that has a clear way to its goal takes that and needs no route.
const NEAR_TILES: f32 = 4.0;
/// The share of an agent's radius that must be clear of walls for it to go straight. It slides past the rest.
const CLEAR_RADIUS: f32 = 0.9;

impl Ground {
    /// Whether an agent can walk straight on until it touches a goal with the radius `rim`.
    #[inline]
    pub(super) fn is_way_clear(&self, (from, radius): (Vec2, f32), (to, rim): (Vec2, f32)) -> bool {
        let (way, length) = (to - from, to.distance(from));
        let touch = if length > radius + rim { from + way * (1.0 - (radius + rim) / length) } else { from };
        self.walls.as_ref().is_none_or(|walls| {
            let last = if length > rim { from + way * (1.0 - rim / length) } else { from };
            walls.cast(from, touch, CLEAR_RADIUS * radius).is_none() && walls.cast(touch, last, 0.0).is_none()
        })
    }
}

impl<'a> Surroundings<'a> {
    /// The route that an agent follows, if it needs one.
    #[inline]
    pub(super) fn route_of(&self, mover: &Mover, radius: f32) -> Option<(&'a Walls, RouteKey)> {
        // A vacant row is steered with the rest, but has no kind to ask.
        let walls = self.ground.walls.as_ref().filter(|_| !mover.is_vacant())?;
        let stops = mover.flags.has(Flags::STOPS_AT_WALLS);
        let key = match mover.steering {
            Steering::Route(target) if stops => {
                let breaks = if walls.has_claims() { self.breaks_of(mover.slot) } else { Layers::NONE };
                RouteKey::new(walls, target.into(), radius, breaks, matches!(target, Target::Point(_)))
            }
            Steering::Field(id) if self.ground.chart_for(id, mover, radius).is_none() => {
                let options = self.ground.fields.get(id.0)?.flow.options();
                let radius = if stops { radius.max(options.clearance) } else { options.clearance };
                RouteKey::new(walls, Destination::Field(id), radius, options.breaks, options.avoids_jams)
            }
            _ => return None,
        };
        Some((walls, key))
    }

    /// One that has been told to pass its foes by would stand at the wall.
    fn breaks_of(&self, slot: u32) -> Layers {
        let breaks = self.agents.kinds.all()[self.agents.kind_of(slot).index()].breaks;
        let may_fight = || self.duties.command(self.agents.handle_of(slot)) != Command::Ignore;
        if breaks != Layers::NONE && may_fight() { breaks } else { Layers::NONE }
    }

    /// The centre and the rim of the goal of an agent that is steered by a route or a field: the nearest, of several.
    /// That of a structure which is `near` is the nearest point of its outline.
    #[inline]
    fn routed_goal(&mut self, steering: Steering, position: Vec2, near: f32) -> Option<(Vec2, f32)> {
        match steering {
            Steering::Route(target) => self.locate_from(target, position, near),
            Steering::Field(field) => Some((self.ground.fields.get(field.0)?.flow.goal_nearest_to(position)?, 0.0)),
            _ => None,
        }
    }

    /// What its route tells such an agent. If that is to make for its goal, also the goal's centre and rim.
    #[inline]
    pub(super) fn guide(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<(Reading, (Vec2, f32))> {
        let straight = |goal: (Vec2, f32)| {
            (Reading { lead: Lead::ToGoal, left: Some(position.distance(goal.0)), wants_search: false }, goal)
        };
        let Some((walls, key)) = self.route_of(mover, radius) else {
            return self.routed_goal(mover.steering, position, f32::INFINITY).map(straight);
        };
        let (reading, near) =
            (self.reader.read(walls, key, position.into()), NEAR_TILES * walls.tile_size() + CROWDED_REACH * radius);
        let is_far = reading.left.is_some_and(|left| left > 4.0 * near) && matches!(reading.lead, Lead::Along(_));
        if is_far && !matches!(key.destination, Destination::Agent(_)) {
            return Some((reading, (position, 0.0)));
        }
        let goal = self.routed_goal(mover.steering, position, near)?;
        let is_direct = position.distance(goal.0) < near + goal.1 && self.ground.is_way_clear((position, radius), goal);
        Some(if is_direct { straight(goal) } else { (reading, goal) })
    }

    /// As `World::distance_left`, for the agent in a row.
    #[inline]
    pub(super) fn distance_left(&mut self, row: usize) -> Option<f32> {
        let rows = &self.agents.rows;
        let (mover, position, radius) = (&rows.movers[row], Vec2::from(rows.position(row)), rows.radius[row]);
        match mover.steering {
            Steering::Field(_) | Steering::Route(_) => self.way_left(mover, position, radius),
            Steering::Path(path) => {
                let path = self.ground.path(path)?;
                path.remaining(position, next_waypoint(path, mover, position, radius))
            }
            Steering::Seek(target) => Some(position.distance(self.locate(target)?.0)),
            _ => None,
        }
    }

    /// For one that is steered by a route or a field: the world units that it has left, if it has a way.
    pub(super) fn way_left(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<f32> {
        match self.ground.chart_of(mover, radius) {
            Some(chart) => chart.remaining(position),
            None => self.guide(mover, position, radius)?.0.left,
        }
    }

    /// For such an agent: the offset to what it makes for, and whether that is its goal.
    #[inline]
    pub(super) fn way_on(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<(Vec2, bool)> {
        if let Some(chart) = self.ground.chart_of(mover, radius) {
            return self
                .ground
                .heading(chart, position, radius)
                .map(|heading| (heading.offset.into(), heading.is_goal));
        }
        let (reading, (goal, _)) = self.guide(mover, position, radius)?;
        match reading.lead {
            Lead::Along(way) => Some((way, false)),
            Lead::ToGoal => Some((goal - position, !reading.wants_search)),
            Lead::DeadEnd(_) => None,
        }
    }

    #[inline]
    pub(super) fn goal_in_sight(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<Vec2> {
        self.way_on(mover, position, radius).filter(|&(_, is_goal)| is_goal).map(|(way, _)| position + way)
    }

    pub(super) fn follow_route(
        &mut self,
        mover: &mut Mover,
        position: Vec2,
        radius: f32,
        stride: f32,
    ) -> Option<Desired> {
        let (reading, (goal, rim)) = self.guide(mover, position, radius)?;
        self.wants_search |= reading.wants_search && stride > 0.0;
        let (way, stride) = match reading.lead {
            // With no way known, a wall may lie between it and a goal that it touches.
            Lead::ToGoal if !reading.wants_search => {
                return Some(approach(mover, goal - position, radius, rim, stride));
            }
            Lead::ToGoal => (goal - position, stride),
            Lead::Along(way) => (way, stride),
            Lead::DeadEnd(middle) => {
                let leeway = OFF_CENTER * self.ground.walls.as_ref()?.tile_size();
                let way = goal.clamp(middle - leeway, middle + leeway) - position;
                (way, stride.min(way.length()))
            }
        };
        mover.flags.set(Flags::ARRIVED, false);
        Some(Desired { way, stride })
    }
}
